#pragma once

#include "bench/benchmark.h"

namespace kouten::bench {

/// Bunny against bunny in random poses, beside FCL.
void runPairSuite(const Benchmark& benchmark);

}  // namespace kouten::bench
