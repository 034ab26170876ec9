// Shapes, proxies, and how two shapes relate.

#include <algorithm>
#include <cmath>

#include <kouten/collision.h>

#include "core/src/threads/parallel.h"
#include "python/src/arrays.h"
#include "python/src/batch.h"
#include "python/src/gil.h"
#include "python/src/poses.h"
#include "python/src/shapes.h"

namespace kouten::python {
namespace {

/// Two shapes, in a pose each for every row.
class PosedPair {
public:
    PosedPair(const AnyShape& a, const InputArray<double>& poses_a, const AnyShape& b,
              const InputArray<double>& poses_b)
        : a_(a.shape), b_(b.shape), poses_a_(poses_a), poses_b_(poses_b) {}

    /// Calls `answer(poses_a, poses_b, begin, end)` for each block of rows, on several threads.
    template <typename Answer>
    void forEachBlockOfPoses(std::size_t block_size, int threads, const Answer& answer) const {
        constexpr std::size_t kLeastBlocks = 16;

        const auto answer_chunk = [&](std::size_t first, std::size_t last) {
            forEachBlock(last - first, block_size, threads,
                         [&](std::size_t begin, std::size_t end) {
                             answer(placements(poses_a_, first + begin, first + end),
                                    placements(poses_b_, first + begin, first + end), first + begin,
                                    first + end);
                         });
        };
        run({poses_a_.size(), kLeastBlocks * block_size, answer_chunk, [&](std::size_t row) {
                 collides(placed(a_, placementOf(poses_a_[row])),
                          placed(b_, placementOf(poses_b_[row])));
             }});
    }

private:
    static std::vector<Placement> placements(const Rows<Mat4>& poses, std::size_t begin,
                                             std::size_t end) {
        std::vector<Mat4> buffer;
        const std::span<const Mat4> matrices = poses.sliceOrOne(begin, end, buffer);
        std::vector<Placement> result(matrices.size());
        std::ranges::transform(matrices, result.begin(), placementOf);
        return result;
    }

