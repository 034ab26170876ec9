// Many rays through the tree at once.
//
// A lone ray spends most of its time waiting: for the record that it has just chosen, and for
// branches that cannot be predicted. Here a few dozen rays take turns. Each takes one step, asks
// the cache for its next record, and joins the queue for that kind of step. So every loop does one
// kind of work, and a record has arrived by the time that its ray comes round again.

#if defined(KOUTEN_IN_FLIGHT_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef KOUTEN_IN_FLIGHT_INL
#undef KOUTEN_IN_FLIGHT_INL
#else
#define KOUTEN_IN_FLIGHT_INL
#endif

#include <span>

#include "collision/src/ray/kernels.h"
#include "collision/src/ray/simd/leaf_step-inl.h"
#include "collision/src/ray/simd/node_step-inl.h"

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
        Queues* now = queues_.data();
        Queues* next = now + 1;
        Ends ends = Ends::of(*now);
        for (Seat& seat : seats_) {
            *ends.idle++ = &seat;
        }

        while (!waiting.empty() || ends.at_nodes != now->at_nodes.data() ||
               ends.at_leaves != now->at_leaves.data()) {
            const std::span<Seat*> idle(now->idle.data(), ends.idle);
            const std::size_t boarding = std::min(idle.size(), waiting.size());
            for (std::size_t i = 0; i < boarding; ++i) {
                board(*idle[i], waiting[i]);
                *ends.at_nodes++ = idle[i];
            }
            waiting = waiting.subspan(boarding);

            const std::span<Seat*> at_nodes(now->at_nodes.data(), ends.at_nodes);
            const std::span<Seat*> at_leaves(now->at_leaves.data(), ends.at_leaves);
            ends = Ends::of(*next);
            stepLeaves(at_leaves, ends);
            stepNodes(at_nodes, ends);
            std::swap(now, next);
        }
    }

private:
    /// Enough to hide a trip to memory, and few enough for their state to stay in the first cache.
    static constexpr std::size_t kSeats = 32;

    /// The state of one ray in flight.
    struct alignas(kCacheLine) Seat {
        FilterRay filter;
        const std::byte* record;
        LocalRay ray;
        Search search;
        LeafTest test;
        WalkStack stack;
        std::array<std::byte, kCacheLine> spacer;
    };

    static_assert(sizeof(Seat) / kCacheLine % 8 != 0,
                  "seats this far apart would compete for the same few sets of the cache");

    /// One entry more than there are seats, as filing writes past the end of a queue.
    using Queue = std::array<Seat*, kSeats + 1>;

    struct Queues {
        Queue at_nodes;
        Queue at_leaves;
        Queue idle;
    };

    /// Where each queue is being filled.
    struct Ends {
        Seat** at_nodes;
        Seat** at_leaves;
        Seat** idle;

        static Ends of(Queues& queues) {
            return {queues.at_nodes.data(), queues.at_leaves.data(), queues.idle.data()};
        }
    };

    HWY_INLINE void board(Seat& seat, std::size_t index) const {
        seat.ray = rays_[index];
        checkRay(*seat.ray.world);
        seat.filter.aim(setting_.model.tree, seat.ray);
        seat.search.start(results_[index], seat.filter.range);
        seat.stack.reset();
        seat.record = setting_.model.tree.address(Tree::root());
    }

    /// Pops the seat's next record, starts fetching it, and files the seat under its kind. The seat
    /// is written to every queue but counted in one, which needs no branch.
    static HWY_INLINE void advance(const std::byte* block, Seat* seat, std::size_t stack_size,
                                   Ends& ends) {
        const Link link{seat->stack.entries.links[stack_size - 1]};
        const std::byte* record = block + link.index() * kCacheLine;
        seat->stack.size = stack_size - 1;
        seat->record = record;
        __builtin_prefetch(record);
        __builtin_prefetch(record + kCacheLine);
        __builtin_prefetch(record + (link.isLeaf() ? 2 * kCacheLine : kCacheLine));

        *ends.at_nodes = seat;
        *ends.at_leaves = seat;
        *ends.idle = seat;
        ends.at_nodes += link.isNode() ? 1 : 0;
        ends.at_leaves += link.isLeaf() ? 1 : 0;
        ends.idle += link.isEnd() ? 1 : 0;
    }

    HWY_INLINE void stepNodes(std::span<Seat*> seats, Ends& ends) const {
        const std::byte* block = setting_.model.tree.block.data();
        for (Seat* seat : seats) {
            const Node& node = *reinterpret_cast<const Node*>(seat->record);
            const std::size_t size =
                openNode(node, seat->filter, seat->stack.entries, seat->stack.size);
            advance(block, seat, size, ends);
        }
    }

    HWY_INLINE void stepLeaves(std::span<Seat*> seats, Ends& ends) const {
        Queue missing;
        Queue meeting;
        std::size_t missing_count = 0;
        std::size_t meeting_count = 0;
        for (Seat* seat : seats) {
            testLeaf(*reinterpret_cast<const Leaf*>(seat->record), seat->filter, seat->test);
            missing[missing_count] = seat;
            meeting[meeting_count] = seat;
            missing_count += seat->test.candidates == 0 ? 1 : 0;
            meeting_count += seat->test.candidates != 0 ? 1 : 0;
        }

        const std::byte* block = setting_.model.tree.block.data();
        for (Seat* seat : std::span(missing).first(missing_count)) {
            advance(block, seat, seat->stack.size, ends);
        }
        for (Seat* seat : std::span(meeting).first(meeting_count)) {
            advance(block, seat, weighCandidates(*seat), ends);
        }
    }

    /// Returns the size that the seat's stack is left with.
    HWY_INLINE std::size_t weighCandidates(Seat& seat) const {
        offerCandidates(setting_, *reinterpret_cast<const Leaf*>(seat.record), seat.test, seat.ray,
                        seat.filter, seat.search);
        if constexpr (Search::kNarrows) {
            return dropBeyond(seat.filter.range.far, seat.stack.entries, seat.stack.size);
        }
        return seat.search.isFinished() ? 1 : seat.stack.size;
    }

    CastSetting setting_;
    LocalRays rays_;
    std::span<Result> results_;
    std::array<Queues, 2> queues_;
    std::array<Seat, kSeats> seats_;
};

}  // namespace kouten::detail::HWY_NAMESPACE

HWY_AFTER_NAMESPACE();

#endif
