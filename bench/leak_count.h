#pragma once

#include "bench/benchmark.h"

namespace kouten::bench {

/// Aims rays from inside a sphere at its corners and edges, and notes how many each library loses.
void countLeaks(const Benchmark& benchmark);

}  // namespace kouten::bench
