#pragma once

#include <cstddef>
#include <limits>
#include <memory>
#include <mutex>
#include <string>

#include <kouten/collision/broad_phase.h>

#include "gpu/src/grid_kernels.h"
#include "gpu/src/worker_thread.h"

namespace kouten::detail::gpu {

/// The device that makeGpuGrid makes. An OpenGL context is current on a thread, so with the kernels
/// on a thread of their own, no context of the caller's is ever switched, whatever made it.
class GpuGrid final : public GridDevice {
public:
    /// As for GridKernels.
    explicit GpuGrid(std::size_t max_buffer_bytes = std::numeric_limits<std::size_t>::max());
    ~GpuGrid() override;

    std::string name() const override { return name_; }

    std::size_t maxBoxes() const { return max_boxes_; }

    /// Keeps other searches off the kernels while it lasts.
    std::unique_lock<std::mutex> takeTurn() { return std::unique_lock(turn_); }

    /// Calls `work(kernels)` on their thread, and waits for it. The caller must have the turn.
    template <typename Work>
    void run(const Work& work) {
        thread_.run([&] { work(*kernels_); });
    }

private:
    std::unique_ptr<broad::PairSearch> makeSearch(int threads) override;

    std::mutex turn_;
    WorkerThread thread_;
    std::unique_ptr<GridKernels> kernels_;
    std::string name_;
    std::size_t max_boxes_ = 0;
};

}  // namespace kouten::detail::gpu
