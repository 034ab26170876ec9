#pragma once

// The files that a scan can be saved as. Each is written from start to end, so a pipe will do.

#include <bit>

#include "app/cli/output/output_file.h"
#include "app/cli/scan/scanner.h"

namespace kouten::cli {

static_assert(std::endian::native == std::endian::little,
              "numbers are written as they lie in memory");

/// NumPy format 1.0: float32 depths, H by W, infinite where there is no return.
void writeNpy(const Scanner& scanner, OutputFile& output);

/// Near is light, far is dark, and no return is black.
void writeDepthPng(const Scanner& scanner, OutputFile& output);

/// Binary PLY: the returns alone, with double positions and float normals.
void writePly(const Scanner& scanner, OutputFile& output);

/// Binary PCD 0.7, organised: a point for each ray, NaN where there is no return.
void writePcd(const Scanner& scanner, OutputFile& output);

/// Whether float32, which most readers of PCD expect, would blur a scene far from the origin.
bool pcdNeedsDoubles(const Scene& scene);

}  // namespace kouten::cli
