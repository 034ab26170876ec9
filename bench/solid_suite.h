#pragma once

#include "bench/benchmark.h"

namespace kouten::bench {

/// What a model's solid costs, beside our own BVH and closest points. It has no peer.
void runSolidSuite(const Benchmark& benchmark);

}  // namespace kouten::bench
