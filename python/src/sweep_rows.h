#pragma once

#include <cmath>
#include <span>

#include <kouten/collision/sweep.h>

#include "python/src/arrays.h"

namespace kouten::python {

inline SweepHit sweepMiss() {
    return {HUGE_VAL, HUGE_VAL, Vec3(NAN), Vec3(NAN), Vec3(NAN), kNoObject, kNoTriangle};
}

inline void writeSweeps(std::span<const SweepHit> hits, std::size_t begin, const Columns& columns) {
    fillColumn<std::uint8_t>(columns, "hit", begin, hits,
                             [](const SweepHit& hit) { return hit.object != kNoObject; });
    fillColumn<double>(columns, "fraction", begin, hits, &SweepHit::fraction);
    fillColumn<double>(columns, "distance", begin, hits, &SweepHit::distance);
    fillColumn<Vec3>(columns, "center", begin, hits, &SweepHit::center);
    fillColumn<Vec3>(columns, "point", begin, hits, &SweepHit::point);
    fillColumn<Vec3>(columns, "normal", begin, hits, &SweepHit::normal);
    fillColumn<std::uint32_t>(columns, "object", begin, hits, &SweepHit::object);
    fillColumn<std::uint32_t>(columns, "triangle", begin, hits, &SweepHit::triangle);
    fillColumn<std::uint8_t>(columns, "converged", begin, hits, &SweepHit::converged);
}

}  // namespace kouten::python
