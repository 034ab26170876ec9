#pragma once

#include <memory>

#include "collision/src/broadphase/pair_search.h"

namespace kouten::detail::gpu {

class GpuGrid;

/// The processor's part of the work runs on at most so many threads.
std::unique_ptr<broad::PairSearch> makeGpuSearch(GpuGrid& device, int threads);

}  // namespace kouten::detail::gpu
