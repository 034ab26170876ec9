#pragma once

#include "bench/benchmark.h"

namespace kouten::bench {

/// Times the viewer's frames of the bunny and of the big workload, off screen. It has no peer.
void runFrameSuite(const Benchmark& benchmark);

}  // namespace kouten::bench
