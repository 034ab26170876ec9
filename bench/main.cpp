#include <cstdio>
#include <map>
#include <span>
#include <string_view>

#include <fmt/format.h>

#include <kouten/core/error.h>

#include "bench/benchmark.h"
#include "bench/frame_suite.h"
#include "bench/load_suite.h"
#include "bench/object_suite.h"
#include "bench/pair_suite.h"
#include "bench/point_suite.h"
#include "bench/ray_suite.h"
#include "bench/scene_suite.h"
#include "bench/solid_suite.h"
#include "bench/world_suite.h"

namespace {

using kouten::bench::Benchmark;

constexpr std::string_view kUsage = R"(Usage: kouten-bench SUITE [CASE...] [--quick] [--json]

Times Kouten and a peer in turns, on the same work, and checks that their answers agree.
A ratio above 1 means that Kouten is ahead. Naming the start of a case runs only such cases.

  rays      Ray casting and tree building, beside Embree
  load      Reading OBJ, STL and PLY, beside tinyobjloader and assimp
  pairs     Collision and distance between two models, beside FCL
  points    Closest points and signed distances, beside Embree
  scenes    Rays at 1,000 instances, and refitting, beside Embree
  solids    What finding a solid, an inside test and a depth cost; no peer
  world     The pairs among many moving boxes, beside Bullet and FCL
  methods   The broad phases beside each other, on all cores and the GPU, up to a million boxes
  growth    How ray casting and tree building grow from 1 to 10 million triangles
  objects   How the costs of a World grow from 1,000 to 1,000,000 objects; no peer
  frames    How long the viewer takes over a frame; no peer, and only with OpenGL
)";

int runSuite(std::span<char*> arguments) {
    const std::map<std::string_view, void (*)(const Benchmark&)> suites{
        {"rays", kouten::bench::runRaySuite},           {"load", kouten::bench::runLoadSuite},
        {"pairs", kouten::bench::runPairSuite},         {"growth", kouten::bench::runGrowthSuite},
        {"objects", kouten::bench::runObjectSuite},     {"world", kouten::bench::runWorldSuite},
        {"methods", kouten::bench::runBroadPhaseSuite}, {"solids", kouten::bench::runSolidSuite},
        {"points", kouten::bench::runPointSuite},       {"scenes", kouten::bench::runSceneSuite},
#ifdef KOUTEN_BENCH_OPENGL
        {"frames", kouten::bench::runFrameSuite},
#endif
    };

    kouten::bench::Settings settings;
    auto suite = suites.end();
    for (const std::string_view argument : arguments) {
        if (argument == "--help") {
            fmt::print("{}", kUsage);
            return 0;
        }
        if (argument == "--quick") {
            settings.quick = true;
        } else if (argument == "--json") {
            settings.json = true;
        } else if (suite != suites.end() && !argument.starts_with('-')) {
            settings.cases.emplace_back(argument);
        } else if (suite = suites.find(argument); suite == suites.end()) {
            break;
        }
    }
    if (suite == suites.end()) {
        fmt::print(stderr, "{}", kUsage);
        return 2;
    }

    suite->second(Benchmark(settings));
    return 0;
}

}  // namespace

int main(int argc, char** argv) {
    try {
        return runSuite({argv + 1, argv + argc});
    } catch (const std::exception& error) {
        std::fprintf(stderr, "kouten-bench: %s\n", error.what());
        return 1;
    }
}
