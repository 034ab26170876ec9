#pragma once

#include "bench/benchmark.h"

namespace kouten::bench {

/// Finds the pairs among moving boxes, beside the faster of Bullet's and FCL's trees.
void runWorldSuite(const Benchmark& benchmark);

/// Times the broad phases against each other. The grid is also timed on up to a million boxes, on
/// all cores and on the GPU.
void runBroadPhaseSuite(const Benchmark& benchmark);

}  // namespace kouten::bench
