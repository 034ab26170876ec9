#include "core/src/geometry/polygon/triangulation.h"

#include <algorithm>
#include <cmath>

#include "core/src/geometry/polygon/ear_clipping.h"
#include "core/src/geometry/polygon/outline_sweep.h"
#include "core/src/geometry/predicates.h"
#include "core/src/geometry/vectors.h"

namespace kouten {
namespace {

/// Parts of a face's size. A flat face written to six digits is bent by less than the first. One
/// thinner than the second has an outline that rounding alone may tangle, and no area to get wrong.
constexpr double kMaxBendOfFlatFace = 1e-4;
constexpr double kMaxWidthOfNeedle = 1e-6;

/// In radians: how far rounding a file's numbers may turn an edge.
constexpr double kMaxTurnByRounding = 1e-5;

/// A part of a face's area: what slivers of that angle add up to.
constexpr double kMaxBackwardShareByRounding = kMaxTurnByRounding;

/// A face's plane. Offsets are from its first corner, in units of its size, so that nothing depends
/// on where the face lies or how large it is.
class FacePlane {
public:
    explicit FacePlane(std::span<const Vec3> corners) : origin_(corners[0]) {
        for (const Vec3& corner : corners) {
            size_ = std::max(size_, largestMagnitude(corner - origin_));
        }

        Vec3 sum(0);
        Vec3 largest(0);
        Vec3 previous = offset(corners[1]);
        for (const Vec3& corner : corners.subspan(2)) {
            const Vec3 current = offset(corner);
            const Vec3 term = glm::cross(previous, current);
            sum += term;
            largest = lengthSquared(term) > lengthSquared(largest) ? term : largest;
            previous = current;
        }

        // The halves of a figure of eight may cancel, and a line has no normal at all.
        const Vec3 normal = sum != Vec3(0) ? sum : largest;
        normal_ = normal != Vec3(0) ? unitVector(normal) : Vec3(0, 0, 1);
        is_needle_ =
            static_cast<double>(corners.size()) * largestMagnitude(largest) < kMaxWidthOfNeedle;
    }

    Vec3 offset(const Vec3& point) const { return (point - origin_) / size_; }

    const Vec3& normal() const { return normal_; }

    bool isNeedle() const { return is_needle_; }

private:
    Vec3 origin_;
    double size_ = std::numeric_limits<double>::min();
    Vec3 normal_{0};
    bool is_needle_ = false;
};

/// The corners as seen from the front. A flat face only drops a coordinate, which rounds nothing.
/// A bent one is seen along its normal, since from a slant it may hide part of itself.
std::vector<Vec2> flatten(std::span<const Vec3> corners, const FacePlane& plane) {
    const Vec3& normal = plane.normal();
    const Vec3 size = glm::abs(normal);
    const int axis = size.x > size.y && size.x > size.z ? 0 : (size.y > size.z ? 1 : 2);
    const int across = (axis + (normal[axis] > 0 ? 1 : 2)) % 3;
    const int up = 3 - axis - across;

    const bool is_flat = std::all_of(corners.begin(), corners.end(), [&](const Vec3& corner) {
        return std::abs(glm::dot(plane.offset(corner), normal)) <= kMaxBendOfFlatFace;
    });

    std::vector<Vec2> points;
    points.reserve(corners.size());
    for (const Vec3& corner : corners) {
        const Vec3 offset = plane.offset(corner);
        const Vec3 point = is_flat ? corner : offset - glm::dot(offset, normal) * normal;
        points.emplace_back(point[across], point[up]);
    }
    return points;
}

bool isStraight(const Vec3& before, const Vec3& corner, const Vec3& after) {
    const Vec3 in = corner - before;
    const Vec3 out = after - corner;
    return largestMagnitude(glm::cross(in, out)) < kMaxTurnByRounding * glm::dot(in, out);
}

/// Takes the first diagonal whose two triangles both face the way of the quad's mean normal. That
/// from corner 0 is tried first, unless it would cut a sliver off a straight corner.
bool cutQuad(std::span<const Vec3> corners, std::vector<TriangleIndices>& triangles) {
    const Vec3 normal = glm::cross(corners[2] - corners[0], corners[3] - corners[1]);
    const auto faces_front = [&](const TriangleIndices& triangle) {
        const auto& [a, b, c] = triangle;
        return sideOfEdge(corners[a], normal, corners[b], corners[c]) > 0;
    };

    const bool leaves_sliver = isStraight(corners[0], corners[1], corners[2]) ||
                               isStraight(corners[2], corners[3], corners[0]);
    const std::uint32_t preferred = leaves_sliver ? 1 : 0;
    for (const std::uint32_t start : {preferred, 1 - preferred}) {
        const TriangleIndices first{start, start + 1, start + 2};
        const TriangleIndices second{start, start + 2, (start + 3) % 4};
        if (faces_front(first) && faces_front(second)) {
            triangles.assign({first, second});
            return true;
        }
    }
    return false;
}

/// Whether an outline turns through more than one circle, as a pentagram does. Each half circle
/// passes once between rising and falling. A spike may turn either way, and so proves nothing.
bool turnsMoreThanOnce(std::span<const Vec2> points) {
    int half_circles = 0;
    for (std::size_t i = 0; i < points.size(); ++i) {
        const Vec2& a = points[i > 0 ? i - 1 : points.size() - 1];
        const Vec2& b = points[i];
        const Vec2& c = points[i + 1 < points.size() ? i + 1 : 0];
        if (a == b || isSharperThan(kMaxTurnByRounding, a, b, c)) {
            return false;
        }
        half_circles += precedes(a, b) != precedes(b, c) ? turnSign(a, b, c) : 0;
    }
    return half_circles > 2;
}

/// The part of the triangles' area that faces backward.
double backwardShare(std::span<const Vec2> points, std::span<const TriangleIndices> triangles) {
    double backward = 0;
    double whole = 0;
    for (const auto& [a, b, c] : triangles) {
        const Vec2 first = points[b] - points[a];
        const Vec2 second = points[c] - points[a];
        const double area = first.x * second.y - first.y * second.x;
        backward += std::max(-area, 0.0);
        whole += std::abs(area);
    }
    return whole > 0 ? backward / whole : 0;
}

/// Rounding can make an outline cross where it was meant to touch, and turn a spike of no width
/// inside out. This cuts it again with such spikes clipped first, and keeps the better cutting.
/// Says whether that is off by no more than rounding explains.
bool cutDespiteRounding(std::span<const Vec2> points, std::vector<TriangleIndices>& triangles) {
    std::vector<TriangleIndices> others;
    clipEars(points, kMaxTurnByRounding, others);
    if (backwardShare(points, others) < backwardShare(points, triangles)) {
        triangles.swap(others);
    }
    return backwardShare(points, triangles) <= kMaxBackwardShareByRounding;
}

}  // namespace

Outline triangulate(std::span<const Vec3> corners, std::vector<TriangleIndices>& triangles) {
    if (corners.size() == 4 && cutQuad(corners, triangles)) {
        return Outline::Sound;
    }
    const FacePlane plane(corners);
    const std::vector<Vec2> points = flatten(corners, plane);
    const bool is_covered = clipEars(points, 0, triangles) || cutDespiteRounding(points, triangles);
    return plane.isNeedle() || (is_covered && !turnsMoreThanOnce(points)) ? Outline::Sound
                                                                          : Outline::Crossing;
}

}  // namespace kouten
