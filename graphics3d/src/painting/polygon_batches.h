#pragma once

#include <array>
#include <map>
#include <memory>
#include <tuple>
#include <vector>

#include <kouten/renderer/frame.h>

#include "graphics3d/src/face.h"

namespace kouten::graphics3d {

/// Joins the loose triangles and quadrangles of a renderer into few meshes. A mesh whose polygons
/// are as they were in the last frame stays the same object, so the graphics card keeps it.
class PolygonBatches {
public:
    struct Batch {
        int system = 0;
        Appearance appearance;
        std::shared_ptr<const Mesh> mesh;
        std::shared_ptr<const std::vector<Rgba>> face_colors;
    };

    /// Takes a valid surface, in the coordinates of its system.
    void add(int system, const Corners& corners, const Rgba& color, const Appearance& appearance);

    /// Of what was added since the last call.
    std::vector<Batch> finish();

private:
    /// The polygons of one mesh.
    struct Run {
        std::vector<Corners> corners;
        std::vector<Rgba> colors;
        Batch batch;
    };

    /// The system, whether they are translucent, and their appearance.
    using Key = std::tuple<int, bool, std::array<double, 12>, std::array<bool, 5>>;

    std::map<Key, std::vector<Run>> runs_;
    std::map<Key, std::vector<Run>> last_runs_;
};

}  // namespace kouten::graphics3d
