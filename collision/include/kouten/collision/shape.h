#pragma once

#include <optional>
#include <variant>
#include <vector>

#include <kouten/collision/collider.h>
#include <kouten/collision/hull.h>
#include <kouten/collision/primitives.h>
#include <kouten/collision/ray.h>
#include <kouten/collision/target.h>
#include <kouten/core/placement.h>

namespace kouten {

/// A hull or a collider, put somewhere in the world. It shares its model's data.
template <typename Model>
struct Placed {
    Placed(const Model& own_model, const Placement& own_placement = {})
        : model(own_model), placement(own_placement) {}

    Model model;
    Placement placement;
};

/// Anything that can collide, in world space. All but a collider are convex, and solid.
using Shape = std::variant<Sphere, Obb, Capsule, Placed<Hull>, Triangle, Placed<Collider>>;

// A placed shape keeps its kind. Where its image is of no such kind, as for a stretched sphere or a
// sheared box, it grows to contain the image. Hulls, triangles and colliders are always exact.
Sphere placed(const Sphere& sphere, const Placement& placement);
Aabb placed(const Aabb& box, const Placement& placement);
Obb placed(const Obb& box, const Placement& placement);
Capsule placed(const Capsule& capsule, const Placement& placement);
Shape placed(const Shape& shape, const Placement& placement);

/// The same box, as a shape.
Obb toObb(const Aabb& box);

/// A box that contains a shape. It is not tight round a rotated hull or collider.
Aabb boundingBox(const Shape& shape);

/// Where a ray first meets a shape's surface; from inside a solid, that is where it leaves. A
/// solid's normal points outward. `triangle`, `u` and `v` are 0 for a sphere, a box or a capsule.
/// Of the options, only `cull_back_faces` matters.
std::optional<Hit> getShapeIntersection(const Shape& shape, const Ray& ray,
                                        const QueryOptions& options = {});

/// A shape's surface in world space, wound outward.
struct ShapeMesh {
    std::vector<Vec3> positions;
    std::vector<TriangleIndices> triangles;
};

/// For drawing. A sphere or a capsule gets `sides` edges round its girth, from 3 to 4096, and its
/// positions lie on its surface. Other shapes are exact.
ShapeMesh toMesh(const Shape& shape, int sides = 48);

}  // namespace kouten
