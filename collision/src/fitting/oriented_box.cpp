// Fitting an oriented box. Frames that lie flush with the hull come first, as they are exact for a
// box, a prism or a polygon. The smallest box of a solid may be flush with no face, so a search of
// all rotations follows.

#include <kouten/collision/bounds.h>

#include <algorithm>
#include <utility>

#include "collision/src/fitting/tightest_frame.h"
#include "collision/src/shapes/boxes.h"
#include "collision/src/shapes/spread.h"
#include "core/src/geometry/predicates.h"
#include "core/src/threads/float_mode.h"

namespace kouten {
namespace {

/// Frames are laid flush with this many of the largest triangles.
constexpr std::size_t kFlushTriangles = 48;

/// Keeps the frame in which the hull's first two or three widths have the least product.
class BestFrame {
public:
    BestFrame(const detail::HullData& hull, int dimensions)
        : hull_(hull), dimensions_(dimensions) {}

    void offer(const Mat3& frame) {
        const double size_to_beat = best_size_ * (1 - detail::kMinFrameGain);
        const double size = calipers_.measure(hull_, frame, dimensions_, size_to_beat).size;
        if (size < size_to_beat) {
            frame_ = frame;
            best_size_ = size;
        }
    }

    /// The frame along an edge, whose last axis is the unit normal of a plane through that edge.
    void offerFlush(const Vec3& edge, const Vec3& normal) {
        const Vec3 across = glm::cross(normal, unitVector(edge));
        if (across != Vec3(0)) {
            offer({glm::cross(unitVector(across), normal), unitVector(across), normal});
        }
    }

    const Mat3& frame() const { return frame_; }

private:
    const detail::HullData& hull_;
    int dimensions_;
    detail::Calipers calipers_;
    Mat3 frame_{1};
    double best_size_ = kInfinity;
};

/// A polygon's smallest rectangle lies along an edge (Freeman and Shapira, 1975). Taking the edges
/// in their order keeps the calipers' steps short.
Mat3 frameOfFlatHull(const detail::HullData& hull, const Vec3& normal) {
    BestFrame best(hull, 2);
    std::uint32_t from = 0;
    std::uint32_t to = hull.neighboursOf(from).front();
    for (std::size_t edge = 0; edge < hull.vertices.size(); ++edge) {
        best.offerFlush(hull.vertices[to] - hull.vertices[from], normal);
        const auto beside = hull.neighboursOf(to);
        from = std::exchange(to, beside.front() == from ? beside.back() : beside.front());
    }
    return best.frame();
}

std::vector<Triangle> largestHullTriangles(const detail::HullData& hull) {
    const auto corners = [&](std::size_t triangle) {
        const auto& [a, b, c] = hull.triangles[triangle];
        return Triangle{hull.vertices[a], hull.vertices[b], hull.vertices[c]};
    };
    std::vector<std::pair<double, std::size_t>> by_area;
    for (std::size_t triangle = 0; triangle < hull.triangles.size(); ++triangle) {
        const auto [a, b, c] = corners(triangle);
        by_area.emplace_back(-lengthSquared(glm::cross(b - a, c - a)), triangle);
    }

    const auto count = static_cast<std::ptrdiff_t>(std::min(kFlushTriangles, by_area.size()));
    std::partial_sort(by_area.begin(), by_area.begin() + count, by_area.end());
    std::vector<Triangle> largest(count);
    std::transform(by_area.begin(), by_area.begin() + count, largest.begin(),
                   [&](const auto& entry) { return corners(entry.second); });
    return largest;
}

Mat3 frameOfSolidHull(const detail::HullData& hull, const Mat3& spread_axes) {
    BestFrame best(hull, 3);
    best.offer(Mat3(1));
    for (const Triangle& triangle : largestHullTriangles(hull)) {
        const Vec3 normal = unitNormal(triangle);
        for (int corner = 0; corner < 3; ++corner) {
            best.offerFlush(triangle[(corner + 1) % 3] - triangle[corner], normal);
        }
    }
    best.offer(spread_axes);
    return detail::tightestFrame(hull, best.frame());
}

Mat3 frameOfHull(const detail::HullData& hull) {
    const Mat3 spread_axes = detail::spreadOf(hull.vertices).axes;
    if (hull.volume > 0) {
        return frameOfSolidHull(hull, spread_axes);
    }
    return hull.triangles.empty() ? spread_axes : frameOfFlatHull(hull, spread_axes[2]);
}

Obb boxInFrame(std::span<const Vec3> points, const Mat3& frame) {
    Aabb local = detail::emptyBox();
    for (const Vec3& point : points) {
        const Vec3 offset = (point - points[0]) * frame;
        local = detail::united(local, {offset, offset});
    }

    // Measuring again from the centre takes in its rounding.
    const Vec3 center = points[0] + frame * detail::centerOf(local);
    Obb box{detail::tidyCenter(center, glm::distance(local.min, local.max)), frame};
    for (const Vec3& point : points) {
        box.half_extents = glm::max(box.half_extents, magnitudesOf((point - box.center) * frame));
    }
    return box;
}

/// The same box with its longest edge first, and its axes right-handed and mostly positive.
Obb canonicalized(const Obb& box) {
    const std::array order = detail::axesByLength(box.half_extents);

    Obb result{box.center};
    for (int i = 0; i < 3; ++i) {
        const Vec3& axis = box.axes[order[i]];
        const Vec3 wanted = i < 2 ? Vec3(1) : glm::cross(result.axes[0], result.axes[1]);
        result.axes[i] = (glm::dot(axis, wanted) < 0 ? -axis : axis) + 0.0;
        result.half_extents[i] = box.half_extents[order[i]];
    }
    return result;
}

}  // namespace

Obb orientedBoundingBox(const Hull& hull) {
    const DefaultFloatMode float_mode;
    return canonicalized(boxInFrame(hull.vertices(), frameOfHull(detail::Access::dataOf(hull))));
}

Obb orientedBoundingBox(std::span<const Vec3> points) {
    const DefaultFloatMode float_mode;
    return canonicalized(boxInFrame(points, frameOfHull(detail::Access::dataOf(Hull(points)))));
}

}  // namespace kouten
