#include "collision/src/motion/touches.h"

#include <algorithm>
#include <tuple>

#include "collision/src/bounds/boxes.h"

namespace kouten::detail {
namespace {

/// The largest coordinate that enters a distance to the obstacle.
double coordinateSizeOf(const Obstacle& obstacle) {
    return largestMagnitude(reachOf(obstacle.solid != nullptr ? boundingBox(*obstacle.solid)
                                                              : boxOf(obstacle.corners)));
}

/// Whether the nearest point of `touch` belongs to `other` too, which then comes at least as near.
/// Comparing their distances would not do: beside an edge they differ by the square of how far
/// beside it the sphere is, and so agree in rounding while the normals do not.
bool isCoveredBy(const Touch& touch, const Touch& other) {
    const double rounding =
        16 * kRoundoff * (coordinateSizeOf(touch.obstacle) + coordinateSizeOf(other.obstacle));
    return other.obstacle.clearanceOf(touch.clearance.point).distance <= rounding;
}

/// Of two touches that cover each other, the earlier stays.
void dropCoveredTouches(std::vector<Touch>& touches) {
    for (std::size_t index = touches.size(); index-- > 0;) {
        const Touch& touch = touches[index];
        const auto covers = [&](const Touch& other) {
            return &other != &touch && isCoveredBy(touch, other);
        };
        if (std::ranges::any_of(touches, covers)) {
            touches.erase(touches.begin() + static_cast<std::ptrdiff_t>(index));
        }
    }
}

}  // namespace

void findTouches(const Surroundings& surroundings, const Sphere& sphere,
                 std::vector<Touch>& touches) {
    touches.clear();
    const auto visit = [&](const Obstacle& obstacle) {
        const Clearance clearance = obstacle.clearanceOf(sphere.center);
        if (clearance.distance <= sphere.radius) {
            touches.push_back({obstacle, clearance});
        }
        return kInfinity;
    };
    surroundings.visitAlong({.start = sphere.center, .radius = sphere.radius}, 1, std::ref(visit));

    std::ranges::sort(touches, {}, [](const Touch& touch) {
        return std::tuple(touch.clearance.distance, touch.obstacle.object, touch.obstacle.triangle);
    });
    dropCoveredTouches(touches);
}

}  // namespace kouten::detail
