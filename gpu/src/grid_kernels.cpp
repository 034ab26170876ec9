#include "gpu/src/grid_kernels.h"

#include <algorithm>
#include <array>
#include <bit>
#include <utility>

#include <fmt/format.h>
#include <grid_shaders.h>

#include <kouten/core/error.h>

namespace kouten::detail::gpu {
namespace {

constexpr GlVersion kComputeVersion{4, 3};
constexpr std::size_t kGroupSize = 64;

/// As `Counters` in shaders/grid.glsl. A driver may round a block's size up to 16 bytes, and a
/// shorter buffer is undefined.
struct alignas(16) Counters {
    std::uint32_t pair_count;
    std::uint32_t paused_count;
    std::uint32_t steps_of_paused;
    std::array<std::uint32_t, 2> occupied_levels;
};

/// Of `Cursor` in shaders/grid_search.comp. As no buffer has more for each box than the boxes' own,
/// a scene whose boxes fit the driver's limit fits it altogether.
constexpr std::size_t kCursorBytes = 32;
static_assert(sizeof(FloatBox) == kCursorBytes);

/// Some drivers allow larger buffers than a shader's int can count the bytes of.
constexpr std::size_t kMaxAddressedBytes = 0x7fff'ffff;

/// The pair buffer starts with room for so many pairs for each box of a batch.
constexpr std::size_t kFirstPairsPerBox = 2;

/// It stops growing here, where one more round costs little beside the transfer.
constexpr std::size_t kMaxPairBytes = std::size_t{64} << 20;

std::string shaderConstants() {
    return fmt::format(
        "#define kGroupSize {}\n"
        "const uint kMaxSteps = {}u;\n"
        "const uint kUncertainBit = {}u;\n"
        "const int kFinestExponent = {};\n"
        "const float kRelativeMargin = {:e};\n"
        "const float kAbsoluteMargin = {:e};\n",
        kGroupSize, GridKernels::kMaxSteps, GridKernels::kUncertainBit, FloatFrame::kFinestExponent,
        FloatFrame::kRelativeMargin, FloatFrame::kAbsoluteMargin);
}

std::size_t maxStorageBytes(const Gl& gl) {
    GLint64 bytes = 0;
    gl.GetInteger64v(GL_MAX_SHADER_STORAGE_BLOCK_SIZE, &bytes);
    return std::min(static_cast<std::size_t>(bytes), kMaxAddressedBytes);
}

}  // namespace

GridKernels::GridKernels(std::size_t max_buffer_bytes)
    : context_(makeOffscreenContext(kComputeVersion)),
      gl_(loadGl(*context_)),
      insert_(gl_, {shaderConstants(), shaders::kGridGlsl, shaders::kGridInsertComp}),
      search_(gl_, {shaderConstants(), shaders::kGridGlsl, shaders::kGridSearchComp}),
      max_buffer_bytes_(std::min(max_buffer_bytes, maxStorageBytes(gl_))) {
    reserve(counters_, sizeof(Counters));
}

std::string GridKernels::driverName() const {
    return reinterpret_cast<const char*>(gl_.GetString(GL_RENDERER));
}

std::span<FloatBox> GridKernels::mapBoxes(std::size_t count) {
    box_count_ = count;
    bucket_count_ = std::bit_ceil(2 * count);

    const std::size_t batch = std::min(count, kBatchSize);
    reserve(boxes_, count * sizeof(FloatBox));
    reserve(heads_, bucket_count_ * sizeof(std::uint32_t));
    reserve(links_, count * sizeof(std::uint32_t));
    reserve(pairs_, kFirstPairsPerBox * batch * sizeof(KeyPair));
    reserve(even_cursors_, batch * kCursorBytes);
    reserve(odd_cursors_, batch * kCursorBytes);

    // Fresh storage each time, which also ends a mapping that an exception left behind.
    upload_.bytes = 0;
    reserve(upload_, count * sizeof(FloatBox));
    void* mapped =
        gl_.MapBufferRange(GL_COPY_WRITE_BUFFER, 0, static_cast<GLsizeiptr>(upload_.bytes),
                           GL_MAP_WRITE_BIT | GL_MAP_INVALIDATE_BUFFER_BIT);
    checkGl(gl_);
    return {static_cast<FloatBox*>(mapped), count};
}

void GridKernels::buildGrid() {
    gl_.BindBuffer(GL_COPY_WRITE_BUFFER, upload_.name);
    if (gl_.UnmapBuffer(GL_COPY_WRITE_BUFFER) == GL_FALSE) {
        throw Error("the graphics driver lost the boxes on their way to the card");
    }
    copy(upload_, boxes_, box_count_ * sizeof(FloatBox));
    fill(heads_, bucket_count_ * sizeof(std::uint32_t), ~0U);
    fill(counters_, sizeof(Counters), 0);

    insert_.use();
    for (std::size_t first = 0; first < box_count_; first += kBatchSize) {
        dispatch(insert_, first, std::min(kBatchSize, box_count_ - first));
    }
    checkGl(gl_);
}

GridKernels::Round GridKernels::startBatch(std::size_t first_box, broad::PairList& candidates) {
    search_.use();
    search_.set("is_first_round", 1);
    return runRound(first_box, std::min(kBatchSize, box_count_ - first_box), candidates);
}

GridKernels::Round GridKernels::resumeBatch(const Round& last, broad::PairList& candidates) {
    std::swap(resumed_, paused_);
    search_.set("is_first_round", 0);
    return runRound(0, last.paused, candidates);
}

GridKernels::Round GridKernels::runRound(std::size_t first_box, std::size_t invocations,
                                         broad::PairList& candidates) {
    const std::size_t capacity = pairs_.bytes / sizeof(KeyPair);
    search_.set("pair_capacity", static_cast<int>(capacity));
    fill(counters_, offsetof(Counters, occupied_levels), 0);
    dispatch(search_, first_box, invocations);

    Counters counters{};
    download(counters_, sizeof(counters), &counters);
    if (const std::size_t found = std::min<std::size_t>(counters.pair_count, capacity); found > 0) {
        candidates.resize(candidates.size() + found);
        download(pairs_, found * sizeof(KeyPair), &candidates[candidates.size() - found]);
    }
    if (counters.pair_count > capacity) {
        reserve(pairs_, std::min({4 * pairs_.bytes, kMaxPairBytes, max_buffer_bytes_}));
    }
    return {counters.paused_count, counters.steps_of_paused};
}

void GridKernels::dispatch(const Program& program, std::size_t first_box, std::size_t invocations) {
    // In the order of the shaders' bindings.
    GLuint binding = 0;
    for (const Buffer* buffer :
         {&boxes_, &heads_, &links_, &counters_, &pairs_, resumed_, paused_}) {
        gl_.BindBufferBase(GL_SHADER_STORAGE_BUFFER, binding++, buffer->name);
    }
    program.set("first_box", static_cast<int>(first_box));
    program.set("invocations", static_cast<int>(invocations));
    program.set("bucket_mask", static_cast<int>(bucket_count_ - 1));

    gl_.DispatchCompute(static_cast<GLuint>((invocations + kGroupSize - 1) / kGroupSize), 1, 1);
    gl_.MemoryBarrier(GL_SHADER_STORAGE_BARRIER_BIT | GL_BUFFER_UPDATE_BARRIER_BIT);
}

/// Leaves a buffer that grew bound to GL_COPY_WRITE_BUFFER.
void GridKernels::reserve(Buffer& buffer, std::size_t bytes) {
    if (buffer.bytes < bytes) {
        buffer.bytes = 0;
        gl_.BindBuffer(GL_COPY_WRITE_BUFFER, buffer.name);
        gl_.BufferData(GL_COPY_WRITE_BUFFER, static_cast<GLsizeiptr>(bytes), nullptr, buffer.usage);
        checkGl(gl_);
        buffer.bytes = bytes;
    }
}

void GridKernels::fill(const Buffer& buffer, std::size_t bytes, std::uint32_t value) {
    gl_.BindBuffer(GL_COPY_WRITE_BUFFER, buffer.name);
    gl_.ClearBufferSubData(GL_COPY_WRITE_BUFFER, GL_R32UI, 0, static_cast<GLsizeiptr>(bytes),
                           GL_RED_INTEGER, GL_UNSIGNED_INT, &value);
}

void GridKernels::copy(const Buffer& from, const Buffer& to, std::size_t bytes) {
    gl_.BindBuffer(GL_COPY_READ_BUFFER, from.name);
    gl_.BindBuffer(GL_COPY_WRITE_BUFFER, to.name);
    gl_.CopyBufferSubData(GL_COPY_READ_BUFFER, GL_COPY_WRITE_BUFFER, 0, 0,
                          static_cast<GLsizeiptr>(bytes));
}

void GridKernels::download(const Buffer& from, std::size_t bytes, void* to) {
    reserve(download_, bytes);
    copy(from, download_, bytes);
    gl_.GetBufferSubData(GL_COPY_WRITE_BUFFER, 0, static_cast<GLsizeiptr>(bytes), to);
    checkGl(gl_);
}

}  // namespace kouten::detail::gpu
