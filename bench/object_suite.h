#pragma once

#include "bench/benchmark.h"

namespace kouten::bench {

/// How a World's costs grow with its objects, on one thread. It has no peer.
void runObjectSuite(const Benchmark& benchmark);

}  // namespace kouten::bench
