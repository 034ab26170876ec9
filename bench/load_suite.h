#pragma once

#include "bench/benchmark.h"

namespace kouten::bench {

/// Reads the big workload from an OBJ file, beside tinyobj::ObjReader.
void runLoadSuite(const Benchmark& benchmark);

}  // namespace kouten::bench
