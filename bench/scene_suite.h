#pragma once

#include "bench/benchmark.h"

namespace kouten::bench {

void runSceneSuite(const Benchmark& benchmark);

}  // namespace kouten::bench
