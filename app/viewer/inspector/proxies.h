#pragma once

#include <memory>
#include <optional>

#include <kouten/collision/primitives.h>

#include "app/stage/stage.h"

namespace kouten::app {

/// The proxies of a mesh that is scaled and rotated but not yet moved, so they outlast a drag.
struct Proxies {
    /// These take far longer, and are fitted only when asked for.
    struct Tight {
        Obb oriented_box;
        std::shared_ptr<const Mesh> hull;
        double hull_volume = 0;
    };

    std::shared_ptr<const Mesh> mesh;
    Mat3 linear{1};

    Sphere sphere;
    Aabb box;
    std::optional<Tight> tight;

    bool fits(const PlacedModel& model) const {
        return mesh == model.mesh && linear == model.placement.linear();
    }
};

Proxies fitProxies(const PlacedModel& model, bool with_tight);

}  // namespace kouten::app
