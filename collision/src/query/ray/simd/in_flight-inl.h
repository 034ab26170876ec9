// Many rays through the tree at once.
//
// A lone ray spends most of its time waiting: for the record that it has just chosen, and for
// branches that cannot be predicted. Here two dozen rays take turns. Each takes one step, asks
// the cache for its next record, and joins the queue for that kind of step. So every loop does one
// kind of work, and a record has arrived by the time that its ray comes round again.

#if defined(KOUTEN_IN_FLIGHT_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef KOUTEN_IN_FLIGHT_INL
#undef KOUTEN_IN_FLIGHT_INL
#else
#define KOUTEN_IN_FLIGHT_INL
#endif

#include <span>

#include "collision/src/query/ray/kernels.h"
#include "collision/src/query/ray/simd/leaf_step-inl.h"
#include "collision/src/query/ray/simd/node_step-inl.h"

HWY_BEFORE_NAMESPACE();

namespace kouten::detail::HWY_NAMESPACE {

template <typename Search>
class Flight {
public:
    using Result = typename Search::Result;

    Flight(const CastSetting& setting, const LocalRays& rays, std::span<Result> results)
        : setting_(setting), rays_(rays), results_(results) {}

    /// Casts the rays whose indices are given.
    void cast(std::span<const std::uint16_t> waiting) {
        for (Seat& seat : seats_) {
            idle_.add(&seat);
        }

        const Records records = setting_.model.tree.records();
        while (!waiting.empty() || at_nodes_.size + at_leaves_.size > 0) {
            const std::span boarding = waiting.first(std::min(idle_.size, waiting.size()));
            waiting = waiting.subspan(boarding.size());
            board(boarding);
            stepNodes(records);
            stepLeaves(records);
            fileByNextRecord(records);
        }
    }

private:
    /// Enough to hide a trip to memory, and few enough for their state to stay in the first cache.
    static constexpr std::size_t kSeats = 24;

    /// The state of one ray in flight.
    struct alignas(kCacheLine) Seat {
        FilterRay filter;
        LocalRay ray;
        Search search;

        alignas(kCacheLine) Link next;
        std::uint32_t stack_size;
        WalkStack stack;
        std::array<std::byte, kCacheLine> spacer;
    };

    static_assert(sizeof(Seat) / kCacheLine % 4 != 0,
                  "seats this far apart would compete for the same few sets of the cache");

    struct Queue {
        /// One entry more than there are seats, as sorting without a branch writes past the end.
        std::array<Seat*, kSeats + 1> seats;
        std::size_t size = 0;

        void add(Seat* seat) { seats[size++] = seat; }

        std::span<Seat*> all() { return std::span(seats).first(size); }
    };

    HWY_INLINE void board(std::span<const std::uint16_t> boarding) {
        const Tree& tree = setting_.model.tree;
        for (std::size_t i = 0; i < boarding.size(); ++i) {
            Seat& seat = *idle_.seats[i];
            seat.ray = rays_[boarding[i]];
            seat.filter.aim(tree.frame, seat.ray);
            seat.search.start(results_[boarding[i]], seat.filter.range);
            seat.stack_size = seat.stack.reset();
            seat.next = Tree::root();
            at_nodes_.add(&seat);
        }
    }

    // Each step is cut into short loops. The processor overlaps several rays' turns only if the
    // chain of dependent instructions in one turn is short.

    HWY_INLINE void stepNodes(Records records) {
        std::array<LaneValues, kSeats> depths;
        std::array<std::uint32_t, kSeats> met;
        const std::span<Seat*> seats = at_nodes_.all();
        for (std::size_t i = 0; i < seats.size(); ++i) {
            met[i] = testBoxes(records.node(seats[i]->next), seats[i]->filter, depths[i]);
        }
        for (std::size_t i = 0; i < seats.size(); ++i) {
            Seat& seat = *seats[i];
            seat.stack_size = pushChosen<Search::kNarrows>(
                &records.node(seat.next).children[0].bits, depths[i].data(), met[i],
                seat.filter.orientation.octant, seat.stack, seat.stack_size);
        }
    }

    HWY_INLINE void stepLeaves(Records records) {
        std::array<LeafTest, kSeats> tests;
        const std::span<Seat*> seats = at_leaves_.all();
        for (std::size_t i = 0; i < seats.size(); ++i) {
            testLeaf(records.leaf(seats[i]->next), seats[i]->filter, tests[i]);
        }

        std::array<std::uint8_t, kSeats + 1> meeting;
        std::size_t count = 0;
        for (std::size_t i = 0; i < seats.size(); ++i) {
            meeting[count] = static_cast<std::uint8_t>(i);
            count += std::min(tests[i].candidates, 1U);
        }
        for (const std::size_t i : std::span(meeting).first(count)) {
            Seat& seat = *seats[i];
            offerCandidates(setting_, records.leaf(seat.next), tests[i], seat.ray, seat.filter,
                            seat.search);
        }

        for (const std::size_t i : std::span(meeting).first(count)) {
            Seat& seat = *seats[i];
            if constexpr (Search::kNarrows) {
                seat.stack_size = dropBeyond(seat.filter.range.far, seat.stack, seat.stack_size);
            } else if (seat.search.isFinished()) {
                seat.stack_size = seat.stack.reset();
            }
        }
    }

    /// Pops each seat's next record, starts fetching it, and queues the seat for that kind of step.
    /// A seat is written to every queue but counted in one, which needs no branch.
    HWY_INLINE void fileByNextRecord(Records records) {
        // Seats that go on to another node are packed where they are. The others are sorted after.
        Queue others;
        Seat** to_nodes = at_nodes_.seats.data();
        Seat** to_others = others.seats.data();
        for (Queue* queue : {&at_nodes_, &at_leaves_}) {
            for (Seat* seat : queue->all()) {
                const Link next{seat->stack.links[--seat->stack_size]};
                seat->next = next;
                records.prefetch(next);

                *to_nodes = *to_others = seat;
                const std::size_t is_node = next.isNode() ? 1 : 0;
                to_nodes += is_node;
                to_others += 1 - is_node;
            }
        }

        Seat** to_leaves = at_leaves_.seats.data();
        Seat** to_idle = idle_.seats.data();
        for (Seat* seat : std::span(others.seats.data(), to_others)) {
            *to_leaves = *to_idle = seat;
            const std::size_t is_leaf = seat->next.isLeaf() ? 1 : 0;
            to_leaves += is_leaf;
            to_idle += 1 - is_leaf;
        }

        at_nodes_.size = to_nodes - at_nodes_.seats.data();
        at_leaves_.size = to_leaves - at_leaves_.seats.data();
        idle_.size = to_idle - idle_.seats.data();
    }

    CastSetting setting_;
    LocalRays rays_;
    std::span<Result> results_;
    Queue at_nodes_;
    Queue at_leaves_;
    Queue idle_;
    std::array<Seat, kSeats> seats_;
};

}  // namespace kouten::detail::HWY_NAMESPACE

HWY_AFTER_NAMESPACE();

#endif
