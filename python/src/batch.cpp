#include "python/src/batch.h"

#include <algorithm>
#include <chrono>
#include <utility>

#include <fmt/format.h>

#include <kouten/core/error.h>

#include "core/src/geometry/point_check.h"
#include "python/src/gil.h"

namespace kouten::python {
namespace {

using Clock = std::chrono::steady_clock;

/// Taking the GIL from a busy thread takes 5 ms, so it is not done much more often than this.
constexpr std::chrono::milliseconds kChunkTime(100);

/// These bound the memory for copies of the input, and how wrong a guess at a chunk's time can be.
constexpr std::size_t kLargestChunk = 1 << 20;
constexpr std::size_t kChunkGrowth = 8;

void answerOrNameRow(const Batch& batch, std::size_t begin, std::size_t end) {
    try {
        batch.answer(begin, end);
    } catch (const Error&) {
        if (batch.check_row) {
            forEachRow(begin, end, batch.check_row);
        }
        throw;
    }
}

}  // namespace

void checkPoint(const Vec3& point) {
    checkValidPoint(point, "a point");
}

void forEachRow(std::size_t begin, std::size_t end, const std::function<void(std::size_t)>& work) {
    for (std::size_t row = begin; row < end; ++row) {
        try {
            work(row);
        } catch (const Error& error) {
            throw Error(fmt::format("row {}", row), error.what());
        }
    }
}

void run(const Batch& batch) {
    const WithoutGil released;
    Clock::time_point last_check = Clock::now();
    for (std::size_t begin = 0, chunk = batch.least_chunk; begin < batch.rows;) {
        const Clock::time_point start = Clock::now();
        const std::size_t end = std::min(begin + chunk, batch.rows);
        answerOrNameRow(batch, std::exchange(begin, end), end);

        // Chunks stay multiples of the least, which keeps a packet's rays together.
        const Clock::time_point now = Clock::now();
        const auto fitting = static_cast<std::size_t>(kChunkTime * chunk /
                                                      std::max(now - start, Clock::duration(1)));
        chunk = std::min({fitting, chunk * kChunkGrowth, kLargestChunk});
        chunk = std::max(chunk - chunk % batch.least_chunk, batch.least_chunk);
        if (now - last_check > kChunkTime / 2) {
            checkSignals();
            last_check = Clock::now();
        }
    }
}

}  // namespace kouten::python
