#pragma once

#include "bench/benchmark.h"

namespace kouten::bench {

/// Reads the big workload from OBJ, beside tinyobj::ObjReader, and from STL and PLY, beside assimp.
void runLoadSuite(const Benchmark& benchmark);

}  // namespace kouten::bench
