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

    /// Null in a top-level BVH.
    const ColliderData* model;
    const Bvh* bvh;
    LocalRay ray;
    Collector collector;

    // What every step reads shares a cache line with the bottom of the stack.
    alignas(kCacheLine) Records records;
    Link next;

    /// Only for a scene: the groups that the ray sees, which of the feed's rays it is, and 0 where
    /// the leaves are objects.
    std::uint32_t mask = kAllGroups;
    std::uint8_t owner;
    std::uint8_t leaf_bit = Link::kLeafBit;

    std::uint32_t stack_size;
    TraversalStack stack;

    std::array<std::byte, kCacheLine> spacer;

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

template <typename Slot>
struct SlotQueue {
    /// One entry more than there are slots, as sorting without a branch writes past the end.
    std::array<Slot*, kSlots + 1> slots;
    std::size_t size = 0;

    void add(Slot* slot) { slots[size++] = slot; }

    std::span<Slot*> all() { return std::span(slots).first(size); }
};

/// A feed owns the slots, and starts rays in them. Its start() and resume() queue those that go on
/// to a node. This one casts at one model.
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

    void start(SlotQueue<Slot>& at_nodes) {
        SlotQueue<Slot> idle;
        for (Slot& slot : slots_) {
            idle.add(&slot);
        }
        resume(idle.all(), at_nodes);
    }

    HWY_INLINE void resume(std::span<Slot*> idle, SlotQueue<Slot>& at_nodes) {
        for (Slot* slot : idle.first(std::min(idle.size(), rays_.size() - next_ray_))) {
            slot->ray = rays_[next_ray_];
            slot->filter.aim(slot->bvh->frame, slot->ray);
            slot->collector.start(results_[next_ray_++], slot->ray, slot->filter.range);
            slot->restart();
            at_nodes.add(slot);
        }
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

    /// The feed must have a ray.
    void run() {
        feed_.start(at_nodes_);
        const Records shared = at_nodes_.slots[0]->records;
        while (at_nodes_.size + at_leaves_.size > 0) {
            stepNodes(shared);
            stepLeaves(shared);
            fileByNextRecord(shared);
            feed_.resume(idle_.all(), at_nodes_);
        }
    }

private:
    using Slot = typename Feed::Slot;
    using Collector = decltype(Slot::collector);
    using Queue = SlotQueue<Slot>;

    /// The slots of one model share its records, which can then stay in a register.
    HWY_INLINE static Records recordsOf(const Slot& slot, Records shared) {
        return Feed::kHasTopLevel ? slot.records : shared;
    }

    // Each step is cut into short loops. The processor overlaps several rays' turns only if the
    // chain of dependent instructions in one turn is short.

    HWY_INLINE void stepNodes(Records shared) {
        std::array<LaneValues, kSlots> depths;
        std::array<std::uint32_t, kSlots> met;
        std::uint32_t oriented = 0;
        const std::span<Slot*> slots = at_nodes_.all();
        for (std::size_t i = 0; i < slots.size(); ++i) {
            const Slot& slot = *slots[i];
            const Node& node = recordsOf(slot, shared).node(slot.next);
            met[i] = testBoxes(node, slot.filter, depths[i]);
            oriented |= node.oriented_number;
            if constexpr (Feed::kHasTopLevel) {
                met[i] = (node.groups & slot.mask) != 0 ? met[i] : 0;
            }
        }
        for (std::size_t i = 0; oriented != 0 && i < slots.size(); ++i) {
            const Slot& slot = *slots[i];
            if (const OrientedBoxes* boxes =
                    slot.bvh->orientedBoxesOf(slot.records.node(slot.next))) {
                met[i] &= testOrientedBoxes(*boxes, slot.filter);
            }
        }
        for (std::size_t i = 0; i < slots.size(); ++i) {
            Slot& slot = *slots[i];
            slot.stack_size = pushChosen<Collector::kNarrows>(
                &recordsOf(slot, shared).node(slot.next).children[0].bits, depths[i].data(), met[i],
                slot.filter.orientation.octant, slot.stack, slot.stack_size);
        }
    }

    HWY_INLINE void stepLeaves(Records shared) {
        std::array<LeafTest, kSlots> tests;
        const std::span<Slot*> slots = at_leaves_.all();
        for (std::size_t i = 0; i < slots.size(); ++i) {
            testLeaf(recordsOf(*slots[i], shared).leaf(slots[i]->next), slots[i]->filter, tests[i]);
        }

        std::array<std::uint8_t, kSlots + 1> meeting;
        std::size_t count = 0;
        for (std::size_t i = 0; i < slots.size(); ++i) {
            meeting[count] = static_cast<std::uint8_t>(i);
            count += std::min(tests[i].candidates, 1U);
        }
        for (const std::size_t i : std::span(meeting).first(count)) {
            Slot& slot = *slots[i];
            offerCandidates({*slot.model, cull_back_faces_},
                            recordsOf(slot, shared).leaf(slot.next), tests[i], slot.ray,
                            slot.filter, slot.collector);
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
    HWY_INLINE void fileByNextRecord(Records shared) {
        // Slots that go on to another node are packed where they are. The others are sorted after.
        Queue others;
        Slot** to_nodes = at_nodes_.slots.data();
        Slot** to_others = others.slots.data();
        for (Queue* queue : {&at_nodes_, &at_leaves_}) {
            for (Slot* slot : queue->all()) {
                const Link next{slot->stack.links[--slot->stack_size]};
                slot->next = next;
                recordsOf(*slot, shared).prefetch(next);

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
            const std::size_t is_leaf =
                slot->next.bits & (Feed::kHasTopLevel ? slot->leaf_bit : Link::kLeafBit);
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
