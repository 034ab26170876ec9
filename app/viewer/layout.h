#pragma once

#include <span>
#include <vector>

#include <kouten/collision/bounds.h>

#include "app/samples/marks.h"
#include "app/viewer/editable_scene.h"

namespace kouten::app {

/// Where things are in the viewer's scene. The camera, the axes and the ground all suit it.
struct Layout {
    /// Round what is shown, without the axes.
    Aabb bounds;

    /// The longest side of `bounds`; never 0.
    double size = 1;

    /// The world's origin if that is at hand, and otherwise a point by the lowest corner of
    /// `bounds`.
    Vec3 axes_origin{0};
    Vec3 axes_lengths{1};

    /// The points that framing keeps in the picture.
    std::vector<Vec3> outline;

    Vec3 center() const { return (bounds.min + bounds.max) / 2.0; }
};

/// Turns the Y axis into the up axis.
Mat3 uprightFor(UpAxis up);

/// Round some points, of which there is at least one.
Layout layOut(std::vector<Vec3> points);

/// Points round what is drawn of an item, where it stands now.
std::vector<Vec3> outlineOf(const EditableScene& scene, std::size_t index);

/// Lays out what is visible of a scene, with room for some further points.
Layout layOut(const EditableScene& scene, const Look& look,
              std::span<const Vec3> further_points = {});

}  // namespace kouten::app
