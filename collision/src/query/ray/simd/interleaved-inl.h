// Interleaved traversal: many rays through the BVH at once.
//
// A lone ray spends most of its time waiting: for the record that it has just chosen, and for
// branches that cannot be predicted. Here two dozen rays take turns. Each takes one step, asks
// the cache for its next record, and joins the queue for that kind of step. So every loop does one
// kind of work, and a record has arrived by the time that its ray comes round again.

#if defined(KOUTEN_INTERLEAVED_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef KOUTEN_INTERLEAVED_INL
#undef KOUTEN_INTERLEAVED_INL
#else
#define KOUTEN_INTERLEAVED_INL
#endif

#include <span>

#include "collision/src/query/ray/kernels.h"
#include "collision/src/query/ray/simd/leaf_step-inl.h"
#include "collision/src/query/ray/simd/node_step-inl.h"

HWY_BEFORE_NAMESPACE();

namespace kouten::detail::HWY_NAMESPACE {

template <typename Collector>
class InterleavedTraversal {
public:
    using Result = typename Collector::Result;

    InterleavedTraversal(const CastContext& context, const LocalRays& rays,
                         std::span<Result> results)
        : context_(context), rays_(rays), results_(results) {}

    /// Casts the rays whose indices are given.
    void cast(std::span<const std::uint16_t> waiting) {
        for (Slot& slot : slots_) {
            idle_.add(&slot);
        }

        const Records records = context_.model.bvh.records();
        while (!waiting.empty() || at_nodes_.size + at_leaves_.size > 0) {
            const std::span starting = waiting.first(std::min(idle_.size, waiting.size()));
            waiting = waiting.subspan(starting.size());
            fillSlots(starting);
            stepNodes(records);
            stepLeaves(records);
            fileByNextRecord(records);
        }
    }

private:
    /// Enough to hide a trip to memory, and few enough for their state to stay in the first cache.
    static constexpr std::size_t kSlots = 24;

    /// The state of one of the interleaved rays.
    struct alignas(kCacheLine) Slot {
        FilterRay filter;
        LocalRay ray;
        Collector collector;

        alignas(kCacheLine) Link next;
        std::uint32_t stack_size;
        TraversalStack stack;
        std::array<std::byte, kCacheLine> spacer;
    };

    static_assert(sizeof(Slot) / kCacheLine % 4 != 0,
                  "seats this far apart would compete for the same few sets of the cache");

    struct Queue {
        /// One entry more than there are slots, as sorting without a branch writes past the end.
        std::array<Slot*, kSlots + 1> slots;
        std::size_t size = 0;

        void add(Slot* slot) { slots[size++] = slot; }

        std::span<Slot*> all() { return std::span(slots).first(size); }
    };

    HWY_INLINE void fillSlots(std::span<const std::uint16_t> starting) {
        const Bvh& bvh = context_.model.bvh;
        for (std::size_t i = 0; i < starting.size(); ++i) {
            Slot& slot = *idle_.slots[i];
            slot.ray = rays_[starting[i]];
            slot.filter.aim(bvh.frame, slot.ray);
            slot.collector.start(results_[starting[i]], slot.ray, slot.filter.range);
            slot.stack_size = slot.stack.reset();
            slot.next = Bvh::root();
            at_nodes_.add(&slot);
        }
    }

    // Each step is cut into short loops. The processor overlaps several rays' turns only if the
    // chain of dependent instructions in one turn is short.

    HWY_INLINE void stepNodes(Records records) {
        std::array<LaneValues, kSlots> depths;
        std::array<std::uint32_t, kSlots> met;
        const std::span<Slot*> slots = at_nodes_.all();
        for (std::size_t i = 0; i < slots.size(); ++i) {
            met[i] = testChildren(context_.model.bvh, records.node(slots[i]->next),
                                  slots[i]->filter, depths[i]);
        }
        for (std::size_t i = 0; i < slots.size(); ++i) {
            Slot& slot = *slots[i];
            slot.stack_size = pushChosen<Collector::kNarrows>(
                &records.node(slot.next).children[0].bits, depths[i].data(), met[i],
                slot.filter.orientation.octant, slot.stack, slot.stack_size);
        }
    }

    HWY_INLINE void stepLeaves(Records records) {
        std::array<LeafTest, kSlots> tests;
        const std::span<Slot*> slots = at_leaves_.all();
        for (std::size_t i = 0; i < slots.size(); ++i) {
            testLeaf(records.leaf(slots[i]->next), slots[i]->filter, tests[i]);
        }

        std::array<std::uint8_t, kSlots + 1> meeting;
        std::size_t count = 0;
        for (std::size_t i = 0; i < slots.size(); ++i) {
            meeting[count] = static_cast<std::uint8_t>(i);
            count += std::min(tests[i].candidates, 1U);
        }
        for (const std::size_t i : std::span(meeting).first(count)) {
            Slot& slot = *slots[i];
            offerCandidates(context_, records.leaf(slot.next), tests[i], slot.ray, slot.filter,
                            slot.collector);
        }

        for (const std::size_t i : std::span(meeting).first(count)) {
            Slot& slot = *slots[i];
            if constexpr (Collector::kNarrows) {
                slot.stack_size = dropBeyond(slot.filter.range.far, slot.stack, slot.stack_size);
            } else if (slot.collector.isFinished()) {
                slot.stack_size = slot.stack.reset();
            }
        }
    }

    /// Pops each slot's next record, starts fetching it, and queues the slot for that kind of step.
    /// A slot is written to every queue but counted in one, which needs no branch.
    HWY_INLINE void fileByNextRecord(Records records) {
        // Slots that go on to another node are packed where they are. The others are sorted after.
        Queue others;
        Slot** to_nodes = at_nodes_.slots.data();
        Slot** to_others = others.slots.data();
        for (Queue* queue : {&at_nodes_, &at_leaves_}) {
            for (Slot* slot : queue->all()) {
                const Link next{slot->stack.links[--slot->stack_size]};
                slot->next = next;
                records.prefetch(next);

                *to_nodes = *to_others = slot;
                const std::size_t is_node = next.isNode() ? 1 : 0;
                to_nodes += is_node;
                to_others += 1 - is_node;
            }
        }

        Slot** to_leaves = at_leaves_.slots.data();
        Slot** to_idle = idle_.slots.data();
        for (Slot* slot : std::span(others.slots.data(), to_others)) {
            *to_leaves = *to_idle = slot;
            const std::size_t is_leaf = slot->next.isLeaf() ? 1 : 0;
            to_leaves += is_leaf;
            to_idle += 1 - is_leaf;
        }

        at_nodes_.size = to_nodes - at_nodes_.slots.data();
        at_leaves_.size = to_leaves - at_leaves_.slots.data();
        idle_.size = to_idle - idle_.slots.data();
    }

    CastContext context_;
    LocalRays rays_;
    std::span<Result> results_;
    Queue at_nodes_;
    Queue at_leaves_;
    Queue idle_;
    std::array<Slot, kSlots> slots_;
};

}  // namespace kouten::detail::HWY_NAMESPACE

HWY_AFTER_NAMESPACE();

#endif
