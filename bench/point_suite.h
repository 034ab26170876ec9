#pragma once

#include "bench/benchmark.h"

namespace kouten::bench {

void runPointSuite(const Benchmark& benchmark);

}  // namespace kouten::bench
