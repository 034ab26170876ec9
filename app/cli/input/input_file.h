#pragma once

#include <chrono>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "app/cli/console.h"
#include "core/src/files/descriptor.h"

namespace kouten::cli {

/// A file or a pipe that is read from start to end. A failure throws Error.
class InputFile {
public:
    /// About a thousand rays, whose text, hits and results together stay in one core's cache.
    static constexpr std::size_t kChunkSize = std::size_t{1} << 16;

    /// "-" is standard input. No read takes more than `chunk_size` bytes.
    InputFile(const Console& console, const std::string& path, std::size_t chunk_size = kChunkSize);

    /// What messages call it.
    const std::string& name() const { return name_; }

    /// The bytes that are read, and not yet consumed.
    std::string_view buffered() const { return std::string_view(buffer_).substr(start_); }

    void consume(std::size_t size) { start_ += size; }

    /// Buffers what is there, and waits only if nothing is. False at the end.
    bool readMore();

    /// Reads until `size` bytes are buffered. False if the end comes first.
    bool fill(std::size_t size);

    /// Some bytes further ahead, until the next call; fewer at the end. Only a pipe has to hold
    /// those before them.
    std::string_view peek(std::uint64_t offset, std::size_t size);

    /// Whether readMore() stops having to wait within this time.
    bool becomesReady(std::chrono::milliseconds time) const;

    /// The bytes not yet consumed. Unknown for a pipe.
    std::optional<std::uint64_t> sizeLeft() const;

private:
    std::string name_;
    Descriptor file_;
    std::size_t chunk_size_;
    std::optional<std::uint64_t> size_;
    std::string buffer_;
    std::size_t start_ = 0;
    std::string peeked_;
    bool has_ended_ = false;
};

}  // namespace kouten::cli
