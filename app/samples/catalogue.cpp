#include "app/samples/catalogue.h"

#include <array>
#include <string>

#include <kouten/core/error.h>

namespace kouten::app {

std::span<const SampleEntry> allSamples() {
    static constexpr std::array<SampleEntry, 0> kSamples{};
    return kSamples;
}

const SampleEntry& findSample(std::string_view name) {
    std::string names;
    for (const SampleEntry& entry : allSamples()) {
        if (entry.name == name) {
            return entry;
        }
        names += (names.empty() ? "" : ", ") + std::string(entry.name);
    }
    throw Error("there is no sample named \"" + std::string(name) + "\"; there are " + names);
}

}  // namespace kouten::app