    const Shape& a_;
    const Shape& b_;
    Rows<Mat4> poses_a_;
    Rows<Mat4> poses_b_;
};

void findCollisions(const AnyShape& a, const InputArray<double>& poses_a, const AnyShape& b,
                    const InputArray<double>& poses_b, const Columns& columns, int threads) {
    constexpr std::size_t kPosesPerBlock = 16;

    PosedPair(a, poses_a, b, poses_b)
        .forEachBlockOfPoses(
            kPosesPerBlock, threads,
            [&](const auto& own_a, const auto& own_b, std::size_t begin, std::size_t end) {
                collides(a.shape, own_a, b.shape, own_b,
                         columnOf<std::uint8_t>(columns, "collides", begin, end), 1);
            });
}

/// Each row has room for `room` contacts.
void writeManifold(Manifold manifold, std::size_t row, std::size_t room, const Columns& columns) {
    if (std::isinf(manifold.gap)) {
        manifold.point_a = manifold.point_b = manifold.normal = Vec3(NAN);
    }
    const std::span<const Manifold> one(&manifold, 1);
    fillColumn<std::uint8_t>(columns, "relation", row, one, &Manifold::relation);
    fillColumn<double>(columns, "gap", row, one, &Manifold::gap);
    fillColumn<double>(columns, "depth", row, one,
                       [](const Manifold& m) { return m.depth.value_or(NAN); });
    fillColumn<Vec3>(columns, "point_a", row, one, &Manifold::point_a);
    fillColumn<Vec3>(columns, "point_b", row, one, &Manifold::point_b);
    fillColumn<Vec3>(columns, "normal", row, one, &Manifold::normal);
    fillColumn<std::uint8_t>(columns, "converged", row, one, &Manifold::converged);
    fillColumn<std::int32_t>(columns, "contact_count", row, one,
                             [](const Manifold& m) { return m.contacts.size(); });

    std::vector<Contact>& contacts = manifold.contacts;
    contacts.resize(room, {Vec3(NAN), Vec3(NAN), Vec3(NAN), NAN, kNoTriangle, kNoTriangle});
    fillColumn<Vec3>(columns, "contacts.point_a", row * room, contacts, &Contact::point_a);
    fillColumn<Vec3>(columns, "contacts.point_b", row * room, contacts, &Contact::point_b);
    fillColumn<Vec3>(columns, "contacts.normal", row * room, contacts, &Contact::normal);
    fillColumn<double>(columns, "contacts.depth", row * room, contacts, &Contact::depth);
    fillColumn<std::uint32_t>(columns, "contacts.triangle_a", row * room, contacts,
                              &Contact::triangle_a);
    fillColumn<std::uint32_t>(columns, "contacts.triangle_b", row * room, contacts,
                              &Contact::triangle_b);
}

void findRelations(const AnyShape& a, const InputArray<double>& poses_a, const AnyShape& b,
                   const InputArray<double>& poses_b, const Columns& columns, double max_gap,
                   std::size_t max_contacts, int threads) {
    PosedPair(a, poses_a, b, poses_b)
        .forEachBlockOfPoses(
            1, threads,
            [&](const auto& own_a, const auto& own_b, std::size_t row, std::size_t /*end*/) {
                Manifold manifold;
                relate(a.shape, own_a, b.shape, own_b, {&manifold, 1}, {max_gap, max_contacts}, 1);
                writeManifold(std::move(manifold), row, max_contacts, columns);
            });
}

template <typename Fit>
auto fitToPoints(const InputArray<double>& array, const Fit& fit) {
    const WithoutGil released;
    const Rows<Vec3> points(array);
    std::vector<Vec3> buffer;
    const std::span<const Vec3> all = points.slice(0, points.size(), buffer);
    forEachRow(0, all.size(), [&](std::size_t row) { checkPoint(all[row]); });
    return fit(all);
}

nb::tuple fitSphere(const InputArray<double>& points) {
    const Sphere sphere = fitToPoints(points, boundingSphere);
    return nb::make_tuple(toArray(sphere.center), sphere.radius);
}

nb::tuple fitBox(const InputArray<double>& points, bool is_oriented) {
    const Obb box = fitToPoints(points, [&](std::span<const Vec3> all) {
        return is_oriented ? orientedBoundingBox(all) : toObb(boundingBox(all));
    });
    const Mat3 rows = glm::transpose(box.axes);
    return nb::make_tuple(toArray(box.center), toArray(box.half_extents),
                          toArray<double>(std::span(&rows[0], 3)));
}

Hull fitHull(const InputArray<double>& points) {
    return fitToPoints(points, [](std::span<const Vec3> all) { return Hull(all); });
}

AnyShape boxShape(const Triple& center, const Triple& half_extents,
                  const std::array<Triple, 3>& rows) {
    return {Obb{toVec3(center),
                glm::transpose(Mat3(toVec3(rows[0]), toVec3(rows[1]), toVec3(rows[2]))),
                toVec3(half_extents)}};
}

}  // namespace

void bindPairs(nb::module_& module) {
    nb::class_<Hull>(module, "Hull")
        .def("vertices", [](const Hull& hull) { return toArray<double>(hull.vertices()); })
        .def("triangles", [](const Hull& hull) { return toArray<std::int32_t>(hull.triangles()); })
        .def("volume", &Hull::volume);
    nb::class_<AnyShape>(module, "Shape")
        .def_static("of_collider", [](const Collider& collider) { return AnyShape{collider}; })
        .def_static("of_hull", [](const Hull& hull) { return AnyShape{hull}; })
        .def_static("of_sphere",
                    [](const Triple& center, double radius) {
                        return AnyShape{Sphere{toVec3(center), radius}};
                    })
        .def_static("of_capsule",
                    [](const Triple& from, const Triple& to, double radius) {
                        return AnyShape{Capsule{toVec3(from), toVec3(to), radius}};
                    })
        .def_static("of_box", boxShape);

    module.def("fit_sphere", fitSphere);
    module.def("fit_box", fitBox);
    module.def("fit_hull", fitHull);
    module.def("collides", findCollisions);
    module.def("relate", findRelations);
}

}  // namespace kouten::python
