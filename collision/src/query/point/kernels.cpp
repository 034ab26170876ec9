// The traversal for a closest point, compiled once for each instruction set. It works in float
// alone, and leaves the model's doubles unread until it knows which few triangles matter.

#include "collision/src/query/point/kernels.h"

#include <bit>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "collision/src/query/point/kernels.cpp"
#include <hwy/foreach_target.h>

#include "collision/src/query/point/triangle_bounds-inl.h"
#include "collision/src/query/ray/simd/node_step-inl.h"

HWY_BEFORE_NAMESPACE();

namespace kouten::detail::HWY_NAMESPACE {

class ClosestPointTraversal {
public:
    ClosestPointTraversal(const ColliderData& model, const FilterPoint& query,
                          const std::function<void(std::uint32_t)>& visit)
        : bvh_(model.bvh),
          triangles_(model.triangles.data()),
          point_(query.point),
          spread_(static_cast<float>(query.spread) * kRoundedUp),
          slack_(static_cast<float>(std::min(query.slack, kFarthest)) * kRoundedUp),
          visit_(visit) {
        const Float4 point = toFloats(point_);
        const Float4 padding = Node::kPadding * magnitudes(point);
        padded_point_ = {point - padding, point + padding};
        setReach(static_cast<float>(std::min(query.max_distance, kFarthest)) * kRoundedUp);
    }

    void run() {
        const Records records = bvh_.records();
        TraversalStack stack;
        std::size_t size = stack.reset();

        for (Link link = Bvh::root();; link = {stack.links[--size]}) {
            while (link.isNode()) {
                link = descend(records, link, stack, size);
            }
            if (link.isEnd()) {
                break;
            }
            if (testLeaf(records.leaf(link))) {
                size = dropBeyond(squared_reach_, stack, size);
            }
        }
        flush();
    }

private:
    /// Covers the roundings of a squared distance to a box, and of any one line here.
    static constexpr float kRoundedUp = 1 + 16 * kFloatRoundoff;

    /// No triangle is this far, and the boxes of unused slots are farther.
    static constexpr double kFarthest = 4 * FilterPoint::kMaxCoordinate;

    struct Candidate {
        float lower_bound;
        std::uint32_t triangle;
    };

    void setReach(float reach) {
        reach_ = reach;
        squared_reach_ = reach * reach * kRoundedUp;
    }

    static HWY_INLINE Floats squaredDistances(const ChildBoxes& boxes, std::size_t first,
                                              const FloatBox& point) {
        const auto gap = [&](std::size_t axis) HWY_ATTR {
            return greatest(load(&boxes.planes[2 * axis][first]) - all(point.max[axis]),
                            all(point.min[axis]) - load(&boxes.planes[2 * axis + 1][first]),
                            all(0));
        };
        const FloatVectors gaps{gap(0), gap(1), gap(2)};
        return dot(gaps, gaps);
    }

    /// The axes lengthen no vector by more than 2u, which kRoundedUp has room for.
    HWY_INLINE FloatBox pointAlong(const OrientedBoxes& boxes) const {
        const Vec3 point = point_ * Mat3(boxes.axes);
        const Float4 padding = splat(Node::kPadding * greatestOf(magnitudes(toFloats(point)))[0]);
        return {toFloats(point) - padding, toFloats(point) + padding};
    }

