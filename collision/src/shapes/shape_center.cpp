#include "collision/src/shapes/shape_center.h"

#include <numeric>

#include "collision/src/shapes/boxes.h"

namespace kouten::detail {
namespace {

Vec3 meanOfCorners(std::span<const Vec3> corners) {
    return std::accumulate(corners.begin(), corners.end(), Vec3(0)) /
           static_cast<double>(corners.size());
}

struct CenterOfKind {
    Vec3 operator()(const Sphere& sphere) const { return sphere.center; }

    Vec3 operator()(const Obb& box) const { return box.center; }

    Vec3 operator()(const Capsule& capsule) const { return (capsule.from + capsule.to) / 2.0; }

    Vec3 operator()(const Triangle& triangle) const { return meanOfCorners(triangle); }

    Vec3 operator()(const Placed<Hull>& hull) const {
        return hull.placement.pointToWorld(meanOfCorners(hull.model.vertices()));
    }

    Vec3 operator()(const Placed<Collider>& mesh) const {
        return mesh.placement.pointToWorld(centerOf(mesh.model.bounds()));
    }
};

}  // namespace

Vec3 centerOfShape(const Shape& shape) {
    return std::visit(CenterOfKind(), shape);
}

}  // namespace kouten::detail
