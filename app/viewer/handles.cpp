#include "app/viewer/handles.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <numbers>
#include <vector>

#include <glm/trigonometric.hpp>

#include "app/samples/marks.h"
#include "app/viewer/display/section_cap.h"
#include "app/viewer/scenery.h"
#include "core/src/geometry/vectors.h"

namespace kouten::app {
namespace {

// As shares of the picture's height.
constexpr double kHandleLength = 0.12;
constexpr double kHandleReach = 0.011;

/// As shares of an arrow.
constexpr double kArcRadius = 0.72;
constexpr double kArrowStart = 0.3;

/// An arrow seen more end on than this sine, or an arc more edge on, cannot be followed.
constexpr double kLeastSlant = 0.17;

/// How far the section's rectangle reaches beyond the scene, as a share of that.
constexpr double kSectionMargin = 0.03;

/// A grip, and the points along which it can be taken.
struct HandleShape {
    Grip grip;
    std::vector<Vec3> points;
};

std::array<Vec3, 4> sectionRectangle(const Section& section, const Layout& layout) {
    const Mat3 axes = axesOf(section);
    const Vec3 half = (layout.bounds.max - layout.bounds.min) / 2.0;
    const auto reach = [&](const Vec3& axis) {
        return axis * (glm::dot(magnitudesOf(axis), half) + kSectionMargin * layout.size);
    };
    const Vec3 center = section.footOf(layout.center());
    const Vec3 u = reach(axes[0]);
    const Vec3 v = reach(axes[1]);
    return {center - u - v, center + u - v, center + u + v, center - u + v};
}

void addArrow(const Grip& grip, const OrbitCamera& camera, std::vector<HandleShape>& shapes) {
    const Vec3 sight = unitVector(camera.sightTo(grip.origin));
    if (glm::length(glm::cross(sight, grip.direction)) > kLeastSlant) {
        const Vec3 arrow =
            grip.direction * (kHandleLength * pictureHeightAt(camera.camera(), grip.origin));
        const double start = grip.handle.kind == Handle::Kind::Arrow ? kArrowStart : 0;
        shapes.push_back({grip, {grip.origin + arrow * start, grip.origin + arrow}});
    }
}

/// It spans the gap between the other two arrows.
void addArc(const Grip& grip, const OrbitCamera& camera, std::vector<HandleShape>& shapes) {
    const int axis = grip.handle.axis;
    if (!(std::abs(unitVector(camera.sightTo(grip.origin))[axis]) > kLeastSlant)) {
        return;
    }
    const double radius =
        kArcRadius * kHandleLength * pictureHeightAt(camera.camera(), grip.origin);
    HandleShape& arc = shapes.emplace_back(HandleShape{grip});
    for (int degrees = 15; degrees <= 75; degrees += 6) {
        Vec3& point = arc.points.emplace_back(grip.origin);
        point[(axis + 1) % 3] += radius * std::cos(glm::radians<double>(degrees));
        point[(axis + 2) % 3] += radius * std::sin(glm::radians<double>(degrees));
    }
}

/// The section's arrow stands in the middle of the nearest side that is in the picture.
Vec3 sectionGripOrigin(const Section& section, const Layout& layout, const OrbitCamera& camera) {
    const std::array<Vec3, 4> corners = sectionRectangle(section, layout);
    Vec3 origin = section.footOf(layout.center());
    double nearest = kInfinity;
    for (std::size_t i = 0; i < corners.size(); ++i) {
        const Vec3 middle = (corners[i] + corners[(i + 1) % corners.size()]) / 2.0;
        const double distance = glm::distance(middle, camera.camera().position);
        if (distance < nearest &&
            camera.area().contains(camera.pixelOf(middle).value_or(Vec2(-1)))) {
            nearest = distance;
            origin = middle;
        }
    }
    return origin;
}

std::vector<HandleShape> handleShapes(const EditableScene& scene, const Layout& layout,
                                      const OrbitCamera& camera) {
    std::vector<HandleShape> shapes;
    if (const std::optional<Section>& section = scene.section()) {
        addArrow(
            {{Handle::Kind::Section}, sectionGripOrigin(*section, layout, camera), section->normal},
            camera, shapes);
    }
    if (const std::optional<std::size_t> item = scene.movable()) {
        const Aabb bounds = scene.items()[*item].bounds();
        const Vec3 origin =
            scene.stage().models()[*item].placement.pointToWorld((bounds.min + bounds.max) / 2.0);
        for (int axis = 0; axis < 3; ++axis) {
            addArc({{Handle::Kind::Arc, axis}, origin, Mat3(1)[axis]}, camera, shapes);
        }
        for (int axis = 0; axis < 3; ++axis) {
            addArrow({{Handle::Kind::Arrow, axis}, origin, Mat3(1)[axis]}, camera, shapes);
        }
        shapes.push_back({{{Handle::Kind::Dot}, origin}, {origin, origin}});
    }
    return shapes;
}

double pixelsFrom(const HandleShape& shape, const OrbitCamera& camera, const Vec2& pixel) {
    double least = kInfinity;
    for (std::size_t i = 1; i < shape.points.size(); ++i) {
        const std::optional<Vec2> from = camera.pixelOf(shape.points[i - 1]);
        const std::optional<Vec2> to = camera.pixelOf(shape.points[i]);
        if (from && to) {
            const Vec2 along = *to - *from;
            const double share =
                along == Vec2(0) ? 0 : glm::dot(pixel - *from, along) / glm::dot(along, along);
            least =
                std::min(least, glm::distance(pixel, *from + std::clamp(share, 0.0, 1.0) * along));
        }
    }
    return least;
}

void drawHandle(const HandleShape& shape, bool is_lit, Frame& frame) {
    const auto& [handle, origin, direction] = shape.grip;
    const Rgba own = handle.kind == Handle::Kind::Section ? kSectionColor : axisColor(handle.axis);
    const Rgba color = glm::mix(own, Rgba(1), is_lit ? 0.5F : 0.0F);
    const float growth = is_lit ? 1.5F : 0;
    if (handle.kind == Handle::Kind::Dot) {
        frame.dots.push_back({origin, Rgba(0.07, 0.08, 0.11, 1), 0, 6 + growth, 1});
        frame.dots.push_back({origin, Rgba(1), 0, 4.5F + growth, 1});
    } else if (handle.kind == Handle::Kind::Arc) {
        for (std::size_t i = 1; i < shape.points.size(); ++i) {
            frame.lines.push_back(
                {shape.points[i - 1], shape.points[i], color, 2.5F + growth, 0, 1});
        }
    } else {
        frame.lines.push_back({origin, shape.points.back(), color, 3.5F + growth, 18, 1});
    }
    if (handle.kind == Handle::Kind::Section) {
        frame.dots.push_back({origin, color, 0, 5.5F + growth, 1});
    }
}

}  // namespace

std::optional<Grip> gripAt(const EditableScene& scene, const Layout& layout,
                           const OrbitCamera& camera, const Vec2& pixel) {
    std::optional<Grip> nearest;
    double reach = kHandleReach * camera.size().height;
    for (const HandleShape& shape : handleShapes(scene, layout, camera)) {
        if (const double distance = pixelsFrom(shape, camera, pixel); distance < reach) {
            reach = distance;
            nearest = shape.grip;
        }
    }
    return nearest;
}

void drawHandles(const EditableScene& scene, const Layout& layout, const OrbitCamera& camera,
                 std::optional<Handle> lit, Frame& frame) {
    if (const std::optional<Section>& section = scene.section()) {
        const std::array<Vec3, 4> corners = sectionRectangle(*section, layout);
        for (std::size_t i = 0; i < corners.size(); ++i) {
            frame.lines.push_back({corners[i], corners[(i + 1) % corners.size()],
                                   Rgba(Color(kSectionColor), 0.7), 1.3F, 0, 0.2F});
        }
    }
    if (const std::optional<std::size_t> item = scene.movable()) {
        drawOutline(scene.items()[*item].bounds(), {.color = {1, 1, 1, 0.4}}, frame,
                    scene.stage().models()[*item].placement);
    }
    for (const HandleShape& shape : handleShapes(scene, layout, camera)) {
        drawHandle(shape, shape.grip.handle == lit, frame);
    }
}

HandleDrag::HandleDrag(const Grip& grip, const OrbitCamera& camera, const Vec2& pixel)
    : grip_(grip), normal_(camera.camera().forward) {
    if (grip.handle.kind == Handle::Kind::Arc) {
        normal_ = grip.direction;
    } else if (grip.handle.kind != Handle::Kind::Dot) {
        const Vec3 sight = camera.sightTo(grip.origin);
        normal_ = sight - grip.direction * glm::dot(sight, grip.direction);
    }
    start_ = pointOnPlane(camera, pixel).value_or(Vec3(0));
}

std::optional<Placement> HandleDrag::changeAt(const OrbitCamera& camera, const Vec2& pixel) const {
    const std::optional<Vec3> point = pointOnPlane(camera, pixel);
    if (!point) {
        return std::nullopt;
    }
    const Vec3 move = *point - start_;
    if (grip_.handle.kind == Handle::Kind::Dot) {
        return Placement().moved(move);
    }
    if (grip_.handle.kind != Handle::Kind::Arc) {
        return Placement().moved(grip_.direction * glm::dot(move, grip_.direction));
    }
    const double angle =
        std::atan2(glm::dot(glm::cross(start_, *point), grip_.direction), glm::dot(start_, *point));
    const double whole = std::round(glm::degrees(angle)) / 180 * std::numbers::pi;
    return Placement().moved(-grip_.origin).rotated(grip_.direction, whole).moved(grip_.origin);
}

std::optional<Vec3> HandleDrag::pointOnPlane(const OrbitCamera& camera, const Vec2& pixel) const {
    const Ray ray = camera.rayThrough(pixel);
    const Vec3 to_grip = grip_.origin - ray.origin;
    const double distance = glm::dot(to_grip, normal_) / glm::dot(ray.direction, normal_);
    const Vec3 point = ray.direction * distance - to_grip;
    return distance > 0 && isValidPoint(point) ? std::optional(point) : std::nullopt;
}

}  // namespace kouten::app
