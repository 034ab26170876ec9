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

/// Enough to hide a trip to memory, and few enough for their state to stay in the first cache.
inline constexpr std::size_t kSlots = 24;

/// One ray on its way through one BVH.
template <typename Collector>
struct alignas(kCacheLine) RaySlot {
    FilterRay filter;

    Link next;
    std::uint32_t stack_size;
    Records records;
    const Bvh* bvh;

    /// Only for a scene: the groups that the ray sees, which of the feed's rays it is, and 0 where
    /// the leaves are objects.
    std::uint32_t mask = kAllGroups;
    std::uint32_t owner;
    std::uint32_t leaf_bit = Link::kLeafBit;

    /// Null in a top-level BVH.
    const ColliderData* model;
    LocalRay ray;
    Collector collector;

    alignas(kCacheLine) TraversalStack stack;

    void setBvh(const Bvh& own_bvh, const ColliderData* own_model) {
        bvh = &own_bvh;
        records = own_bvh.records();
        model = own_model;
    }

    void restart() {
        stack_size = stack.reset();
        next = Bvh::root();
    }

    void pop() { next = {stack.links[--stack_size]}; }
};

/// A feed owns the slots, and starts rays in them. Its first(i) and resume(slot) give a slot that
/// is at a node, or null when there is no ray left to start. This one casts at one model.
template <typename Collector>
class ModelFeed {
public:
    using Slot = RaySlot<Collector>;

    static constexpr bool kHasTopLevel = false;

    ModelFeed(const ColliderData& model, const LocalRays& rays,
              std::span<typename Collector::Result> results)
        : rays_(rays), results_(results) {
        for (Slot& slot : slots_) {
            slot.setBvh(model.bvh, &model);
        }
    }

    HWY_INLINE Slot* first(std::size_t index) { return resume(slots_[index]); }

    HWY_INLINE Slot* resume(Slot& slot) {
        if (next_ray_ == rays_.size()) {
            return nullptr;
        }
        slot.ray = rays_[next_ray_];
        slot.filter.aim(slot.bvh->frame, slot.ray);
        slot.collector.start(results_[next_ray_++], slot.ray, slot.filter.range);
        slot.restart();
        return &slot;
    }

private:
    static_assert(sizeof(Slot) / kCacheLine % 4 != 0,
                  "slots this far apart would compete for the same few sets of the cache");

    LocalRays rays_;
    std::span<typename Collector::Result> results_;
    std::size_t next_ray_ = 0;
    std::array<Slot, kSlots> slots_;
};

template <typename Feed>
class InterleavedTraversal {
public:
    InterleavedTraversal(Feed& feed, bool cull_back_faces)
        : feed_(feed), cull_back_faces_(cull_back_faces) {}

    void run() {
        for (std::size_t index = 0; index < kSlots; ++index) {
            at_nodes_.addUnlessNull(feed_.first(index));
        }
        while (at_nodes_.size + at_leaves_.size > 0) {
            stepNodes();
            stepLeaves();
            fileByNextRecord();
            for (Slot* slot : idle_.all()) {
                at_nodes_.addUnlessNull(feed_.resume(*slot));
            }
        }
    }

private:
    using Slot = typename Feed::Slot;
    using Collector = decltype(Slot::collector);

    struct Queue {
        /// One entry more than there are slots, as sorting without a branch writes past the end.
        std::array<Slot*, kSlots + 1> slots;
        std::size_t size = 0;

        void addUnlessNull(Slot* slot) {
            slots[size] = slot;
            size += slot != nullptr ? 1 : 0;
        }

        std::span<Slot*> all() { return std::span(slots).first(size); }
    };

    // Each step is cut into short loops. The processor overlaps several rays' turns only if the
    // chain of dependent instructions in one turn is short.

    HWY_INLINE void stepNodes() {
        std::array<LaneValues, kSlots> depths;
        std::array<std::uint32_t, kSlots> met;
        const std::span<Slot*> slots = at_nodes_.all();
        for (std::size_t i = 0; i < slots.size(); ++i) {
            const Slot& slot = *slots[i];
            const Node& node = slot.records.node(slot.next);
            met[i] = testChildren(*slot.bvh, node, slot.filter, depths[i]);
            if constexpr (Feed::kHasTopLevel) {
                met[i] = (node.groups & slot.mask) != 0 ? met[i] : 0;
            }
        }
        for (std::size_t i = 0; i < slots.size(); ++i) {
            Slot& slot = *slots[i];
            slot.stack_size = pushChosen<Collector::kNarrows>(
                &slot.records.node(slot.next).children[0].bits, depths[i].data(), met[i],
                slot.filter.orientation.octant, slot.stack, slot.stack_size);
        }
    }

    HWY_INLINE void stepLeaves() {
        std::array<LeafTest, kSlots> tests;
        const std::span<Slot*> slots = at_leaves_.all();
        for (std::size_t i = 0; i < slots.size(); ++i) {
            testLeaf(slots[i]->records.leaf(slots[i]->next), slots[i]->filter, tests[i]);
        }

        std::array<std::uint8_t, kSlots + 1> meeting;
        std::size_t count = 0;
        for (std::size_t i = 0; i < slots.size(); ++i) {
            meeting[count] = static_cast<std::uint8_t>(i);
            count += std::min(tests[i].candidates, 1U);
        }
        for (const std::size_t i : std::span(meeting).first(count)) {
            Slot& slot = *slots[i];
            offerCandidates({*slot.model, cull_back_faces_}, slot.records.leaf(slot.next), tests[i],
                            slot.ray, slot.filter, slot.collector);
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
    HWY_INLINE void fileByNextRecord() {
        // Slots that go on to another node are packed where they are. The others are sorted after.
        Queue others;
        Slot** to_nodes = at_nodes_.slots.data();
        Slot** to_others = others.slots.data();
        for (Queue* queue : {&at_nodes_, &at_leaves_}) {
            for (Slot* slot : queue->all()) {
                const Link next{slot->stack.links[--slot->stack_size]};
                slot->next = next;
                slot->records.prefetch(next);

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
            const std::size_t is_leaf = slot->next.bits & slot->leaf_bit;
            to_leaves += is_leaf;
            to_idle += 1 - is_leaf;
        }

        at_nodes_.size = to_nodes - at_nodes_.slots.data();
        at_leaves_.size = to_leaves - at_leaves_.slots.data();
        idle_.size = to_idle - idle_.slots.data();
    }

    Feed& feed_;
    bool cull_back_faces_;
    Queue at_nodes_;
    Queue at_leaves_;
    Queue idle_;
};

}  // namespace kouten::detail::HWY_NAMESPACE

HWY_AFTER_NAMESPACE();

#endif
