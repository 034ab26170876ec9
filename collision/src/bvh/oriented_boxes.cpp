#include "collision/src/bvh/oriented_boxes.h"

#include <algorithm>
#include <bit>
#include <optional>
#include <vector>

#include "collision/src/bvh/packing.h"
#include "core/src/geometry/vectors.h"
#include "core/src/threads/parallel.h"

namespace kouten::detail {
namespace {

/// A ray that meets a node meets this many of its children on average, or fewer, where triangles
/// are small and even. Other nodes are worth the pass over their triangles.
constexpr float kHealthyOverlap = 2.75F;

/// Below a loose node the bar is lower, since a node with two or three children cannot reach the
/// first however long its triangles are.
constexpr float kHealthyOverlapBelowLoose = 1.25F;

/// Oriented boxes cost a second test, so they must have this many times less area.
constexpr float kMinAreaGain = 1.5F;

constexpr std::size_t kNodesPerTask = 16;

/// Returns whether the node itself is loose. It is so too if half of its children are.
bool findLooseNodes(const Bvh& bvh, Link link, float healthy_overlap, std::vector<Link>& loose) {
    const Node& node = bvh.node(link);
    const bool overlaps = node.areaOfBoxes() > healthy_overlap * node.bounds().area();
    int loose_children = 0;
    for (const Link child : node.children) {
        if (child.isNode() &&
            findLooseNodes(bvh, child, overlaps ? kHealthyOverlapBelowLoose : kHealthyOverlap,
                           loose)) {
            ++loose_children;
        }
    }

    const bool is_loose =
        overlaps || 2 * loose_children >= std::max(std::popcount(node.occupied), 1);
    if (is_loose) {
        loose.push_back(link);
    }
    return is_loose;
}

/// The eigenvector of a positive semidefinite matrix with the greatest eigenvalue, by repeated
/// squaring. Where two nearly tie, either is as good.
Vec3 principalAxis(Mat3 matrix, const Vec3& otherwise) {
    constexpr int kSquarings = 8;

    for (int round = 0; round < kSquarings; ++round) {
        const double trace = matrix[0][0] + matrix[1][1] + matrix[2][2];
        if (!(trace > std::numeric_limits<double>::min())) {
            return otherwise;
        }
        matrix = (matrix / trace) * (matrix / trace);
    }
    const int wider = matrix[1][1] > matrix[0][0] ? 1 : 0;
    return unitVector(matrix[matrix[2][2] > matrix[wider][wider] ? 2 : wider]);
}

class OrientedBoxFitter {
public:
    OrientedBoxFitter(const Bvh& bvh, std::span<const Triangle> triangles)
        : bvh_(bvh), triangles_(triangles) {}

    /// Empty if they would not pay.
    std::optional<OrientedBoxes> fit(Link link) const {
        const Mat3 axes = axesOf(link);
        OrientedBoxes boxes{{}, glm::mat3(axes)};

        const Node& node = bvh_.node(link);
        float area = 0;
        for (std::size_t slot = 0; slot < kWidth; ++slot) {
            const FloatBox box = boxOf(node.children[slot], axes);
            boxes.setBox(slot, box);
            area += std::min(box.area(), node.boxAt(slot).area());
        }
        return kMinAreaGain * area < node.areaOfBoxes() ? std::optional(boxes) : std::nullopt;
    }

private:
    /// Gives each triangle of a subtree in the BVH's frame.
    template <typename Visit>
    void forEachTriangle(Link link, const Visit& visit) const {
        if (link.isNode()) {
            for (const Link child : bvh_.node(link).children) {
                forEachTriangle(child, visit);
            }
        } else if (link.isLeaf()) {
            for (const std::int32_t triangle : bvh_.leaf(link).filledTriangles()) {
                visit(bvh_.frame.toBvh(triangles_[triangle]));
            }
        }
    }

    /// The first axis runs along the longest edges, and the last along the normals of the largest
    /// triangles. They are rounded to float.
    Mat3 axesOf(Link link) const {
        Mat3 edges(0);
        Mat3 normals(0);
        forEachTriangle(link, [&](const Triangle& corners) {
            const auto& [a, b, c] = corners;
            for (const Vec3& edge : {b - a, c - b, a - c}) {
                edges += glm::outerProduct(edge, edge);
            }
            const Vec3 normal = glm::cross(b - a, c - a);
            normals += glm::outerProduct(normal, normal);
        });

        const Vec3 along = principalAxis(edges, {1, 0, 0});
        const Vec3 any_across =
            unitVector(glm::cross(along, std::abs(along.x) < 0.5 ? Vec3(1, 0, 0) : Vec3(0, 1, 0)));
        const Mat3 flatten = Mat3(1) - glm::outerProduct(along, along);
        const Vec3 sideways = glm::cross(principalAxis(flatten * normals * flatten, along), along);
        const Vec3 across = glm::length(sideways) > 0.5 ? unitVector(sideways) : any_across;

        Mat3 axes(along, across, glm::cross(along, across));
        for (int entry = 0; entry < 9; ++entry) {
            axes[entry / 3][entry % 3] = roundedToFloat(axes[entry / 3][entry % 3]);
        }
        return axes;
    }

    FloatBox boxOf(Link link, const Mat3& axes) const {
        if (link.isEnd()) {
            return {};
        }
        Vec3 low(kInfinity);
        Vec3 high(-kInfinity);
        forEachTriangle(link, [&](const Triangle& corners) {
            for (const Vec3& corner : corners) {
                low = glm::min(low, corner * axes);
                high = glm::max(high, corner * axes);
            }
        });
        return paddedForNode(FloatBox::around(low, high));
    }

    const Bvh& bvh_;
    std::span<const Triangle> triangles_;
};

}  // namespace

void addOrientedBoxes(Bvh& bvh, std::span<const Triangle> triangles, int threads) {
    std::vector<Link> loose;
    findLooseNodes(bvh, Bvh::root(), kHealthyOverlap, loose);

    const OrientedBoxFitter fitter(bvh, triangles);
    std::vector<std::optional<OrientedBoxes>> fitted(loose.size());
    forEachBlock(loose.size(), kNodesPerTask, threads, [&](std::size_t begin, std::size_t end) {
        for (std::size_t index = begin; index < end; ++index) {
            fitted[index] = fitter.fit(loose[index]);
        }
    });

    bvh.oriented.reserve(
        std::ranges::count(fitted, true, &std::optional<OrientedBoxes>::has_value));
    for (std::size_t index = 0; index < loose.size(); ++index) {
        if (const std::optional<OrientedBoxes>& boxes = fitted[index]) {
            bvh.oriented.push_back(*boxes);
            bvh.node(loose[index]).oriented_number =
                static_cast<std::uint32_t>(bvh.oriented.size());
        }
    }
}

}  // namespace kouten::detail
