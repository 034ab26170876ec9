#include "collision/src/bvh/build.h"

#include <algorithm>
#include <cmath>
#include <new>
#include <numeric>
#include <vector>

#include <kouten/core/error.h>

#include "collision/src/bvh/binary_bvh.h"
#include "collision/src/bvh/oriented_boxes.h"
#include "collision/src/bvh/packing.h"
#include "collision/src/bvh/refit.h"
#include "collision/src/shapes/boxes.h"
#include "core/src/geometry/vectors.h"
#include "core/src/threads/parallel.h"

namespace kouten::detail {
namespace {

/// Spatial splits may add this many references for each triangle, which keeps a collider within
/// 150 bytes a triangle.
constexpr double kSpareRefs = 0.9;

/// The standard build makes spatial splits if a ray through the model would meet, on average, this
/// many boxes of triangles that it passes far from. It tries one only where the two sides of an
/// object split overlap by this share of the whole model's box.
constexpr double kMinWastedBoxes = 2;
constexpr float kMinOverlapOfRoot = 0.01F;

/// It chooses the plane by this many references.
constexpr std::size_t kSplitSamples = 128;

constexpr std::size_t kRefsPerTask = 16384;
constexpr std::size_t kRecordsPerTask = 512;

/// The median of a sample of points. Unlike the middle of the bounds it stays with the bulk of a
/// model when a few stray triangles lie far away, and float is finest round the centre.
template <typename PointAt>
Vec3 typicalPoint(std::size_t count, const PointAt& point_at) {
    constexpr std::size_t kSamples = 255;

    const std::size_t samples = std::min(count, kSamples);
    std::array<double, kSamples> values{};
    Vec3 median(0);
    for (int axis = 0; axis < 3; ++axis) {
        for (std::size_t sample = 0; sample < samples; ++sample) {
            values[sample] = point_at(sample * count / samples)[axis];
        }
        std::nth_element(values.data(), values.data() + samples / 2, values.data() + samples);
        median[axis] = values[samples / 2];
    }
    return median;
}

/// The area that a triangle's box has beyond what a well-shaped triangle's may have.
double wastedAreaOf(const FloatBox& box, const Triangle& corners, const BvhFrame& frame) {
    constexpr double kUsualRatio = 2;

    const Vec3 shadows = magnitudesOf(glm::cross((corners[1] - corners[0]) * frame.scale,
                                                 (corners[2] - corners[0]) * frame.scale));
    return std::max(box.area() - kUsualRatio * (shadows.x + shadows.y + shadows.z), 0.0);
}

/// Collapses a binary BVH into nodes of eight, and gives each record its place in the block.
class Layout {
public:
    struct PlannedNode {
        Link link;
        std::size_t first_child = 0;
        std::size_t child_count = 0;
    };

    struct PlannedLeaf {
        Link link;
        std::span<const PrimRef> refs;
    };

    /// Without leaf records, a leaf's link holds the item of its one reference.
    Layout(std::span<const BinaryNode> binary, bool has_leaf_records)
        : binary_(binary), has_leaf_records_(has_leaf_records) {
        if (binary.empty()) {
            nodes_.push_back({Link::toNode(takeLines(sizeof(Node)))});
        } else {
            planNode(binary[0]);
        }
    }

    std::span<const PlannedLeaf> leaves() const { return leaves_; }

    /// The BVH with its nodes filled in, and room for its leaves.
    Bvh packNodes(const BvhFrame& frame, int threads) const {
        Bvh bvh{frame, LargeArray<std::byte>(lines_ * kCacheLine)};
        forEachBlock(nodes_.size(), kRecordsPerTask, threads, [&](auto begin, auto end) {
            for (const PlannedNode& node : std::span(nodes_).subspan(begin, end - begin)) {
                new (&bvh.block[node.link.index() * kCacheLine]) Node(
                    packNode(std::span(children_).subspan(node.first_child, node.child_count)));
            }
        });
        return bvh;
    }

private:
    struct Members {
        std::array<const BinaryNode*, kWidth> nodes{};
        std::size_t count = 0;
    };

    /// Fills at most `slots` slots with a subtree, opening it where that is the cheaper choice.
    void gather(const BinaryNode& node, std::size_t slots, Members& members) const {
        if (!node.isLeaf() && slots > 1) {
            const BinaryNode& left = binary_[node.left];
            const BinaryNode& right = binary_[node.left + 1];
            const SlotShare share = shareSlots(left, right, slots);
            if (share.cost <= node.collapse_costs[0]) {
                gather(left, share.left_slots, members);
                gather(right, slots - share.left_slots, members);
                return;
            }
        }
        members.nodes[members.count++] = &node;
    }

    Link planNode(const BinaryNode& node) {
        Members members;
        gather(node, kWidth, members);

        const PlannedNode planned{Link::toNode(takeLines(sizeof(Node))), children_.size(),
                                  members.count};
        nodes_.push_back(planned);
        children_.resize(children_.size() + members.count);
        for (std::size_t i = 0; i < members.count; ++i) {
            const BinaryNode& member = *members.nodes[i];
            const Link link = member.isLeaf() ? planLeaf(member) : planNode(member);
            children_[planned.first_child + i] = {member.box, link};
        }
        return planned.link;
    }

