#pragma once

#include <chrono>
#include <cstddef>
#include <string>
#include <string_view>

#include "app/cli/console.h"
#include "core/src/files/descriptor.h"
#include "models/src/readers/byte_stream.h"

namespace kouten::cli {

/// A file or a pipe that is read from start to end. A failure throws Error.
class InputFile : public readers::ByteStream {
public:
    /// About a thousand rays, whose text, hits and results together stay in one core's cache.
    static constexpr std::size_t kChunkSize = std::size_t{1} << 16;

    /// "-" is standard input. No read takes more than `chunk_size` bytes.
    InputFile(const Console& console, const std::string& path, std::size_t chunk_size = kChunkSize);

    /// What messages call it.
    const std::string& name() const { return name_; }

    /// The bytes that are read, and not yet skipped.
    std::string_view buffered() { return peek(0); }

    /// Buffers what is there, and waits only if nothing is. False at the end.
    bool readMore();

    /// Some bytes further ahead, until the next call; fewer at the end. Only a pipe has to hold
    /// those before them.
    std::string_view peekAt(std::size_t offset, std::size_t size);

    /// Whether readMore() stops having to wait within this time.
    bool becomesReady(std::chrono::milliseconds time) const;

private:
    InputFile(const std::string& name, Descriptor file, std::size_t chunk_size);

    bool read(std::string& bytes, std::size_t limit);

    std::string name_;
    Descriptor file_;
    std::string peeked_;
};

}  // namespace kouten::cli
