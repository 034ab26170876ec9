#include "app/samples/kit/props.h"

#include <algorithm>
#include <cstdint>
#include <utility>

#include <kouten/models/shapes.h>

namespace kouten::app {

SharedMesh share(Mesh mesh) {
    return std::make_shared<const Mesh>(std::move(mesh));
}

Mesh makeSheet(int columns, int rows, const std::function<Vec3(double u, double v)>& point_at) {
    Mesh mesh{.faces = {{.smoothing_group = 1}}};
    for (int row = 0; row <= rows; ++row) {
        for (int column = 0; column <= columns; ++column) {
            const auto corner = static_cast<std::uint32_t>(mesh.positions.size());
            const auto above = corner + static_cast<std::uint32_t>(columns) + 1;
            mesh.positions.push_back(point_at(1.0 * column / columns, 1.0 * row / rows));
            if (row < rows && column < columns) {
                mesh.triangles.push_back({corner, corner + 1, above + 1});
                mesh.triangles.push_back({corner, above + 1, above});
            }
        }
    }
    mesh.triangle_faces.resize(mesh.triangles.size());
    return mesh;
}

const SharedMesh& unitBall() {
    static const SharedMesh ball = share(makeSphere(Vec3(1), 24, 12));
    return ball;
}

const SharedMesh& unitBox() {
    static const SharedMesh box = share(makeBox(Vec3(2)));
    return box;
}

void drawSolid(const SharedMesh& mesh, const Placement& placement, const Rgba& color,
               Frame& frame) {
    auto surface = std::ranges::find(frame.surfaces, mesh, &Surface::mesh);
    if (surface == frame.surfaces.end()) {
        const Material satin{.diffuse = Color(1), .specular = Color(0.25F), .shininess = 40};
        surface =
            frame.surfaces.insert(surface, {.mesh = mesh, .instances = {}, .material = satin});
    }
    surface->instances.push_back({placement, color});
}

void drawSolid(const Sphere& sphere, const Rgba& color, Frame& frame) {
    drawSolid(unitBall(), {Mat3(sphere.radius), sphere.center}, color, frame);
}

void drawSolid(const Obb& box, const Rgba& color, Frame& frame) {
    drawSolid(unitBox(), Placement().scaled(box.half_extents).then({box.axes, box.center}), color,
              frame);
}

void drawFigure(const Placement& placement, double stride, Frame& frame) {
    const auto part = [&](const Vec3& center, const Vec3& radii, const Rgba& color) {
        drawSolid(unitBall(), Placement().scaled(radii).moved(center).then(placement), color,
                  frame);
    };
    part({0, 0.5, 0}, {0.2, 0.27, 0.17}, palette::kBlue);
    part({0, 0.89, 0}, Vec3(0.15), palette::kText);
    part({0, 0.91, 0.09}, {0.11, 0.06, 0.08}, {0.1, 0.12, 0.18, 1});
    for (const double side : {-1.0, 1.0}) {
        part({0.1 * side, 0.06, stride * side}, {0.07, 0.06, 0.11}, palette::kText);
        part({0.26 * side, 0.5, -stride * side}, Vec3(0.06), palette::kText);
    }
}

void drawCaption(const Vec3& position, std::string text, const Rgba& color, Frame& frame,
                 const glm::vec2& anchor) {
    frame.labels.push_back({.position = position,
                            .text = std::move(text),
                            .color = glm::mix(color, Rgba(1), 0.25F),
                            .background = {0.07, 0.08, 0.11, 0.75},
                            .pixel_height = 19,
                            .anchor = anchor,
                            .show_through = 1});
}

}  // namespace kouten::app
