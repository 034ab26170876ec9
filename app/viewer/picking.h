#pragma once

#include <cstddef>
#include <optional>

#include "app/viewer/editable_scene.h"
#include "app/viewer/orbit_camera.h"

namespace kouten::app {

/// What is seen at a pixel: a surface, the cap of a section, or a point of a cloud.
struct Pick {
    std::size_t item = 0;
    Vec3 point{0};

    /// Toward the eye. A cloud has neither of these.
    Vec3 normal{0};
    std::optional<Piece> part = {};
};

/// Each looks through one item, if that is given. The first also looks through clouds.
std::optional<Pick> pickSurface(const EditableScene& scene, const Ray& ray,
                                std::optional<std::size_t> ignored = {});
std::optional<Pick> pickAt(const EditableScene& scene, const OrbitCamera& camera, const Vec2& pixel,
                           std::optional<std::size_t> ignored = {});

}  // namespace kouten::app
