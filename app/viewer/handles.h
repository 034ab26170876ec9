#pragma once

// The handles of the selected object and of the section, and the drags that work them.

#include <optional>

#include <kouten/core/placement.h>
#include <kouten/renderer/frame.h>

#include "app/viewer/editable_scene.h"
#include "app/viewer/layout.h"
#include "app/viewer/orbit_camera.h"

namespace kouten::app {

inline constexpr Rgba kSectionColor{1, 0.6, 0.36, 1};

struct Handle {
    /// The dot in the middle moves the object across the view.
    enum class Kind { Dot, Arrow, Arc, Section };

    Kind kind = Kind::Dot;
    int axis = 0;

    bool operator==(const Handle&) const = default;
};

/// A handle, and how it lies in the world.
struct Grip {
    Handle handle;
    Vec3 origin{0};

    /// The unit vector that it moves along, or turns about.
    Vec3 direction{0};
};

std::optional<Grip> gripAt(const EditableScene& scene, const Layout& layout,
                           const OrbitCamera& camera, const Vec2& pixel);

/// Adds the selected object's box, the section's rectangle, and their handles, with one lit.
void drawHandles(const EditableScene& scene, const Layout& layout, const OrbitCamera& camera,
                 std::optional<Handle> lit, Frame& frame);

/// Keeps a grip under the pointer.
class HandleDrag {
public:
    HandleDrag(const Grip& grip, const OrbitCamera& camera, const Vec2& pixel);

    const Grip& grip() const { return grip_; }

    /// The move, or the turn in whole degrees, since the drag began. Empty if the pointer has
    /// left the plane that it is followed on.
    std::optional<Placement> changeAt(const OrbitCamera& camera, const Vec2& pixel) const;

private:
    /// From the grip's origin.
    std::optional<Vec3> pointOnPlane(const OrbitCamera& camera, const Vec2& pixel) const;

    Grip grip_;
    Vec3 normal_;
    Vec3 start_{0};
};

}  // namespace kouten::app
