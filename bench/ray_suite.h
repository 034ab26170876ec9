#pragma once

#include "bench/benchmark.h"

namespace kouten::bench {

void runRaySuite(const Benchmark& benchmark);

/// The batch and build cases of the ray suite, on the bunny cut into 1, 3 and 10 million triangles.
void runGrowthSuite(const Benchmark& benchmark);

}  // namespace kouten::bench
