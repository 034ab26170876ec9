#include "app/viewer/layout.h"

#include <algorithm>
#include <cstddef>

#include "core/src/geometry/vectors.h"

namespace kouten::app {
namespace {

/// Beyond this many, models are outlined by their boxes, which frames them a little less tightly.
constexpr std::size_t kMostOutlinePoints = 2'000'000;

// As shares of the scene's size:
constexpr double kOriginReach = 0.3;    // How far outside the bounds the origin is still at hand.
constexpr double kCornerGap = 0.08;     // How far from the bounds the axes stand when it is not.
constexpr double kAxisOverhang = 0.11;  // How far the axes stick out.
constexpr double kShortestAxis = 0.48;

/// A bulky model's corners hide more of the axes, so they stick out further by these shares of its
/// shortest side.
constexpr Vec3 kBulkOverhang(0.26, 0.07, 0.26);

/// Positions that no triangle uses are left out, as they are not drawn.
void addOutline(const PlacedModel& model, std::vector<Vec3>& outline) {
    const Mesh& mesh = *model.mesh;
    if (outline.size() + mesh.positions.size() > kMostOutlinePoints) {
        for (const Vec3& corner : cornersOf(model.collider.bounds())) {
            outline.push_back(model.placement.pointToWorld(corner));
        }
        return;
    }

    std::vector<bool> is_added(mesh.positions.size());
    for (const TriangleIndices& triangle : mesh.triangles) {
        for (const std::uint32_t corner : triangle) {
            if (!is_added[corner]) {
                is_added[corner] = true;
                outline.push_back(model.placement.pointToWorld(mesh.positions[corner]));
            }
        }
    }
}

void placeAxes(Layout& layout, UpAxis up) {
    const Mat3 upright = uprightFor(up);
    const Aabb& bounds = layout.bounds;
    const double origin_gap = largestMagnitude(glm::clamp(Vec3(0), bounds.min, bounds.max));
    if (origin_gap > kOriginReach * layout.size) {
        layout.axes_origin = bounds.min - (1.0 - upright[1]) * (kCornerGap * layout.size);
    }
    const Vec3 sides = bounds.max - bounds.min;
    const Vec3 overhang = kAxisOverhang * layout.size + magnitudesOf(upright * kBulkOverhang) *
                                                            std::min({sides.x, sides.y, sides.z});
    layout.axes_lengths =
        glm::max(bounds.max - layout.axes_origin + overhang, kShortestAxis * layout.size);

    layout.outline.push_back(layout.axes_origin);
    for (int axis = 0; axis < 3; ++axis) {
        layout.outline.emplace_back(layout.axes_origin)[axis] += layout.axes_lengths[axis];
    }
}

}  // namespace

Mat3 uprightFor(UpAxis up) {
    return up == UpAxis::Y ? Mat3(1) : Mat3(Vec3(1, 0, 0), Vec3(0, 0, 1), Vec3(0, -1, 0));
}

Layout layOut(const EditableScene& scene, const Look& look, std::span<const Vec3> further_points) {
    Layout layout{.outline = {further_points.begin(), further_points.end()}};
    for (std::size_t item = 0; item < scene.items().size(); ++item) {
        if (scene.items()[item].is_visible) {
            addOutline(scene.stage().models()[item], layout.outline);
        }
    }
    if (layout.outline.empty()) {
        layout.outline = cornersOf({uprightFor(look.up)[1] - 1.0, Vec3(1)});
    }

    layout.bounds = {layout.outline.front(), layout.outline.front()};
    for (const Vec3& point : layout.outline) {
        layout.bounds = {glm::min(layout.bounds.min, point), glm::max(layout.bounds.max, point)};
    }
    const double longest_side = largestMagnitude(layout.bounds.max - layout.bounds.min);
    layout.size =
        longest_side > 0 ? longest_side : std::max(largestMagnitude(layout.center()), 1.0);
    if (look.axes) {
        placeAxes(layout, look.up);
    }
    return layout;
}

}  // namespace kouten::app