    Link planLeaf(const BinaryNode& leaf) {
        if (!has_leaf_records_) {
            return Link::toLeaf(leaf.refs->item());
        }
        leaves_.push_back({Link::toLeaf(takeLines(sizeof(Leaf))), {leaf.refs, leaf.ref_count}});
        return leaves_.back().link;
    }

    std::size_t takeLines(std::size_t bytes) {
        const std::size_t first = lines_;
        lines_ += bytes / kCacheLine;
        if (lines_ > Link::kMaxIndex) {
            throw Error("the model is too large: its BVH would take more than 32 GiB");
        }
        return first;
    }

    std::span<const BinaryNode> binary_;
    bool has_leaf_records_;
    std::size_t lines_ = 0;
    std::vector<PlannedNode> nodes_;
    std::vector<Child> children_;
    std::vector<PlannedLeaf> leaves_;
};

}  // namespace

BvhFrame BvhFrame::fitting(const Aabb& bounds, const Vec3& center) {
    // Without a limit, the scale of a vanishingly small model would overflow.
    constexpr double kSmallestReach = 0x1p-400;

    const double reach = std::max({largestMagnitude(bounds.min - center),
                                   largestMagnitude(bounds.max - center), kSmallestReach});
    return {center, std::ldexp(kReach, -std::ilogb(reach) - 1)};
}

BvhFrame frameOfTriangles(std::span<const Triangle> triangles,
                          std::span<const std::uint32_t> members, const Aabb& bounds) {
    return BvhFrame::fitting(bounds, typicalPoint(members.size(), [&](std::size_t member) {
                                 return centerOf(boxOf(triangles[members[member]]));
                             }));
}

Bvh buildTriangleBvh(std::span<const Triangle> triangles, std::span<const std::uint32_t> members,
                     const Aabb& bounds, const ColliderOptions& options) {
    const std::size_t count = members.size();
    const BvhFrame frame = frameOfTriangles(triangles, members, bounds);

    // The spare room costs nothing until it is written.
    const auto spare = static_cast<std::size_t>(kSpareRefs * static_cast<double>(count));
    LargeArray<PrimRef> refs(count + spare);
    std::vector<double> wasted_areas((count + kRefsPerTask - 1) / kRefsPerTask);
    forEachBlock(count, kRefsPerTask, options.threads, [&](auto begin, auto end) {
        double wasted_area = 0;
        for (std::size_t member = begin; member < end; ++member) {
            const Triangle& corners = triangles[members[member]];
            refs[member] = PrimRef(frame.toBvh(boxOf(corners)), members[member]);
            wasted_area += wastedAreaOf(refs[member].box(), corners, frame);
        }
        wasted_areas[begin / kRefsPerTask] = wasted_area;
    });

    const bool is_high = options.quality == TreeQuality::High;
    const float root_area = frame.toBvh(bounds).area();
    const bool cuts = is_high || std::accumulate(wasted_areas.begin(), wasted_areas.end(), 0.0) >
                                     kMinWastedBoxes * root_area;
    const SpatialSplitter splitter(triangles, frame, is_high ? refs.size() + 1 : kSplitSamples);
    const LargeArray<BinaryNode> binary =
        buildBinaryBvh(refs.span().first(cuts ? refs.size() : count), count,
                       {.splitter = &splitter,
                        .min_overlap_area = is_high ? 0 : kMinOverlapOfRoot * root_area,
                        .threads = options.threads});

    const Layout layout(binary.span(), true);
    Bvh bvh = layout.packNodes(frame, options.threads);
    forEachBlock(
        layout.leaves().size(), kRecordsPerTask, options.threads, [&](auto begin, auto end) {
            for (std::size_t index = begin; index < end; ++index) {
                for (const PrimRef& ref : layout.leaves()[std::min(index + 2, end - 1)].refs) {
                    prefetch(triangles[ref.item()]);
                }
                const Layout::PlannedLeaf& planned = layout.leaves()[index];
                Leaf& leaf = *new (&bvh.block[planned.link.index() * kCacheLine]) Leaf;
                leaf.triangles.fill(Leaf::kEmptyLane);
                std::ranges::transform(planned.refs, leaf.triangles.begin(), &PrimRef::item);
                quantizeLeaf(leaf, triangles, frame);
            }
        });
    bvh.built_cost = sahCostOf(bvh);
    addOrientedBoxes(bvh, triangles, options.threads);
    return bvh;
}

Bvh buildBoxBvh(std::span<const Aabb> boxes, double headroom) {
    const Aabb bounds =
        boxes.empty() ? Aabb{} : std::accumulate(boxes.begin(), boxes.end(), emptyBox(), united);
    BvhFrame frame = BvhFrame::fitting(
        bounds, typicalPoint(boxes.size(), [&](std::size_t box) { return centerOf(boxes[box]); }));
    frame.scale /= headroom;

    LargeArray<PrimRef> refs(boxes.size());
    for (std::uint32_t box = 0; box < boxes.size(); ++box) {
        refs[box] = PrimRef(frame.toBvh(boxes[box]), box);
    }

    const LargeArray<BinaryNode> binary =
        buildBinaryBvh(refs.span(), boxes.size(), {.leaf_size = 1, .threads = 1});
    return Layout(binary.span(), false).packNodes(frame, 1);
}

}  // namespace kouten::detail
