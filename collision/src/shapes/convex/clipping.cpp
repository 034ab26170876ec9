#include "collision/src/shapes/convex/clipping.h"

#include <algorithm>
#include <array>
#include <utility>

#include "collision/src/shapes/convex/directions.h"

namespace kouten::detail::convex {
namespace {

/// The cosine to the normal below which a face is seen too nearly edge on to project onto it.
constexpr double kMinFacing = 0.25;

/// A polygon, an edge or a point, that planes cut down, after Sutherland and Hodgman.
class ClippedPolygon {
public:
    ClippedPolygon(const std::vector<Vec3>& corners, std::size_t plane_count, double slack)
        : slack_(slack) {
        corners_.reserve(corners.size() + plane_count);
        kept_.reserve(corners.size() + plane_count);
        corners_ = corners;
    }

    const std::vector<Vec3>& corners() const { return corners_; }

    /// Removes what lies beyond a plane. `outward` is a unit vector, or zero to remove nothing.
    void clip(const Vec3& point, const Vec3& outward) {
        if (corners_.empty()) {
            return;
        }
        kept_.clear();
        Vec3 from = corners_.back();
        double from_height = glm::dot(outward, from - point);
        for (const Vec3& to : corners_) {
            const double to_height = glm::dot(outward, to - point);
            if (from_height < 0 && to_height > slack_) {
                kept_.push_back(pointAlong(from, to, from_height / (from_height - to_height)));
            } else if (to_height < 0 && from_height > slack_) {
                kept_.push_back(pointAlong(to, from, to_height / (to_height - from_height)));
            }
            if (to_height <= slack_) {
                kept_.push_back(to);
            }
            from = to;
            from_height = to_height;
        }
        std::swap(corners_, kept_);
    }

private:
    std::vector<Vec3> corners_;
    std::vector<Vec3> kept_;
    double slack_;
};

/// Pairs each corner of the part of `incident` that lies over `reference` with the point under it,
/// which comes first. `up` leads from the reference to the incident face.
std::vector<PointPair> clipToReference(const Face& reference, const Face& incident, const Vec3& up,
                                       double slack) {
    ClippedPolygon polygon(incident.corners, reference.corners.size() + 2, slack);
    Vec3 longest(0);
    Vec3 from = reference.corners.back();
    for (const Vec3& to : reference.corners) {
        const Vec3 edge = perpendicularPart(to - from, up);
        polygon.clip(to, directionOf(glm::cross(edge, up)));
        longest = lengthSquared(edge) > lengthSquared(longest) ? edge : longest;
        from = to;
    }
    if (longest == Vec3(0)) {
        return {};
    }

    // The sides of a sliver, with their slack, meet far beyond its ends.
    const Vec3 lengthwise = directionOf(longest);
    const auto [first, last] = std::ranges::minmax(
        reference.corners, {}, [&](const Vec3& corner) { return glm::dot(corner, lengthwise); });
    polygon.clip(first, -lengthwise);
    polygon.clip(last, lengthwise);

    std::vector<PointPair> pairs;
    pairs.reserve(polygon.corners().size());
    for (const Vec3& corner : polygon.corners()) {
        const double height = glm::dot(reference.normal, corner - reference.corners[0]) /
                              glm::dot(reference.normal, up);
        pairs.push_back({corner - up * height, corner});
    }
    return pairs;
}

/// The edge that falls away most gently from the corner that lies farthest along a direction.
std::array<Vec3, 2> supportingEdge(const Face& face, const Vec3& direction) {
    const Vec3 top = std::ranges::max(
        face.corners, {}, [&](const Vec3& corner) { return glm::dot(corner, direction); });
    const auto slope = [&](const Vec3& corner) {
        // Of corners in one line, as in a triangle without area, rounding must favour the farthest.
        const Vec3 step = corner - top;
        const double drop = 8 * kRoundoff * largestMagnitude(top) - glm::dot(step, direction);
        return step == Vec3(0) ? -kInfinity : -drop / glm::length(step);
    };
    return {top, std::ranges::max(face.corners, {}, slope)};
}

}  // namespace

std::vector<PointPair> overlapOfFaces(const Face& a, const Face& b, const Vec3& normal,
                                      double slack) {
    const double facing_of_a = glm::dot(a.normal, normal);
    const double facing_of_b = -glm::dot(b.normal, normal);
    if (std::max(facing_of_a, facing_of_b) < kMinFacing) {
        return {};
    }
    if (facing_of_a >= facing_of_b) {
        return clipToReference(a, b, normal, slack);
    }

    std::vector<PointPair> pairs = clipToReference(b, a, -normal, slack);
    for (PointPair& pair : pairs) {
        std::swap(pair.on_a, pair.on_b);
    }
    return pairs;
}

std::optional<std::array<PointPair, 2>> overlapOfEdges(const Face& a, const Face& b,
                                                       const Vec3& normal, double slack) {
    const std::array<Vec3, 2> edge_of_a = supportingEdge(a, normal);
    const std::array<Vec3, 2> edge_of_b = supportingEdge(b, -normal);
    const Vec3 lengthwise = directionOf(perpendicularPart(edge_of_a[1] - edge_of_a[0], normal));
    const auto place_of = [&](const Vec3& point) { return glm::dot(point, lengthwise); };
    const auto point_at = [&](const std::array<Vec3, 2>& edge, double place) {
        const double start = place_of(edge[0]);
        return pointAlong(edge[0], edge[1], (place - start) / (place_of(edge[1]) - start));
    };

    const auto [a_low, a_high] = std::minmax({place_of(edge_of_a[0]), place_of(edge_of_a[1])});
    const auto [b_low, b_high] = std::minmax({place_of(edge_of_b[0]), place_of(edge_of_b[1])});
    const double low = std::max(a_low, b_low);
    const double high = std::min(a_high, b_high);
    if (high - low <= slack) {
        return std::nullopt;
    }

    const std::array ends{PointPair{point_at(edge_of_a, low), point_at(edge_of_b, low)},
                          PointPair{point_at(edge_of_a, high), point_at(edge_of_b, high)}};
    const auto is_aligned = [&](const PointPair& pair) {
        return glm::length(perpendicularPart(pair.on_b - pair.on_a, normal)) <= slack;
    };
    return std::ranges::all_of(ends, is_aligned) ? std::optional(ends) : std::nullopt;
}

}  // namespace kouten::detail::convex
