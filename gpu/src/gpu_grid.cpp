#include "gpu/src/gpu_grid.h"

#include <utility>

#include <kouten/gpu.h>

#include "gpu/src/gpu_search.h"

namespace kouten {
namespace detail::gpu {

GpuGrid::GpuGrid(std::size_t max_buffer_bytes) {
    thread_.run([&] {
        auto kernels = std::make_unique<GridKernels>(max_buffer_bytes);
        name_ = kernels->driverName();
        max_boxes_ = kernels->maxBoxes();
        kernels_ = std::move(kernels);
    });
}

GpuGrid::~GpuGrid() {
    thread_.run([this] { kernels_.reset(); });
}

std::unique_ptr<broad::PairSearch> GpuGrid::makeSearch(int threads) {
    return makeGpuSearch(*this, threads);
}

}  // namespace detail::gpu

std::shared_ptr<GridDevice> makeGpuGrid() {
    return std::make_shared<detail::gpu::GpuGrid>();
}

}  // namespace kouten
