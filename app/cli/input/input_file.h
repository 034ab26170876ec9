#pragma once

#include <chrono>
#include <cstddef>
#include <cstdint>
#include <string>

#include "app/cli/console.h"
#include "core/src/files/descriptor.h"

namespace kouten::cli {

/// A file or a pipe that is read from start to end.
class InputFile {
public:
    /// "-" is standard input. Throws Error if it cannot be opened.
    InputFile(const Console& console, const std::string& path);

    /// What messages call it.
    const std::string& name() const { return name_; }

    /// Appends what is there, up to `limit` bytes, and waits only if nothing is. False at the end.
    bool read(std::string& bytes, std::size_t limit);

    /// Whether read() stops having to wait within this time.
    bool becomesReady(std::chrono::milliseconds time) const;

    /// How much has been read; 0 for a pipe.
    double fraction() const;

private:
    std::string name_;
    Descriptor file_;
    std::uint64_t size_ = 0;
    std::uint64_t position_ = 0;
};

}  // namespace kouten::cli
