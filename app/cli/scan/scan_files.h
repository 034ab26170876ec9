#pragma once

// The files that a scan can be saved as. Each function commits the output.

#include "app/cli/output/output_file.h"
#include "app/cli/scan/scanner.h"

namespace kouten::cli {

/// NumPy format 1.0: float32 depths, H by W, infinite where there is no return.
void writeNpy(const Scanner& scanner, OutputFile& output);

/// Near is light, far is dark, and no return is black.
void writeDepthPng(const Scanner& scanner, OutputFile& output);

/// Binary PLY: the returns alone.
void writePly(const Scanner& scanner, OutputFile& output);

/// Binary PCD 0.7, organised: a point for each ray, NaN where there is no return.
void writePcd(const Scanner& scanner, OutputFile& output);

}  // namespace kouten::cli
