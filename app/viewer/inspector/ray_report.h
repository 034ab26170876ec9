#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include <kouten/collision/inspection.h>

#include "app/viewer/editable_scene.h"

namespace kouten::app {

/// The face of the file that a hit lies on.
struct HitFace {
    std::uint32_t number = 0;

    /// Empty if they have no names.
    std::string part;
    std::string material;

    /// Its triangles and its border, in world space.
    std::shared_ptr<const Mesh> mesh;
    std::vector<std::array<Vec3, 2>> border;
};

/// A ray that was fired into the scene, and all that it met.
struct RayReport {
    RayQuery query;

    /// Nearest first, without those that are cut away or on a hidden piece.
    std::vector<Hit> hits;

    /// The distance of the last such hit that is no further than the first of those above.
    std::optional<double> passed_over;

    /// Of the nearest hit.
    HitFace face;
    detail::TraversalRecord traversal;
};

/// Throws Error for a ray that is not valid.
RayReport inspectRay(const EditableScene& scene, const RayQuery& query);

/// The number in the file of the face that a hit lies on.
std::uint32_t faceOf(const Stage& stage, const Hit& hit);

/// One line, such as "distance 2.5, normal (0 1 0), face 5, part lid, material oak". The object is
/// told of if there are several, and the part and the material if they have names.
std::string describe(const Stage& stage, const RayReport& report);

}  // namespace kouten::app
