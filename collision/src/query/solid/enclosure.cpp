#include "collision/src/query/solid/enclosure.h"

#include <cmath>
#include <numbers>

#include "collision/src/query/solid/shell_crossings.h"
#include "collision/src/scene/collider_data.h"
#include "collision/src/shapes/boxes.h"

namespace kouten::detail {
namespace {

constexpr int kSurroundingRays = 32;
constexpr int kMaxEscapes = 5;

/// Any run of them from the first is spread evenly over the sphere: the two coordinates step by
/// the inverse powers of the plastic number.
std::array<Vec3, kSurroundingRays> spreadDirections() {
    const Vec2 step(0.7548776662466927, 0.5698402909980532);

    std::array<Vec3, kSurroundingRays> directions;
    for (int index = 0; index < kSurroundingRays; ++index) {
        const Vec2 place = glm::fract(0.3 + step * static_cast<double>(index));
        const double height = 2 * place.x - 1;
        const double radius = std::sqrt(1 - height * height);
        const double angle = 2 * std::numbers::pi * place.y;
        directions[index] = {radius * std::cos(angle), height, radius * std::sin(angle)};
    }
    return directions;
}

/// Whether a ray leaves more often than it enters. Open patches count as the file winds them.
bool leavesThroughBack(const ColliderData& model, const Shells& shells, const Ray& ray) {
    int winding = 0;
    bool starts_on_surface = false;
    visitRayHits(model, ray, [&](std::uint32_t triangle, const RayTriangleResult& result) {
        const int side = shells.open.has_triangle[triangle] ? 1 : shells.outwardSide(triangle);
        winding += result.front_face ? -side : side;
        starts_on_surface = starts_on_surface || result.at_origin;
    });
    return winding > 0 && !starts_on_surface;
}

}  // namespace

bool isSurroundedByOpenPatches(const ColliderData& model, const Shells& shells, const Vec3& point) {
    // Terrain faces one way on the whole. However deep in a hill, it is open straight below.
    constexpr double kOneSidedShare = 0.3;

    const OpenPatches& open = shells.open;
    if (open.has_triangle.empty() || !contains(open.bounds, point)) {
        return false;
    }
    if (glm::length(open.area_vector) > kOneSidedShare * open.area &&
        !leavesThroughBack(model, shells, {point, -open.area_vector})) {
        return false;
    }

    // Most points are plainly outside, so the allowance for escapes grows with the rays cast.
    static const std::array directions = spreadDirections();
    int escapes = 0;
    for (int index = 0; index < kSurroundingRays; ++index) {
        escapes += leavesThroughBack(model, shells, {point, directions[index]}) ? 0 : 1;
        if (escapes > std::min(1 + index / 4, kMaxEscapes)) {
            return false;
        }
    }
    return true;
}

}  // namespace kouten::detail
