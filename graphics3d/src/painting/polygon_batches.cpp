#include "graphics3d/src/painting/polygon_batches.h"

#include <cstddef>
#include <utility>

namespace kouten::graphics3d {
namespace {

/// Few enough that one moving polygon costs little, and enough that a draw call does.
constexpr std::size_t kPolygonsPerRun = 2048;

}  // namespace

void PolygonBatches::add(int system, const Corners& corners, const Rgba& color,
                         const Appearance& appearance) {
    const auto& [ambient, diffuse, diffractive, specular, specular_angle, emissive, fill,
                 cull_front, cull_back, shift, sink] = appearance;
    const bool is_translucent = color.a < 1;
    std::vector<Run>& runs =
        runs_[{system,
               is_translucent,
               {ambient, diffuse, diffractive, specular, specular_angle, emissive, shift.vector.x,
                shift.vector.y, shift.vector.z, sink.vector.x, sink.vector.y, sink.vector.z},
               {fill, cull_front, cull_back, shift.in_view, sink.in_view}}];

    // Triangles are sorted by depth only within a mesh, so the translucent ones stay together.
    if (runs.empty() || (!is_translucent && runs.back().corners.size() == kPolygonsPerRun)) {
        runs.push_back({.batch = {.system = system, .appearance = appearance}});
    }
    runs.back().corners.push_back(corners);
    runs.back().colors.push_back(color);
}

std::vector<PolygonBatches::Batch> PolygonBatches::finish() {
    std::vector<Batch> batches;
    for (auto& [key, runs] : runs_) {
        const std::vector<Run>& last_runs = last_runs_[key];
        for (std::size_t index = 0; index < runs.size(); ++index) {
            Run& run = runs[index];
            const Run* const last = index < last_runs.size() ? &last_runs[index] : nullptr;
            run.batch.mesh = last != nullptr && last->corners == run.corners
                                 ? last->batch.mesh
                                 : std::make_shared<const Mesh>(joinFaces(run.corners));
            run.batch.face_colors = last != nullptr && last->colors == run.colors
                                        ? last->batch.face_colors
                                        : std::make_shared<const std::vector<Rgba>>(run.colors);
            batches.push_back(run.batch);
        }
    }
    last_runs_ = std::exchange(runs_, {});
    return batches;
}

}  // namespace kouten::graphics3d
