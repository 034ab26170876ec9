// Shapes that move and turn.

#include <cmath>
#include <vector>

#include <kouten/collision.h>

#include "core/src/threads/parallel.h"
#include "python/src/arrays.h"
#include "python/src/batch.h"
#include "python/src/gil.h"
#include "python/src/poses.h"
#include "python/src/shapes.h"
#include "python/src/sweep_rows.h"

namespace kouten::python {
namespace {

/// A motion for each row.
class MotionRows {
public:
    MotionRows(const InputArray<double>& from, const InputArray<double>& to)
        : from_(from), to_(to) {}

    std::size_t size() const { return from_.size(); }

    Motion operator[](std::size_t row) const {
        return {placementOf(from_[row]), placementOf(to_[row])};
    }

private:
    Rows<Mat4> from_;
    Rows<Mat4> to_;
};

/// For rows that are dear enough to be shared out one by one.
void answerRowByRow(std::size_t rows, int threads, const std::function<void(std::size_t)>& answer) {
    constexpr std::size_t kLeastRows = 16;

    run({rows, kLeastRows, [&](std::size_t first, std::size_t last) {
             forEachBlock(last - first, 1, threads, [&](std::size_t begin, std::size_t end) {
                 forEachRow(first + begin, first + end, answer);
             });
         }});
}

void writeImpact(TimeOfImpact impact, std::size_t row, const Columns& columns) {
    if (std::isinf(impact.gap)) {
        impact.point_a = impact.point_b = impact.normal = Vec3(NAN);
        impact.triangle_a = impact.triangle_b = kNoTriangle;
        impact.time = NAN;
    }
    const std::span<const TimeOfImpact> one(&impact, 1);
    fillColumn<std::uint8_t>(columns, "hit", row, one, &TimeOfImpact::hit);
    fillColumn<double>(columns, "time", row, one, &TimeOfImpact::time);
    fillColumn<double>(columns, "gap", row, one, &TimeOfImpact::gap);
    fillColumn<Vec3>(columns, "point_a", row, one, &TimeOfImpact::point_a);
    fillColumn<Vec3>(columns, "point_b", row, one, &TimeOfImpact::point_b);
    fillColumn<Vec3>(columns, "normal", row, one, &TimeOfImpact::normal);
    fillColumn<std::uint32_t>(columns, "triangle_a", row, one, &TimeOfImpact::triangle_a);
    fillColumn<std::uint32_t>(columns, "triangle_b", row, one, &TimeOfImpact::triangle_b);
    fillColumn<std::uint8_t>(columns, "starts_overlapping", row, one,
                             &TimeOfImpact::starts_overlapping);
    fillColumn<std::uint8_t>(columns, "converged", row, one, &TimeOfImpact::converged);
}

void findImpacts(const AnyShape& a, const AnyShape& b,
                 const std::array<InputArray<double>, 4>& poses, const Columns& columns,
                 double min_gap, double max_gap, int threads) {
    const MotionRows of_a(poses[0], poses[1]);
    const MotionRows of_b(poses[2], poses[3]);
    answerRowByRow(of_a.size(), threads, [&](std::size_t row) {
        writeImpact(getTimeOfImpact(a.shape, of_a[row], b.shape, of_b[row], {min_gap, max_gap}),
                    row, columns);
    });
}

Path pathOf(const InputArray<double>& array) {
    const Rows<std::array<double, 8>> rows(array);
    std::vector<Waypoint> waypoints;
    forEachRow(0, rows.size(), [&](std::size_t row) {
        const auto [time, x, y, z, qx, qy, qz, qw] = rows[row];
        waypoints.push_back({time, Placement::fromQuaternion({qw, qx, qy, qz}, {x, y, z})});
    });
    return Path(std::move(waypoints));
}

void findFirstContact(const AnyShape& a, const InputArray<double>& path_a, const AnyShape& b,
                      const InputArray<double>& path_b, const Columns& columns, double min_gap,
                      double max_gap) {
    const WithoutGil released;
    writeImpact(
        getFirstContact(a.shape, pathOf(path_a), b.shape, pathOf(path_b), {min_gap, max_gap}), 0,
        columns);
}

void sweepShapes(const Target& target, const AnyShape& shape, const InputArray<double>& from,
                 const InputArray<double>& to, const Columns& columns, int threads) {
    const MotionRows motions(from, to);
    answerRowByRow(motions.size(), threads, [&](std::size_t row) {
        const SweepHit hit = sweepShape(target, shape.shape, motions[row]).value_or(sweepMiss());
        writeSweeps({&hit, 1}, row, columns);
    });
}

void moveCharacters(const Target& target, const AnyShape& shape,
                    const InputArray<double>& position_array, const InputArray<double>& move_array,
                    const Columns& columns, const Triple& up, double step_height, double max_slope,
                    int threads) {
    const Rows<Vec3> positions(position_array);
    const Rows<Vec3> moves(move_array);
    const auto& own = std::get<Capsule>(shape.shape);
    answerRowByRow(positions.size(), threads, [&](std::size_t row) {
        const Capsule start{own.from + positions[row], own.to + positions[row], own.radius};
        const std::array moved{
            moveAndSlide(target, start, moves[row], {toVec3(up), step_height, max_slope})};
        const std::array ground{moved[0].ground.value_or(sweepMiss())};
        fillColumn<Vec3>(columns, "position", row, moved,
                         [&](const CharacterMove& move) { return move.capsule.from - own.from; });
        fillColumn<std::uint8_t>(columns, "on_ground", row, moved,
                                 [](const CharacterMove& move) { return move.ground.has_value(); });
        fillColumn<std::uint8_t>(columns, "hit_ceiling", row, moved, &CharacterMove::hit_ceiling);
        writeSweeps(ground, row, columns);
    });
}

}  // namespace

void bindImpact(nb::module_& module) {
    module.def("time_of_impact", findImpacts);
    module.def("first_contact", findFirstContact);
    module.def("sweep_shapes", sweepShapes);
    module.def("move_and_slide", moveCharacters);
}

}  // namespace kouten::python
