#include "app/viewer/layout.h"

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <utility>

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

/// A moving item is outlined at so many times along its path.
constexpr int kPathSamples = 64;

/// Positions that no visible triangle uses are left out, as they are not drawn.
void addOutline(const Item& item, const Placement& placement, std::vector<Vec3>& outline) {
    const Mesh& mesh = *item.mesh;
    if (item.isCloud() || outline.size() + mesh.positions.size() > kMostOutlinePoints) {
        for (const Vec3& corner : cornersOf(item.bounds())) {
            outline.push_back(placement.pointToWorld(corner));
        }
        return;
    }

    std::vector<bool> is_added(mesh.positions.size());
    for (std::size_t triangle = 0; triangle < mesh.triangles.size(); ++triangle) {
        if (item.hides(triangle)) {
            continue;
        }
        for (const std::uint32_t corner : mesh.triangles[triangle]) {
            if (!is_added[corner]) {
                is_added[corner] = true;
                outline.push_back(placement.pointToWorld(mesh.positions[corner]));
            }
        }
    }
}

void addPathOutline(const Item& item, std::vector<Vec3>& outline) {
    const std::span<const Waypoint> waypoints = item.motion->waypoints();
    for (int i = 0; i <= kPathSamples && !waypoints.empty(); ++i) {
        const double time =
            std::lerp(waypoints.front().time, waypoints.back().time, 1.0 * i / kPathSamples);
        const Placement placement = item.poseAt(time).placement();
        for (const Vec3& corner : cornersOf(item.bounds())) {
            outline.push_back(placement.pointToWorld(corner));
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

Layout layOut(std::vector<Vec3> points) {
    Layout layout{.outline = std::move(points)};
    layout.bounds = {layout.outline.front(), layout.outline.front()};
    for (const Vec3& point : layout.outline) {
        layout.bounds = {glm::min(layout.bounds.min, point), glm::max(layout.bounds.max, point)};
    }
    const double longest_side = largestMagnitude(layout.bounds.max - layout.bounds.min);
    layout.size =
        longest_side > 0 ? longest_side : std::max(largestMagnitude(layout.center()), 1.0);
    return layout;
}

std::vector<Vec3> outlineOf(const EditableScene& scene, std::size_t index) {
    std::vector<Vec3> outline;
    addOutline(scene.items()[index], scene.stage().models()[index].placement, outline);
    return outline;
}

Layout layOut(const EditableScene& scene, const Look& look, std::span<const Vec3> further_points) {
    std::vector<Vec3> outline(further_points.begin(), further_points.end());
    for (std::size_t index = 0; index < scene.items().size(); ++index) {
        const Item& item = scene.items()[index];
        if (item.isDrawn() && item.motion) {
            addPathOutline(item, outline);
        } else if (item.isDrawn()) {
            addOutline(item, scene.stage().models()[index].placement, outline);
        }
    }
    if (outline.empty()) {
        outline = cornersOf({uprightFor(look.up)[1] - 1.0, Vec3(1)});
    }

    Layout layout = layOut(std::move(outline));
    if (look.axes) {
        placeAxes(layout, look.up);
    }
    return layout;
}

}  // namespace kouten::app
