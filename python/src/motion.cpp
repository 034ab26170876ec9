// Sweeps and balls.

#include <optional>

#include <kouten/collision.h>

#include "core/src/threads/parallel.h"
#include "python/src/arrays.h"
#include "python/src/batch.h"
#include "python/src/sweep_rows.h"

namespace kouten::python {
namespace {

constexpr std::size_t kSpheresPerBlock = 64;

void sweepAll(const Target& target, const InputArray<double>& start_array,
              const InputArray<double>& end_array, const InputArray<double>& radius_array,
              const Columns& columns, int threads) {
    const Rows<Vec3> starts(start_array);
    const Rows<Vec3> ends(end_array);
    const Rows<double> radii(radius_array);
    const auto sweep = [&](std::size_t row) {
        return sweepSphere(TargetView(target), {starts[row], radii[row]}, ends[row])
            .value_or(sweepMiss());
    };
    const auto sweep_chunk = [&](std::size_t first, std::size_t last) {
        forEachBlock(last - first, kSpheresPerBlock, threads,
                     [&](std::size_t begin, std::size_t end) {
                         std::vector<SweepHit> hits(end - begin);
                         for (std::size_t index = 0; index < hits.size(); ++index) {
                             hits[index] = sweep(first + begin + index);
                         }
                         writeSweeps(hits, first + begin, columns);
                     });
    };
    run({starts.size(), 16 * kSpheresPerBlock, sweep_chunk, sweep});
}

void stepEachAlone(const Target& target, std::span<Ball> balls, double seconds,
                   const BallOptions& options, int threads) {
    forEachBlock(balls.size(), kSpheresPerBlock, threads, [&](std::size_t begin, std::size_t end) {
        forEachRow(begin, end, [&](std::size_t row) {
            balls[row] = stepBall(target, balls[row], seconds, options).ball;
        });
    });
}

void bounceBalls(const Target& target, const InputArray<double>& position_array,
                 const InputArray<double>& velocity_array, const InputArray<double>& radius_array,
                 const Columns& columns, std::size_t steps, double seconds, const Triple& gravity,
                 double restitution, bool meet, int threads) {
    const Rows<Vec3> positions(position_array);
    const Rows<Vec3> velocities(velocity_array);
    const Rows<double> radii(radius_array);
    std::vector<Ball> balls(positions.size());
    for (std::size_t row = 0; row < balls.size(); ++row) {
        balls[row] = {positions[row], velocities[row], radii[row]};
    }

    const BallOptions options{toVec3(gravity), restitution};
    BallStepper stepper;

    // A step without balls refuses bad options, for which no row is to blame.
    stepper.step(target, {}, seconds, options);
    run({steps + 1, 1, [&](std::size_t first, std::size_t end) {
             for (std::size_t step = first; step < end; ++step) {
                 if (step > 0 && meet) {
                     stepper.step(target, balls, seconds, options);
                 } else if (step > 0) {
                     stepEachAlone(target, balls, seconds, options, threads);
                 }
                 fillColumn<Vec3>(columns, "position", step * balls.size(), balls, &Ball::position);
                 fillColumn<Vec3>(columns, "velocity", step * balls.size(), balls, &Ball::velocity);
             }
         }});
}

}  // namespace

void bindMotion(nb::module_& module) {
    module.def("sweep_spheres", sweepAll);
    module.def("bounce", bounceBalls);
}

}  // namespace kouten::python
