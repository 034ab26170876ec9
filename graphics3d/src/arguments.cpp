#include "graphics3d/src/arguments.h"

#include <algorithm>
#include <utility>

#include <fmt/format.h>

namespace kouten::graphics3d {
namespace {

template <typename Items, typename ToPoint>
Corners gatherCorners(const Call& call, const Items& items, const ToPoint& to_point) {
    Corners corners{.count = static_cast<std::uint32_t>(items.size())};
    if (std::empty(items) || items.size() > corners.points.size()) {
        call.fail(fmt::format("a polygon has 1 to 4 corners, not {}", items.size()));
    }
    std::transform(items.begin(), items.end(), corners.points.begin(), to_point);
    return corners;
}

[[noreturn]] void refuseCornerCount(const Call& call, const Corners& corners, std::size_t given) {
    call.fail(fmt::format("the polygon has {} {}, not {}", corners.count,
                          corners.count == 1 ? "corner" : "corners", given));
}

}  // namespace

std::vector<double> toArray(const Vec3& vector) {
    return {vector.x, vector.y, vector.z};
}

Array2<double> toArray(const Corners& corners) {
    Array2<double> rows;
    for (const Vec3& corner : corners.span()) {
        rows.push_back(toArray(corner));
    }
    return rows;
}

Corners cornersOfArray(const Call& call, const Array2<double>& rows) {
    return gatherCorners(call, rows, [&](const auto& row) { return call.triple(row); });
}

Corners cornersOfVectors(const Call& call, std::span<const int> vectors) {
    return gatherCorners(call, vectors, [&](int vector) { return call.vector(vector); });
}

void checkReplacement(const Call& call, const Corners& old, const Corners& replacement) {
    if (old.count != replacement.count && !(old.isSurface() && replacement.isSurface())) {
        refuseCornerCount(call, old, replacement.count);
    }
}

void copyToVectors(const Call& call, const Corners& corners, std::span<const int> vectors) {
    if (vectors.size() > corners.count) {
        refuseCornerCount(call, corners, vectors.size());
    }
    for (const int vector : vectors) {
        call.get(vector, Kind::Vector);
    }
    for (std::size_t index = 0; index < vectors.size(); ++index) {
        call.vector(vectors[index]) = corners.points[index];
    }
}

ModelObject& modelWithFace(const Call& call, int model, int face) {
    auto& object = call.get<ModelObject>(model);
    if (face < 0 || std::cmp_greater_equal(face, object.faceCount())) {
        call.fail(fmt::format("model {} has no face {}: it has {}, numbered from 0", model, face,
                              object.faceCount()));
    }
    return object;
}

}  // namespace kouten::graphics3d
