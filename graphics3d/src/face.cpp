#include "graphics3d/src/face.h"

#include <algorithm>

#include <kouten/collision/ray_queries.h>

#include "core/src/geometry/polygon/triangulation.h"

namespace kouten::graphics3d {

bool Corners::isValid() const {
    return std::all_of(points.begin(), points.begin() + count, isValidPoint);
}

Corners Corners::mapped(const Affine& map) const {
    Corners result{.count = count};
    std::transform(points.begin(), points.begin() + count, result.points.begin(), map);
    return result;
}

void Corners::triangulate(std::vector<TriangleIndices>& triangles) const {
    triangles.clear();
    if (count == 3 && isValid()) {
        triangles.push_back({0, 1, 2});
    } else if (count == 4 && isValid()) {
        kouten::triangulate(span(), triangles);
    }
}

void Corners::intersect(const Ray& ray, std::optional<Hit>& nearest) const {
    std::vector<TriangleIndices> triangles;
    triangulate(triangles);
    for (const auto& [a, b, c] : triangles) {
        const std::optional<Hit> hit =
            kouten::getPolygonIntersection(Triangle{points[a], points[b], points[c]}, ray);
        if (hit && (!nearest || hit->distance < nearest->distance)) {
            nearest = hit;
        }
    }
}

Corners cornersAt(std::initializer_list<Vec3> points) {
    Corners corners{.count = static_cast<std::uint32_t>(points.size())};
    std::ranges::copy(points, corners.points.begin());
    return corners;
}

void appendFace(Mesh& mesh, const Corners& corners, std::vector<TriangleIndices>& cut) {
    corners.triangulate(cut);
    const auto first = static_cast<std::uint32_t>(mesh.positions.size());
    if (!cut.empty()) {
        mesh.positions.insert(mesh.positions.end(), corners.span().begin(), corners.span().end());
    }
    for (const auto& [a, b, c] : cut) {
        mesh.triangles.push_back({first + a, first + b, first + c});
        mesh.triangle_faces.push_back(static_cast<std::uint32_t>(mesh.faces.size()));
    }
    mesh.faces.emplace_back();
}

Mesh joinFaces(std::span<const Corners> faces) {
    Mesh mesh;
    std::vector<TriangleIndices> cut;
    for (const Corners& corners : faces) {
        appendFace(mesh, corners, cut);
    }
    return mesh;
}

Rgba toRgba(const Pixel& color) {
    return Rgba(color[0], color[1], color[2], color[3]) / 255.0F;
}

Rgba meanColor(const CornerColors& colors, std::uint32_t count) {
    // Levels add exactly, so opaque corners give an opaque face.
    Rgba sum(0);
    for (const Pixel& color : std::span(colors).first(count)) {
        sum += Rgba(color[0], color[1], color[2], color[3]);
    }
    return sum / static_cast<float>(255 * count);
}

}  // namespace kouten::graphics3d
