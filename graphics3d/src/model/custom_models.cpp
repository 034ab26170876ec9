#include "graphics3d/src/model/custom_models.h"

#include <algorithm>

#include <fmt/format.h>

#include <kouten/graphics3d/models.h>

#include "graphics3d/src/arguments.h"

namespace kouten::graphics3d {
namespace {

/// How many appearances a grouped polygon is compared with before it gets one of its own.
constexpr std::size_t kRecentAppearances = 32;

/// The index of an appearance in a list, to which it is added unless it is among the last few.
std::uint32_t indexOfAppearance(std::vector<Appearance>& list, const Appearance& appearance) {
    const auto recent = static_cast<std::ptrdiff_t>(std::min(list.size(), kRecentAppearances));
    const auto index = std::find(list.end() - recent, list.end(), appearance) - list.begin();
    if (index == std::ssize(list)) {
        list.push_back(appearance);
    }
    return static_cast<std::uint32_t>(index);
}

}  // namespace

ModelFaces facesOfVertices(const Call& call, const Array2<double>& vertices, int format) {
    ModelFaces faces;
    const auto add = [&](auto... indices) {
        faces.corners.push_back(cornersAt(call, {call.triple(vertices[indices])...}));
    };
    const auto check_multiple = [&](std::size_t corners) {
        if (vertices.size() % corners != 0) {
            call.fail(fmt::format("this list needs {} vertices for each face, but has {} in all",
                                  corners, vertices.size()));
        }
    };

    switch (format) {
        case TRIANGLE_LIST:
            check_multiple(3);
            for (std::size_t i = 0; i < vertices.size(); i += 3) {
                add(i, i + 1, i + 2);
            }
            break;
        case QUADRANGLE_LIST:
            check_multiple(4);
            for (std::size_t i = 0; i < vertices.size(); i += 4) {
                add(i, i + 1, i + 2, i + 3);
            }
            break;
        case TRIANGLE_STRIP:
            // Every other face swaps two corners, so that all have the same front.
            for (std::size_t i = 0; i + 2 < vertices.size(); ++i) {
                add(i, i + 1 + i % 2, i + 2 - i % 2);
            }
            break;
        case TRIANGLE_FAN:
            for (std::size_t i = 0; i + 2 < vertices.size(); ++i) {
                add(0, i + 1, i + 2);
            }
            break;
        default:
            call.fail(fmt::format(
                "an array of [index][xyz] is a TRIANGLE_LIST, TRIANGLE_STRIP, TRIANGLE_FAN or "
                "QUADRANGLE_LIST, not format {}",
                format));
    }
    return faces;
}

ModelFaces facesOfVertices(const Call& call, const Array3<double>& vertices, int format) {
    if (format != QUADRANGLE_GRID) {
        call.fail(
            fmt::format("an array of [i][j][xyz] is a QUADRANGLE_GRID, not format {}", format));
    }

    ModelFaces faces;
    for (std::size_t i = 0; i + 1 < vertices.size(); ++i) {
        const Array2<double>& row = vertices[i];
        const Array2<double>& next = vertices[i + 1];
        if (next.size() != row.size()) {
            call.fail(fmt::format("row {} of the grid has {} vertices, but row {} has {}", i + 1,
                                  next.size(), i, row.size()));
        }
        for (std::size_t j = 0; j + 1 < row.size(); ++j) {
            faces.corners.push_back(
                cornersAt(call, {call.triple(row[j]), call.triple(row[j + 1]),
                                 call.triple(next[j + 1]), call.triple(next[j])}));
        }
    }
    return faces;
}

ModelObject modelOfPolygons(const Call& call, std::span<const int> polygons) {
    ModelFaces faces;
    std::vector<Appearance> appearances;
    for (const int id : polygons) {
        const auto& polygon = call.get<PolygonObject>(id);
        if (polygon.mark) {
            faces.marks[faces.corners.size()] = *polygon.mark;
        }
        faces.corners.push_back(polygon.corners);
        faces.appearances.push_back(indexOfAppearance(appearances, polygon.appearance));
    }

    ModelObject model(std::move(faces));
    if (!appearances.empty()) {
        model.appearances = std::move(appearances);
    }
    for (std::size_t face = 0; face < polygons.size(); ++face) {
        model.setColors(face, call.get<PolygonObject>(polygons[face]).colors);
    }
    return model;
}

}  // namespace kouten::graphics3d
