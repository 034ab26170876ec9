#include <kouten/graphics3d/collision.h>

#include "graphics3d/src/call.h"
#include "graphics3d/src/model/model_object.h"

namespace kouten::graphics3d {
namespace {

template <typename Intersect>
bool castRay(const Call& call, int direction, int start, int out_point, int out_normal,
             const Intersect& intersect) {
    const Ray ray{.origin = call.finite(call.vector(start), "the start"),
                  .direction = call.finite(call.vector(direction), "the direction")};
    Vec3& point = call.vector(out_point);
    Vec3& normal = call.vector(out_normal);
    if (ray.direction == Vec3(0)) {
        return false;
    }

    const std::optional<Hit> hit = call.guard([&] { return intersect(ray); });
    if (hit) {
        point = hit->point;
        normal = hit->normal;
    }
    return hit.has_value();
}

}  // namespace

bool getPolygonIntersection(int polygon, int direction, int start, int out_point, int out_normal) {
    const Call call;
    const Corners& corners = call.get<PolygonObject>(polygon).corners;
    return castRay(call, direction, start, out_point, out_normal, [&](const Ray& ray) {
        std::optional<Hit> hit;
        corners.intersect(ray, hit);
        return hit;
    });
}

bool getModelIntersection(int model, int direction, int start, int out_point, int out_normal) {
    const Call call;
    auto& object = call.get<ModelObject>(model);
    return castRay(call, direction, start, out_point, out_normal,
                   [&](const Ray& ray) { return object.intersect(ray); });
}

}  // namespace kouten::graphics3d
