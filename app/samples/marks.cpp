#include "app/samples/marks.h"

#include <cmath>
#include <cstddef>
#include <numbers>

namespace kouten::app {

std::vector<Vec3> cornersOf(const Aabb& box) {
    std::vector<Vec3> corners(8);
    for (std::size_t corner = 0; corner < corners.size(); ++corner) {
        corners[corner] = {(corner & 1) != 0 ? box.max.x : box.min.x,
                           (corner & 2) != 0 ? box.max.y : box.min.y,
                           (corner & 4) != 0 ? box.max.z : box.min.z};
    }
    return corners;
}

void drawRing(const Vec3& center, const Vec3& normal, double radius, Line style, Frame& frame) {
    constexpr int kSegments = 48;
    const Vec3 other = std::abs(normal.y) < 0.5 ? Vec3(0, 1, 0) : Vec3(1, 0, 0);
    const Vec3 u = glm::normalize(glm::cross(normal, other)) * radius;
    const Vec3 v = glm::cross(normal, u);

    style.to = center + u;
    for (int i = 1; i <= kSegments; ++i) {
        const double angle = 2 * std::numbers::pi * i / kSegments;
        style.from = style.to;
        style.to = center + u * std::cos(angle) + v * std::sin(angle);
        frame.lines.push_back(style);
    }
}

void drawOutline(const Sphere& sphere, const Line& style, Frame& frame) {
    Line faint = style;
    faint.color.a *= 0.45F;
    for (const Vec3& axis : {Vec3(1, 0, 0), Vec3(0, 1, 0), Vec3(0, 0, 1)}) {
        drawRing(sphere.center, axis, sphere.radius, faint, frame);
    }

    // Lines of sight graze the sphere on a circle that lies toward the eye.
    const Vec3 to_eye = frame.camera.position - sphere.center;
    const double sine = sphere.radius / glm::length(to_eye);
    if (frame.camera.orthographic_height > 0) {
        drawRing(sphere.center, glm::normalize(frame.camera.forward), sphere.radius, style, frame);
    } else if (sine < 1) {
        drawRing(sphere.center + to_eye * (sine * sine), glm::normalize(to_eye),
                 sphere.radius * std::sqrt(1 - sine * sine), style, frame);
    }
}

void drawOutline(const Aabb& box, const Line& style, Frame& frame, const Placement& placement) {
    std::vector<Vec3> corners = cornersOf(box);
    for (Vec3& corner : corners) {
        corner = placement.pointToWorld(corner);
    }
    Line edge = style;
    for (std::size_t corner = 0; corner < corners.size(); ++corner) {
        for (const std::size_t axis_bit : {1U, 2U, 4U}) {
            if ((corner & axis_bit) == 0) {
                edge.from = corners[corner];
                edge.to = corners[corner | axis_bit];
                frame.lines.push_back(edge);
            }
        }
    }
}

void drawOutline(const Obb& box, const Line& style, Frame& frame) {
    drawOutline(Aabb{-box.half_extents, box.half_extents}, style, frame, {box.axes, box.center});
}

}  // namespace kouten::app
