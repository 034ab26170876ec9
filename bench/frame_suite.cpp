#include "bench/frame_suite.h"

#include <algorithm>
#include <utility>
#include <vector>

#include <fmt/format.h>

#include <kouten/renderer.h>

#include "app/viewer/viewer.h"
#include "bench/workloads.h"

namespace kouten::bench {
namespace {

constexpr PixelSize kFrameSize{1280, 800};

/// The median over some frames while the camera orbits. The light turns with it, so each has new
/// shadows. Reading a frame back makes sure that it is finished, and costs about what showing it
/// does without a graphics card.
double millisecondsAFrame(app::Viewer& viewer, Renderer& renderer, bool is_draft, int frames) {
    const auto draw_next = [&] {
        viewer.moveCamera().orbit({2, 0});
        Frame frame = viewer.frame();
        frame.is_draft = is_draft;
        renderer.draw(frame, kFrameSize);
        renderer.capture();
    };
    draw_next();

    std::vector<double> seconds(static_cast<std::size_t>(frames));
    std::ranges::generate(seconds, [&] { return secondsOf(draw_next); });
    return 1e3 * median(std::move(seconds));
}

void runFrameCase(const Benchmark& benchmark, const std::string& name, Workload (*make)()) {
    if (!benchmark.wants(name)) {
        return;
    }
    Workload workload = make();
    const app::PlacedModel model = app::makeModel(
        name,
        {.positions = std::move(workload.positions), .triangles = std::move(workload.triangles)});
    app::Viewer viewer(kFrameSize, {}, [&](const app::LoadWatcher& /*watcher*/) {
        return std::vector{app::Item{name, model.mesh, model.collider}};
    });
    viewer.finishWork();

    Renderer renderer;
    const int frames = benchmark.quick() ? 3 : 11;
    const double full = millisecondsAFrame(viewer, renderer, false, frames);
    const double draft = millisecondsAFrame(viewer, renderer, true, frames);
    benchmark.note(fmt::format(
        "{:<13} {:>7} triangles at {}x{}: {:.1f} ms a frame, {:.1f} ms a draft", name,
        model.mesh->triangles.size(), kFrameSize.width, kFrameSize.height, full, draft));
}

}  // namespace

void runFrameSuite(const Benchmark& benchmark) {
    runFrameCase(benchmark, "frames.bunny", bunny);
    runFrameCase(benchmark, "frames.big", big);
}

}  // namespace kouten::bench
