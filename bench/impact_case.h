#pragma once

#include "bench/benchmark.h"

namespace kouten::bench {

/// The time of impact of two bunnies, beside FCL's conservative advancement.
void runImpactCase(const Benchmark& benchmark);

}  // namespace kouten::bench