    /// Opens a node, and returns its nearest child or else the top of the stack.
    HWY_INLINE Link descend(Records records, Link link, TraversalStack& stack,
                            std::size_t& size) const {
        const Node& node = records.node(link);
        LaneValues squares;
        for (std::size_t first = 0; first < kWidth; first += kLanes) {
            store(squaredDistances(node, first, padded_point_), &squares[first]);
        }
        if (const OrientedBoxes* oriented = bvh_.orientedBoxesOf(node)) {
            const FloatBox point = pointAlong(*oriented);
            for (std::size_t first = 0; first < kWidth; first += kLanes) {
                store(hn::Max(squaredDistances(*oriented, first, point), load(&squares[first])),
                      &squares[first]);
            }
        }

        const std::uint32_t near = lanesUpTo(squares, squared_reach_);
        if (near == 0) {
            return {stack.links[--size]};
        }
        const int nearest = std::countr_zero(lanesUpTo(squares, leastOf(squares)));
        size = pushChosen(&node.children[0].bits, squares.data(), near & ~(1U << nearest),
                          kOwnOrder, stack, size);
        records.prefetch({stack.links[size - 1]});
        return node.children[nearest];
    }

    /// Notes the triangles that are within reach. Returns whether the reach has shrunk.
    HWY_INLINE bool testLeaf(const Leaf& leaf) {
        const Vec3 origin(leaf.origin[0], leaf.origin[1], leaf.origin[2]);
        const Float4 offset = toFloats((origin - point_) * double{leaf.cells_per_unit});
        const float cell = 1 / leaf.cells_per_unit;
        const float old_reach = reach_;

        for (std::size_t first = 0; first < kWidth; first += kLanes) {
            const LeafTriangles triangles(leaf, first, offset);
            const FloatMask is_filled =
                hn::RebindMask(kFloats, hn::LoadU(kInts, &leaf.triangles[first]) >
                                            hn::Set(kInts, Leaf::kEmptyLane));
            const FloatMask is_near =
                hn::And(is_filled, triangles.mayBeWithin(all(reach_ * leaf.cells_per_unit)));
            if (hn::AllFalse(kFloats, is_near)) {
                continue;
            }

            const auto [lower, upper] = triangles.distanceBounds();
            const float nearest = hn::GetLane(
                hn::MinOfLanes(kFloats, hn::IfThenElse(is_near, upper, all(kFloatInfinity))));
            setReach(std::min(reach_, nearest * cell * spread_ + slack_));

            LaneValues lower_bounds;
            store(lower * all(cell), lower_bounds.data());
            std::uint32_t lanes = bitsOf(hn::And(is_near, lower * all(cell) <= all(reach_)));
            for (; lanes != 0; lanes &= lanes - 1) {
                const int lane = std::countr_zero(lanes);
                const auto triangle = static_cast<std::uint32_t>(leaf.triangles[first + lane]);
                candidates_[count_++] = {lower_bounds[lane], triangle};
                prefetch(triangles_[triangle]);
            }
            if (count_ + kWidth > candidates_.size()) {
                flush();
            }
        }
        return reach_ < old_reach;
    }

    void flush() {
        for (const Candidate& candidate : std::span(candidates_).first(count_)) {
            if (candidate.lower_bound <= reach_) {
                visit_(candidate.triangle);
            }
        }
        count_ = 0;
    }

    const Bvh& bvh_;
    const Triangle* triangles_;
    Vec3 point_;
    FloatBox padded_point_;
    float spread_;
    float slack_;
    const std::function<void(std::uint32_t)>& visit_;

    /// No triangle beyond this can be the closest.
    float reach_ = 0;
    float squared_reach_ = 0;

    std::array<Candidate, 128> candidates_;
    std::size_t count_ = 0;
};

void visitClosestCandidates(const ColliderData& model, const FilterPoint& query,
                            const std::function<void(std::uint32_t)>& visit) {
    ClosestPointTraversal(model, query, visit).run();
}

}  // namespace kouten::detail::HWY_NAMESPACE

HWY_AFTER_NAMESPACE();

#if HWY_ONCE

namespace kouten::detail {

HWY_EXPORT(visitClosestCandidates);

void visitClosestCandidates(const ColliderData& model, const FilterPoint& query,
                            const std::function<void(std::uint32_t)>& visit) {
    HWY_DYNAMIC_DISPATCH(visitClosestCandidates)(model, query, visit);
}

}  // namespace kouten::detail

#endif
