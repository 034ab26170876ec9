#include "app/viewer/inspector/proxies.h"

#include <kouten/collision/bounds.h>
#include <kouten/collision/hull.h>

#include "app/viewer/inspector/plain_mesh.h"

namespace kouten::app {

Proxies fitProxies(const PlacedModel& model, bool with_tight) {
    const Mat3& linear = model.placement.linear();
    const std::vector<Vec3> corners = placedCorners(*model.mesh, {linear, Vec3(0)});
    Proxies proxies{model.mesh, linear, boundingSphere(corners), boundingBox(corners)};
    if (with_tight) {
        const Hull hull(corners);
        proxies.tight = {orientedBoundingBox(hull),
                         makePlainMesh(hull.vertices(), hull.triangles()), hull.volume()};
    }
    return proxies;
}

}  // namespace kouten::app
