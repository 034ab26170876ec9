#pragma once

#include "bench/benchmark.h"

namespace kouten::bench {

/// sweep.bunny: spheres swept along the bunny's chords, beside Bullet's convexSweepTest.
void runSweepCase(const Benchmark& benchmark);

/// The same for a capsule, five radii long and turned any way.
void runCapsuleSweepCase(const Benchmark& benchmark);

}  // namespace kouten::bench
