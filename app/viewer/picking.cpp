#include "app/viewer/picking.h"

#include <algorithm>
#include <vector>

#include <kouten/collision/point_queries.h>
#include <kouten/collision/ray_queries.h>

#include "app/viewer/pieces.h"
#include "core/src/geometry/vectors.h"

namespace kouten::app {
namespace {

/// How far from the pointer a cloud's point may be, in pixels.
constexpr double kPointReach = 5;

/// Faces this near each other, as a share of their distance, abut.
constexpr double kAbutting = 1e-6;

Pick pickOf(const EditableScene& scene, const Hit& hit) {
    return {hit.object, hit.point, hit.front_face ? hit.normal : -hit.normal,
            partOf(*scene.items()[hit.object].mesh, hit.triangle)};
}

/// A cap belongs to the solid that the ray leaves first, and not to one that it enters there.
std::optional<Pick> pickCap(const EditableScene& scene, const Section& section, const Ray& ray,
                            const std::vector<Hit>& hits) {
    const double distance = -section.heightOf(ray.origin) / glm::dot(section.normal, ray.direction);
    if (!(section.heightOf(ray.origin) > 0 && distance > ray.min_distance)) {
        return std::nullopt;
    }
    const auto leaving = std::ranges::find_if(hits, [&](const Hit& hit) {
        return !hit.front_face && hit.distance <= hits.front().distance * (1 + kAbutting);
    });
    const Hit& hit = leaving != hits.end() ? *leaving : hits.front();
    const PlacedModel& model = scene.stage().models()[hit.object];
    const Vec3 point = ray.origin + ray.direction * distance;
    if ((hit.front_face && scene.items()[hit.object].hidden) ||
        !isInsideShape(Placed(model.collider, model.placement), point)) {
        return std::nullopt;
    }
    return Pick{hit.object, point, section.normal, pickOf(scene, hit).part};
}

}  // namespace

std::optional<Pick> pickSurface(const EditableScene& scene, const Ray& ray,
                                std::optional<std::size_t> ignored) {
    std::vector<Hit> hits = getAllIntersections(scene.stage().scene(), ray);
    std::erase_if(hits, [&](const Hit& hit) { return hit.object == ignored || !scene.shows(hit); });
    if (hits.empty()) {
        return std::nullopt;
    }
    const std::optional<Section>& section = scene.section();
    const std::optional<Pick> cap = section ? pickCap(scene, *section, ray, hits) : std::nullopt;
    return cap.value_or(pickOf(scene, hits.front()));
}

std::optional<Pick> pickAt(const EditableScene& scene, const OrbitCamera& camera, const Vec2& pixel,
                           std::optional<std::size_t> ignored) {
    // Zooming out of a vast model can take the eye beyond where rays may start.
    const Ray ray = camera.rayThrough(pixel);
    if (!isValidPoint(ray.origin)) {
        return std::nullopt;
    }
    std::optional<Pick> pick = pickSurface(scene, ray, ignored);

    // The reach is a cone, or in an orthographic view a cylinder.
    const Ray aside = camera.rayThrough(pixel + Vec2(kPointReach, 0));
    const double radius = glm::distance(ray.origin, aside.origin);
    const double spread = glm::distance(ray.direction, aside.direction);
    double nearest = pick ? glm::distance(ray.origin, pick->point) : kInfinity;
    const std::optional<Section>& section = scene.section();
    for (std::size_t index = scene.modelCount(); index < scene.items().size(); ++index) {
        if (!scene.items()[index].isDrawn() || index == ignored) {
            continue;
        }
        const PlacedModel& cloud = scene.stage().models()[index];
        for (const Vec3& position : cloud.mesh->positions) {
            const Vec3 point = cloud.placement.pointToWorld(position);
            const double depth = glm::dot(point - ray.origin, ray.direction);
            const double reach = radius + spread * depth;
            if (depth > ray.min_distance && depth - reach < nearest &&
                lengthSquared(point - ray.origin - ray.direction * depth) < reach * reach &&
                !(section && section->heightOf(point) > 0)) {
                nearest = depth - reach;
                pick = Pick{index, point};
            }
        }
    }
    return pick;
}

}  // namespace kouten::app
