#include "graphics3d/src/model/custom_models.h"

#include <fmt/format.h>

#include <kouten/graphics3d/models.h>

namespace kouten::graphics3d {

ModelFaces facesOfVertices(const Call& call, const Array2<double>& vertices, int format) {
    ModelFaces faces;
    const auto add = [&](auto... indices) {
        faces.corners.push_back(cornersAt({call.triple(vertices[indices])...}));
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
            faces.corners.push_back(cornersAt({call.triple(row[j]), call.triple(row[j + 1]),
                                               call.triple(next[j + 1]), call.triple(next[j])}));
        }
    }
    return faces;
}

}  // namespace kouten::graphics3d
