#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <string>
#include <vector>

#include <kouten/collision/inspection.h>
#include "app/stage/stage.h"
#include "app/viewer/setup.h"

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

    /// Nearest first.
    std::vector<Hit> hits;

    /// Of the nearest hit.
    HitFace face;
    detail::TraversalRecord traversal;
};

/// Throws Error for a ray that is not valid.
RayReport inspectRay(const Stage& stage, const RayQuery& query);

/// The number in the file of the face that a hit lies on.
std::uint32_t faceOf(const Stage& stage, const Hit& hit);

/// One line, such as "distance 2.5, normal (0 1 0), face 5, part lid, material oak". The object is
/// told of if there are several, and the part and the material if they have names.
std::string describe(const Stage& stage, const RayReport& report);

}  // namespace kouten::app
