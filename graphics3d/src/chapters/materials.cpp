#include <kouten/graphics3d/materials.h>

#include <algorithm>
#include <span>

#include <fmt/format.h>

#include "graphics3d/src/arguments.h"
#include "graphics3d/src/model/shared_polygons.h"

namespace kouten::graphics3d {
namespace {

template <typename Shape, typename T>
void setLook(const Call& call, int id, T Appearance::*property, const T& value) {
    if constexpr (std::is_same_v<Shape, ModelObject>) {
        for (Appearance& look : call.get<Shape>(id).appearances) {
            look.*property = value;
        }
    } else {
        call.get<Shape>(id).appearance.*property = value;
    }
    passOnChanges<Shape>(call, id);
}

template <typename Shape>
void setStrength(const Call& call, int id, double Appearance::*term, double strength) {
    setLook<Shape>(call, id, term, call.finite(strength, "the strength"));
}

template <typename Shape>
void setSpecular(const Call& call, int id, double strength, double angle) {
    call.finite(strength, "the strength");
    setLook<Shape>(call, id, &Appearance::specular_angle, call.finite(angle, "the angle"));
    setLook<Shape>(call, id, &Appearance::specular, strength);
}

template <typename Shape>
void setCull(const Call& call, int id, bool front, bool back) {
    setLook<Shape>(call, id, &Appearance::cull_front, front);
    setLook<Shape>(call, id, &Appearance::cull_back, back);
}

template <typename Shape>
void setOffset(const Call& call, int id, Offset Appearance::*offset, const Vec3& vector, int mode) {
    if (mode != VIEW && mode != LOCAL) {
        call.fail(fmt::format("the mode must be VIEW or LOCAL, but is {}", mode));
    }
    setLook<Shape>(call, id, offset, Offset{call.finite(vector, "the offset"), mode == VIEW});
}

CornerColors cornerColorsOf(const Call& call, const std::vector<int>& rgba) {
    return allCorners(call.color(rgba));
}

/// Arrays are as wide for every face, so there may be more or fewer colours than a face has
/// corners. The last colour serves for those that are missing.
CornerColors cornerColorsOf(const Call& call, const Array2<int>& rows) {
    CornerColors colors;
    if (rows.empty() || rows.size() > colors.size()) {
        call.fail(fmt::format("a face takes 1 to 4 colours, not {}", rows.size()));
    }
    for (std::size_t corner = 0; corner < colors.size(); ++corner) {
        colors[corner] = call.color(rows[std::min(corner, rows.size() - 1)]);
    }
    return colors;
}

template <typename Row>
void setFaceColors(const Call& call, int model, const std::vector<Row>& rows) {
    auto& object = call.get<ModelObject>(model);
    if (rows.size() != object.faceCount()) {
        call.fail(fmt::format("model {} has {} faces, but the array has colours for {}", model,
                              object.faceCount(), rows.size()));
    }

    // All are checked before any is set.
    std::vector<CornerColors> colors(rows.size());
    std::transform(rows.begin(), rows.end(), colors.begin(),
                   [&](const Row& row) { return cornerColorsOf(call, row); });
    for (std::size_t face = 0; face < colors.size(); ++face) {
        object.setColors(face, colors[face]);
    }
    passOnChanges<ModelObject>(call, model);
}

Array2<int> colorArrayOf(const CornerColors& colors, std::uint32_t count) {
    Array2<int> rows;
    for (const Pixel& color : std::span(colors).first(count)) {
        rows.emplace_back(color.begin(), color.end());
    }
    return rows;
}

}  // namespace

void setModelColor(int model, int red, int green, int blue, int alpha) {
    setModelColor(model, {red, green, blue, alpha});
}

void setModelColor(int model, const std::vector<int>& rgba) {
    const Call call;
    call.get<ModelObject>(model).setColor(call.color(rgba));
    passOnChanges<ModelObject>(call, model);
}

void setPolygonColor(int polygon, int red, int green, int blue, int alpha) {
    setPolygonColor(polygon, {red, green, blue, alpha});
}

void setPolygonColor(int polygon, const std::vector<int>& rgba) {
    const Call call;
    call.get<PolygonObject>(polygon).colors = cornerColorsOf(call, rgba);
    passOnChanges<PolygonObject>(call, polygon);
}

void setModelColor(int model, const Array2<int>& colors) {
    setFaceColors(Call(), model, colors);
}

void setModelColor(int model, const Array3<int>& colors) {
    setFaceColors(Call(), model, colors);
}

void setModelPolygonColor(int model, int face, int red, int green, int blue, int alpha) {
    setModelPolygonColor(model, face, {red, green, blue, alpha});
}

void setModelPolygonColor(int model, int face, const std::vector<int>& rgba) {
    const Call call;
    modelWithFace(call, model, face).setColors(face, cornerColorsOf(call, rgba));
    passOnChangesOfFace(call, model, face);
}

Array2<int> getModelPolygonColor(int model, int face) {
    const ModelObject& object = modelWithFace(Call(), model, face);
    return colorArrayOf(object.colors(face), object.corners(face).count);
}

Array2<int> getPolygonColor(int polygon) {
    const Call call;
    const auto& object = call.get<PolygonObject>(polygon);
    return colorArrayOf(object.colors, object.corners.count);
}

void setModelAmbient(int model, double strength) {
    setStrength<ModelObject>(Call(), model, &Appearance::ambient, strength);
}

void setPolygonAmbient(int polygon, double strength) {
    setStrength<PolygonObject>(Call(), polygon, &Appearance::ambient, strength);
}

void setModelDiffuse(int model, double strength) {
    setStrength<ModelObject>(Call(), model, &Appearance::diffuse, strength);
}

void setPolygonDiffuse(int polygon, double strength) {
    setStrength<PolygonObject>(Call(), polygon, &Appearance::diffuse, strength);
}

void setModelDiffractive(int model, double strength) {
    setStrength<ModelObject>(Call(), model, &Appearance::diffractive, strength);
}

void setPolygonDiffractive(int polygon, double strength) {
    setStrength<PolygonObject>(Call(), polygon, &Appearance::diffractive, strength);
}

void setModelSpecular(int model, double strength, double angle) {
    setSpecular<ModelObject>(Call(), model, strength, angle);
}

void setPolygonSpecular(int polygon, double strength, double angle) {
    setSpecular<PolygonObject>(Call(), polygon, strength, angle);
}

void setModelEmissive(int model, double strength) {
    setStrength<ModelObject>(Call(), model, &Appearance::emissive, strength);
}

void setPolygonEmissive(int polygon, double strength) {
    setStrength<PolygonObject>(Call(), polygon, &Appearance::emissive, strength);
}

void setModelFill(int model, bool is_filled) {
    setLook<ModelObject>(Call(), model, &Appearance::fill, is_filled);
}

void setPolygonFill(int polygon, bool is_filled) {
    setLook<PolygonObject>(Call(), polygon, &Appearance::fill, is_filled);
}

void setModelCull(int model, bool front, bool back) {
    setCull<ModelObject>(Call(), model, front, back);
}

void setModelCullFront(int model, bool is_hidden) {
    setLook<ModelObject>(Call(), model, &Appearance::cull_front, is_hidden);
}

void setModelCullBack(int model, bool is_hidden) {
    setLook<ModelObject>(Call(), model, &Appearance::cull_back, is_hidden);
}

void setPolygonCull(int polygon, bool front, bool back) {
    setCull<PolygonObject>(Call(), polygon, front, back);
}

void setPolygonCullFront(int polygon, bool is_hidden) {
    setLook<PolygonObject>(Call(), polygon, &Appearance::cull_front, is_hidden);
}

void setPolygonCullBack(int polygon, bool is_hidden) {
    setLook<PolygonObject>(Call(), polygon, &Appearance::cull_back, is_hidden);
}

void setModelVertexOffset(int model, double x, double y, double z, int mode) {
    setOffset<ModelObject>(Call(), model, &Appearance::vertex_offset, {x, y, z}, mode);
}

void setModelVertexOffset(int model, int offset, int mode) {
    const Vec3 vector = Call().vector(offset);
    setModelVertexOffset(model, vector.x, vector.y, vector.z, mode);
}

void setPolygonVertexOffset(int polygon, double x, double y, double z, int mode) {
    setOffset<PolygonObject>(Call(), polygon, &Appearance::vertex_offset, {x, y, z}, mode);
}

void setPolygonVertexOffset(int polygon, int offset, int mode) {
    const Vec3 vector = Call().vector(offset);
    setPolygonVertexOffset(polygon, vector.x, vector.y, vector.z, mode);
}

void setModelDepthOffset(int model, double x, double y, double z, int mode) {
    setOffset<ModelObject>(Call(), model, &Appearance::depth_offset, {x, y, z}, mode);
}

void setModelDepthOffset(int model, int offset, int mode) {
    const Vec3 vector = Call().vector(offset);
    setModelDepthOffset(model, vector.x, vector.y, vector.z, mode);
}

void setPolygonDepthOffset(int polygon, double x, double y, double z, int mode) {
    setOffset<PolygonObject>(Call(), polygon, &Appearance::depth_offset, {x, y, z}, mode);
}

void setPolygonDepthOffset(int polygon, int offset, int mode) {
    const Vec3 vector = Call().vector(offset);
    setPolygonDepthOffset(polygon, vector.x, vector.y, vector.z, mode);
}

}  // namespace kouten::graphics3d
