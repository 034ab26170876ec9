#include "collision/src/query/sweep/touches.h"

#include <algorithm>
#include <tuple>

#include "collision/src/shapes/boxes.h"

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

/// Nearest first.
auto rankOfTouch(const Touch& touch) {
    return std::tuple(touch.clearance.distance, touch.obstacle.object, touch.obstacle.triangle);
}

/// Calls `take(touch)` for each obstacle that reaches into the sphere.
template <typename Take>
void visitTouches(const Surroundings& surroundings, const Sphere& sphere, const Take& take) {
    const auto visit = [&](const Obstacle& obstacle) {
        const Clearance clearance = obstacle.clearanceOf(sphere.center);
        if (clearance.distance <= sphere.radius) {
            take(Touch{obstacle, clearance});
        }
        return kInfinity;
    };
    surroundings.visitAlong({.start = sphere.center, .radius = sphere.radius}, 1, std::ref(visit));
}

}  // namespace

void findTouches(const Surroundings& surroundings, const Sphere& sphere,
                 std::vector<Touch>& touches) {
    touches.clear();
    visitTouches(surroundings, sphere, [&](const Touch& touch) { touches.push_back(touch); });
    std::ranges::sort(touches, {}, rankOfTouch);
    dropCoveredTouches(touches);
}

std::optional<Touch> findNearestTouch(const Surroundings& surroundings, const Sphere& sphere) {
    std::optional<Touch> nearest;
    visitTouches(surroundings, sphere, [&](const Touch& touch) {
        if (!nearest || rankOfTouch(touch) < rankOfTouch(*nearest)) {
            nearest = touch;
        }
    });
    return nearest;
}

std::optional<Clearance> followInward(const Surroundings& surroundings, const Sphere& sphere,
                                      const Clearance& place) {
    // In radii. Tiles whose coordinates were rounded in a file leave cracks narrower than this.
    constexpr double kWidestSeam = 1e-3;

    const double seam = kWidestSeam * sphere.radius + skinOf(place.point, 0);
    Clearance nearest = place;
    visitTouches(surroundings, {place.point, seam}, [&](const Touch& neighbour) {
        // A solid that buries the place does not continue its surface.
        if (neighbour.clearance.distance >= -seam) {
            const Clearance next = neighbour.obstacle.clearanceOf(sphere.center);
            nearest = next.distance < nearest.distance ? next : nearest;
        }
    });
    return nearest.distance < place.distance ? std::optional(nearest) : std::nullopt;
}

}  // namespace kouten::detail
