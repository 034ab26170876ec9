#include "app/samples/catalogue.h"

#include <array>
#include <string>

#include <kouten/core/error.h>

#include "app/samples/makers.h"

namespace kouten::app {

std::span<const SampleEntry> allSamples() {
    static constexpr std::array<SampleEntry, 9> kSamples{{
        {"bounce",
         "The classic point loses height until it sinks into its box; the swept ball never does.",
         bounce::make},
        {"disks",
         "Two disks collide when their centres are no farther apart than the sum of their radii.",
         disks::make},
        {"rectangles", "Two rectangles are apart if their shadows leave a gap on some axis.",
         rectangles::make},
        {"proxies",
         "A simple stand-in is cheap to test and never misses a collision, but it raises false "
         "alarms.",
         proxies::make},
        {"probes",
         "One ray finds the ground under a walker, and a ring of short ones keeps it out of the "
         "walls.",
         probes::make},
        {"broadphase",
         "Four ways to find the few boxes that overlap among thousands, without testing every "
         "pair.",
         broadphase::make},
        {"tunnelling",
         "A fast ball jumps over a thin wall between two tests, unless its path is swept.",
         tunnelling::make},
        {"filtering", "Two objects collide only if each one's group is in the other's mask.",
         filtering::make},
        {"walking", "A swept capsule climbs stairs, slides along a wall and follows a ramp.",
         walking::make},
    }};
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
