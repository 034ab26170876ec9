#pragma once

#include "bench/benchmark.h"

namespace kouten::bench {

/// Finds the pairs among moving boxes, beside the faster of Bullet's and FCL's trees.
void runWorldSuite(const Benchmark& benchmark);

/// Times the three broad phases against each other, and the default on up to a million boxes.
void runBroadPhaseSuite(const Benchmark& benchmark);

}  // namespace kouten::bench
