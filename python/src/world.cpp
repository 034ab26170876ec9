// Many objects at once: assemblies, a model's flaws, and worlds.

#include <algorithm>
#include <cmath>
#include <optional>
#include <vector>

#include <nanobind/stl/function.h>
#include <nanobind/stl/optional.h>
#include <nanobind/stl/vector.h>

#include <kouten/collision.h>

#include "python/src/arrays.h"
#include "python/src/gil.h"
#include "python/src/poses.h"
#include "python/src/shapes.h"
#include "python/src/sweep_rows.h"

namespace kouten::python {
namespace {

/// Makes the columns for so many rows.
using AllocateRows = std::function<Columns(std::size_t)>;

/// For records with a `manifold`.
template <typename Records>
void writeRelations(const Records& records, const Columns& columns) {
    using Record = typename Records::value_type;
    const auto vector = [](Vec3 Manifold::*field) {
        return [field](const Record& record) {
            return std::isinf(record.manifold.gap) ? Vec3(NAN) : record.manifold.*field;
        };
    };
    fillColumn<std::uint8_t>(columns, "relation", 0, records,
                             [](const Record& record) { return record.manifold.relation; });
    fillColumn<double>(columns, "depth", 0, records,
                       [](const Record& record) { return record.manifold.depth.value_or(NAN); });
    fillColumn<Vec3>(columns, "point_a", 0, records, vector(&Manifold::point_a));
    fillColumn<Vec3>(columns, "point_b", 0, records, vector(&Manifold::point_b));
    fillColumn<Vec3>(columns, "normal", 0, records, vector(&Manifold::normal));
}

void listClashes(const std::vector<AnyShape>& shapes, const InputArray<double>& pose_array,
                 const AllocateRows& allocate, std::optional<double> max_depth, int threads) {
    const Rows<Mat4> poses(pose_array);
    std::vector<Shape> parts;
    for (std::size_t index = 0; index < std::min(shapes.size(), poses.size()); ++index) {
        parts.push_back(placed(shapes[index].shape, placementOf(poses[index])));
    }
    const std::vector<Clash> clashes = whileReleased([&] {
        return findClashes(parts, {max_depth, {}, threads});
    });
    const Columns columns = allocate(clashes.size());
    fillColumn<std::int64_t>(columns, "a", 0, clashes, &Clash::a);
    fillColumn<std::int64_t>(columns, "b", 0, clashes, &Clash::b);
    writeRelations(clashes, columns);
}

nb::tuple listFlaws(const Collider& collider) {
    const Flaws flaws = whileReleased([&] { return getFlaws(collider); });
    nb::list holes;
    for (const std::vector<Vec3>& loop : flaws.holes) {
        holes.append(toArray<double>(std::span(loop)));
    }
    return nb::make_tuple(holes, toArray<std::int32_t>(std::span(flaws.flipped)),
                          toArray<std::int32_t>(std::span(flaws.duplicates)),
                          toArray<std::int32_t>(std::span(flaws.self_intersections)));
}

/// An id is one number: the index, with how often that has been used before in the high half.
std::int64_t numberOf(const ObjectId& id) {
    return std::int64_t{id.generation - 1} << 32 | id.index;
}

ObjectId idOf(std::uint64_t number) {
    return {static_cast<std::uint32_t>(number), static_cast<std::uint32_t>(number >> 32) + 1};
}

Placement poseOf(const InputArray<double>& array) {
    return placementOf(Rows<Mat4>(array)[0]);
}

/// The Python class locks it round every call.
class WorldWithBalls {
public:
    std::int64_t add(const AnyShape& shape, const InputArray<double>& pose, std::uint32_t group,
                     std::uint32_t mask, double swept_radius, double motion_threshold) {
        return numberOf(world_.add(
            {shape.shape, poseOf(pose), {group, mask}, 0, swept_radius, motion_threshold}));
    }

    void move(std::uint64_t id, const InputArray<double>& pose, bool teleports) {
        teleports ? world_.teleport(idOf(id), poseOf(pose)) : world_.move(idOf(id), poseOf(pose));
    }

    void remove(std::uint64_t id) { world_.remove(idOf(id)); }

    Target target() const { return world_; }

    void detect(const AllocateRows& for_collisions, const AllocateRows& for_ended,
                const AllocateRows& for_swept) {
        const Detection& found = *whileReleased([&] { return &world_.detect(); });
        const auto write_ids = [](const Columns& columns, const auto& records, auto first,
                                  auto second) {
            fillColumn<std::int64_t>(columns, "a", 0, records,
                                     [&](const auto& record) { return numberOf(record.*first); });
            fillColumn<std::int64_t>(columns, "b", 0, records,
                                     [&](const auto& record) { return numberOf(record.*second); });
        };

        const Columns collisions = for_collisions(found.collisions.size());
        write_ids(collisions, found.collisions, &Collision::a, &Collision::b);
        fillColumn<std::uint8_t>(collisions, "began", 0, found.collisions, &Collision::began);
        writeRelations(found.collisions, collisions);

        write_ids(for_ended(found.ended.size()), found.ended, &EndedCollision::a,
                  &EndedCollision::b);

        const Columns swept = for_swept(found.swept.size());
        write_ids(swept, found.swept, &SweptCollision::swept, &SweptCollision::other);
        for (std::size_t row = 0; row < found.swept.size(); ++row) {
            writeSweeps({&found.swept[row].hit, 1}, row, swept);
        }
    }

    void stepBalls(const InputArray<double>& position_array,
                   const InputArray<double>& velocity_array, const InputArray<double>& radius_array,
                   const Columns& columns, double seconds, const Triple& gravity,
                   double restitution) {
        const WithoutGil released;
        const Rows<Vec3> positions(position_array);
        const Rows<Vec3> velocities(velocity_array);
        const Rows<double> radii(radius_array);
        std::vector<Ball> balls(positions.size());
        for (std::size_t row = 0; row < balls.size(); ++row) {
            balls[row] = {positions[row], velocities[row], radii[row], {}, frame_};
        }
        stepper_.step(world_, balls, seconds, {toVec3(gravity), restitution});
        frame_ = balls.empty() ? 0 : balls[0].frame;
        fillColumn<Vec3>(columns, "position", 0, balls, &Ball::position);
        fillColumn<Vec3>(columns, "velocity", 0, balls, &Ball::velocity);
    }

private:
    World world_;
    BallStepper stepper_;
    std::uint64_t frame_ = 0;
};

}  // namespace

void bindWorld(nb::module_& module) {
    nb::class_<WorldWithBalls>(module, "World")
        .def(nb::init())
        .def("add", &WorldWithBalls::add)
        .def("move", &WorldWithBalls::move)
        .def("remove", &WorldWithBalls::remove)
        .def("target", &WorldWithBalls::target)
        .def("detect", &WorldWithBalls::detect)
        .def("step_balls", &WorldWithBalls::stepBalls);
    module.def("clashes", listClashes, nb::arg(), nb::arg(), nb::arg(), nb::arg().none(),
               nb::arg());
    module.def("flaws", listFlaws);
}

}  // namespace kouten::python
