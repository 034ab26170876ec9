#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>
#include <string>

#include "collision/src/broadphase/pair_list.h"
#include "gpu/src/float_boxes.h"
#include "renderer/src/gl.h"

namespace kouten::detail::gpu {

/// The grid's compute shaders, with their context and buffers. Only the thread that made it may use
/// or destroy it. Each call throws Error if the driver fails.
class GridKernels {
public:
    /// Set in `b` of a pair whose boxes overlap by too little for float to be sure.
    static constexpr std::uint32_t kUncertainBit = 0x8000'0000;

    /// The most boxes that search together. It keeps a dispatch short enough for a desktop's
    /// watchdog, and far below the 65,535 work groups that every driver allows.
    static constexpr std::size_t kBatchSize = 1 << 18;

    /// The most cells and boxes that a box visits in a round. Mesa's software driver cuts loops
    /// short after 65,535 turns.
    static constexpr std::size_t kMaxSteps = 1024;

    struct Round {
        /// How many boxes have not finished their search, and how many steps they took.
        std::size_t paused = 0;
        std::size_t steps_of_paused = 0;
    };

    /// No buffer will be larger than this, nor than the driver allows.
    explicit GridKernels(std::size_t max_buffer_bytes);

    std::string driverName() const;

    std::size_t maxBoxes() const { return max_buffer_bytes_ / sizeof(FloatBox); }

    /// Room for from 1 to maxBoxes() boxes, which any thread may fill until `buildGrid`.
    std::span<FloatBox> mapBoxes(std::size_t count);
    void buildGrid();

    /// A round of the search from a batch of boxes: the one from `first_box` on, or what is left of
    /// it. Each appends pairs of indices that may meet, and whose filters admit each other.
    Round startBatch(std::size_t first_box, broad::PairList& candidates);
    Round resumeBatch(const Round& last, broad::PairList& candidates);

private:
    /// A buffer that grows, and loses its contents when it does.
    struct Buffer {
        GlBuffer name;
        GLenum usage = GL_DYNAMIC_COPY;
        std::size_t bytes = 0;
    };

    void reserve(Buffer& buffer, std::size_t bytes);
    void fill(const Buffer& buffer, std::size_t bytes, std::uint32_t value);
    void copy(const Buffer& from, const Buffer& to, std::size_t bytes);
    void download(const Buffer& from, std::size_t bytes, void* to);

    void dispatch(const Program& program, std::size_t first_box, std::size_t invocations);
    Round runRound(std::size_t first_box, std::size_t invocations, broad::PairList& candidates);

    std::unique_ptr<Context> context_;
    Gl gl_;
    Program insert_;
    Program search_;
    std::size_t max_buffer_bytes_;

    /// The processor touches only these two, so that drivers keep the others on the card.
    Buffer upload_{GlBuffer(gl_), GL_STREAM_DRAW};
    Buffer download_{GlBuffer(gl_), GL_STREAM_READ};

    Buffer boxes_{GlBuffer(gl_)};
    Buffer heads_{GlBuffer(gl_)};
    Buffer links_{GlBuffer(gl_)};
    Buffer counters_{GlBuffer(gl_)};
    Buffer pairs_{GlBuffer(gl_)};

    /// Each round reads the cursors that the last one wrote, so the two trade places.
    Buffer even_cursors_{GlBuffer(gl_)};
    Buffer odd_cursors_{GlBuffer(gl_)};
    Buffer* resumed_ = &even_cursors_;
    Buffer* paused_ = &odd_cursors_;

    std::size_t box_count_ = 0;
    std::size_t bucket_count_ = 0;
};

}  // namespace kouten::detail::gpu
