#include "app/viewer/pick.h"

#include <cmath>

#include <fmt/core.h>

#include <kouten/collision/ray_queries.h>

#include "app/viewer/scenery.h"

namespace kouten::app {
namespace {

constexpr Rgba kRayColor(1, 0.76, 0.2, 1);
constexpr Rgba kNormalColor(0.2, 0.9, 0.95, 1);
constexpr Rgba kMissColor(0.75, 0.78, 0.85, 0.8);
constexpr Rgba kOutlineColor(0.07, 0.08, 0.11, 1);

/// How plainly a pick shows through the model.
constexpr float kPickShowThrough = 0.25F;

// As shares of the picture's height, so that they keep their size at any zoom.
constexpr double kNormalLength = 0.16;
constexpr double kRingRadius = 0.026;

/// To three decimals, and never -0.
double tidy(double component) {
    return std::round(component * 1000) / 1000 + 0.0;
}

void drawDot(const Vec3& center, const Rgba& color, Frame& frame) {
    frame.discs.push_back({center, kOutlineColor, 0, 6, 1});
    frame.discs.push_back({center, color, 0, 4.25F, 1});
}

}  // namespace

Pick firePick(const Stage& stage, const Ray& ray) {
    // Zooming out of a vast model can take the eye beyond where rays may start.
    return {ray,
            isValidPoint(ray.origin) ? getModelIntersection(stage.scene(), ray) : std::nullopt};
}

std::string describePick(const Stage& stage, const Pick& pick) {
    if (!pick.hit) {
        return "miss";
    }
    const Hit& hit = *pick.hit;
    std::string text = fmt::format("distance {:.6g}, normal ({} {} {})", hit.distance,
                                   tidy(hit.normal.x), tidy(hit.normal.y), tidy(hit.normal.z));
    if (stage.models().size() > 1) {
        text += fmt::format(", object {}", hit.object);
    }

    const Mesh& mesh = *stage.models()[hit.object].mesh;
    const std::uint32_t face_index = mesh.triangle_faces[hit.triangle];
    const Face& face = mesh.faces[face_index];
    text += fmt::format(", face {}", face_index);
    if (face.part < mesh.parts.size() && !mesh.parts[face.part].empty()) {
        text += ", part " + mesh.parts[face.part];
    }
    if (face.material < mesh.materials.size() && !mesh.materials[face.material].name.empty()) {
        text += ", material " + mesh.materials[face.material].name;
    }
    return hit.front_face ? text : text + ", from behind";
}

void drawPick(const Pick& pick, const Layout& layout, Frame& frame) {
    const Ray& ray = pick.ray;
    Line line{.from = ray.origin, .color = kRayColor, .width = 2, .show_through = kPickShowThrough};
    if (!pick.hit) {
        const double beyond = glm::distance(ray.origin, layout.center()) + 2 * layout.size;
        line.to = ray.origin + ray.direction * beyond;
        line.color = kMissColor;
        line.arrowhead = 13;
        frame.lines.push_back(line);

        // Seen from where it was fired, a ray is a single point.
        frame.discs.push_back({.center = line.to, .color = kMissColor, .pixel_radius = 2.5F});
        return;
    }

    const Hit& hit = *pick.hit;
    line.to = hit.point;
    frame.lines.push_back(line);

    const double picture_height =
        2 * std::tan(frame.camera.fov_y / 2) * glm::distance(frame.camera.position, hit.point);
    line.color = kNormalColor;
    line.width = 1.5F;
    drawRing(hit.point, hit.normal, kRingRadius * picture_height, line, frame);

    line.from = hit.point;
    line.to = hit.point + hit.normal * (kNormalLength * picture_height);
    line.width = 3;
    line.arrowhead = 17;
    frame.lines.push_back(line);
    drawDot(hit.point, kRayColor, frame);
}

}  // namespace kouten::app
