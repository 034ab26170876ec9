#pragma once

// What a loose polygon and a face of a model have in common.

#include <array>
#include <cstdint>
#include <initializer_list>
#include <numbers>
#include <optional>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include <kouten/collision/ray.h>
#include <kouten/core/geometry.h>
#include <kouten/core/image.h>
#include <kouten/renderer/frame.h>

#include "graphics3d/src/affine.h"

namespace kouten::graphics3d {

/// One to four points. They may hold any numbers.
struct Corners {
    std::array<Vec3, 4> points{};
    std::uint32_t count = 0;

    std::span<const Vec3> span() const { return {points.data(), count}; }

    /// Whether it is a triangle or a quadrangle.
    bool isSurface() const { return count >= 3; }

    /// Whether every corner is a valid point. If not, the face is neither drawn nor hit.
    bool isValid() const;

    Corners mapped(const Affine& map) const;

    /// Replaces `triangles` with those that are drawn and hit, which index `points`. There are none
    /// unless it is a valid surface.
    void triangulate(std::vector<TriangleIndices>& triangles) const;

    /// Replaces `nearest` if a valid ray meets one of those triangles sooner.
    void intersect(const Ray& ray, std::optional<Hit>& nearest) const;

    bool operator==(const Corners&) const = default;
};

/// Takes one to four points.
Corners cornersAt(std::initializer_list<Vec3> points);

/// Adds a face to a mesh, and leaves in `cut` the triangles that it was cut into.
void appendFace(Mesh& mesh, const Corners& corners, std::vector<TriangleIndices>& cut);

/// A mesh with a face for each of these, and no materials.
Mesh joinFaces(std::span<const Corners> faces);

/// Makes the values of `count` corners run the other way round. The first stays first, so that a
/// bent quadrangle keeps its crease.
template <typename T>
std::array<T, 4> reverseWinding(std::array<T, 4> values, std::uint32_t count) {
    if (count >= 3) {
        std::swap(values[1], values[count - 1]);
    }
    return values;
}

using CornerColors = std::array<Pixel, 4>;

inline constexpr Pixel kWhite{255, 255, 255, 255};

constexpr CornerColors allCorners(const Pixel& color) {
    return {color, color, color, color};
}

Rgba toRgba(const Pixel& color);

/// Shading is flat, so a face is drawn in the mean colour of its corners.
Rgba meanColor(const CornerColors& colors, std::uint32_t count);

/// What a face of one or two corners shows.
struct Mark {
    enum class Shape { Point, Line, Text, Image };

    Shape shape = Shape::Point;

    /// An image's width and height. For the others x is the radius, the width or the text's height.
    /// All are in scene units, and a line is at least a pixel wide.
    Vec2 size{1};

    std::string text;

    /// An image's graphics resource, which may have been deleted since.
    int graphics = 0;

    bool operator==(const Mark&) const = default;
};

struct Offset {
    Vec3 vector{0};

    /// Whether it is along the view's axes, or those of the system that the shape is mounted on.
    bool in_view = false;

    bool operator==(const Offset&) const = default;
};

/// How a face is drawn, but for its colour. The defaults are the original's.
struct Appearance {
    /// Just short of 0.4, since under an ambient light of 0.5 the original gives 50 and not 51.
    double ambient = 0.399;

    double diffuse = 1;
    double diffractive = 0.47;
    double specular = 1;
    double specular_angle = std::numbers::pi / 4;
    double emissive = 0;

    bool fill = true;
    bool cull_front = false;
    bool cull_back = true;

    Offset vertex_offset;
    Offset depth_offset;

    bool operator==(const Appearance&) const = default;
};

/// All that there is to a loose polygon, or to one face of a model.
struct WholeFace {
    Corners corners;

    /// Empty for a triangle or a quadrangle.
    std::optional<Mark> mark;

    CornerColors colors = allCorners(kWhite);
    Appearance appearance;
};

}  // namespace kouten::graphics3d
