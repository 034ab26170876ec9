#pragma once

#include <memory>
#include <span>
#include <string_view>

#include "app/samples/sample.h"

namespace kouten::app {

struct SampleEntry {
    std::string_view name;

    /// One line that says what it shows.
    std::string_view explanation;

    std::unique_ptr<Sample> (*make)() = nullptr;
};

/// In the order in which they are listed.
std::span<const SampleEntry> allSamples();

/// Throws Error, with the names that there are, if none has this name.
const SampleEntry& findSample(std::string_view name);

}  // namespace kouten::app
