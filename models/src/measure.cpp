#include <kouten/models/measure.h>

#include <algorithm>
#include <cmath>
#include <numeric>

#include <kouten/core/error.h>

#include "core/src/geometry/compensated_sum.h"
#include "core/src/geometry/vectors.h"
#include "models/src/readers/welder.h"

namespace kouten {
namespace {

void checkTriangleIndices(const Mesh& mesh) {
    for (const TriangleIndices& triangle : mesh.triangles) {
        if (std::max({triangle[0], triangle[1], triangle[2]}) >= mesh.positions.size()) {
            throw Error("a triangle's index is past the end of the mesh's positions");
        }
    }
}

/// The length, also where its square would overflow or underflow.
double safeLength(const Vec3& v) {
    const double square = lengthSquared(v);
    return std::isnormal(square) ? std::sqrt(square) : std::hypot(v.x, v.y, v.z);
}

/// For each position, a number that it shares with those that equal it.
std::vector<std::uint32_t> weldedIndices(const std::vector<Vec3>& positions) {
    readers::Welder<Vec3> welder(positions.size());
    std::vector<std::uint32_t> indices(positions.size());
    std::ranges::transform(positions, indices.begin(),
                           [&](const Vec3& position) { return welder.indexOf(position); });
    return indices;
}

/// Calls `visit(from, to)` for each edge that has a length, in merged indices.
template <typename Visit>
void forEachMergedEdge(const Mesh& mesh, const std::vector<std::uint32_t>& merged,
                       const Visit& visit) {
    for (const TriangleIndices& triangle : mesh.triangles) {
        std::uint32_t from = merged[triangle[2]];
        for (const std::uint32_t corner : triangle) {
            const std::uint32_t to = merged[corner];
            if (from != to) {
                visit(from, to);
            }
            from = to;
        }
    }
}

}  // namespace

double surfaceArea(const Mesh& mesh, const Placement& placement) {
    checkTriangleIndices(mesh);

    // Edges are taken before they are placed, so that no offset costs them digits.
    CompensatedSum twice_area;
    for (const auto& [a, b, c] : mesh.triangles) {
        const Vec3 first = placement.directionToWorld(mesh.positions[b] - mesh.positions[a]);
        const Vec3 second = placement.directionToWorld(mesh.positions[c] - mesh.positions[a]);
        twice_area.add(safeLength(glm::cross(first, second)));
    }
    return twice_area.value() / 2;
}

double signedVolume(const Mesh& mesh, const Placement& placement) {
    checkTriangleIndices(mesh);
    if (mesh.triangles.empty()) {
        return 0;
    }

    // Each triangle is the base of a tetrahedron. Their common apex lies on the mesh, since the
    // origin may be far away, and the terms would then cancel.
    const Vec3 apex = mesh.positions[mesh.triangles[0][0]];
    CompensatedSum six_volumes;
    for (const auto& [a, b, c] : mesh.triangles) {
        const Vec3& corner = mesh.positions[a];
        const Vec3 normal = glm::cross(mesh.positions[b] - corner, mesh.positions[c] - corner);
        six_volumes.add(glm::dot(corner - apex, normal));
    }

    const Mat3& linear = placement.linear();
    const double growth = std::abs(glm::dot(linear[0], glm::cross(linear[1], linear[2])));
    return six_volumes.value() * growth / 6;
}

bool isClosed(const Mesh& mesh) {
    checkTriangleIndices(mesh);
    const std::vector<std::uint32_t> merged = weldedIndices(mesh.positions);

    // Each edge is filed under its lower end: those that leave it in one list, and those that
    // arrive in another. The surface is closed if the two lists match at every position.
    std::vector<std::uint32_t> leaving_start(merged.size() + 1);
    std::vector<std::uint32_t> arriving_start(merged.size() + 1);
    forEachMergedEdge(mesh, merged, [&](std::uint32_t from, std::uint32_t to) {
        ++(from < to ? leaving_start[from] : arriving_start[to]);
    });
    if (leaving_start != arriving_start) {
        return false;
    }
    std::partial_sum(leaving_start.begin(), leaving_start.end(), leaving_start.begin());
    arriving_start = leaving_start;

    // Each list is filled from its end, which leaves the offsets at the starts.
    std::vector<std::uint32_t> leaving(leaving_start.back());
    std::vector<std::uint32_t> arriving(leaving.size());
    forEachMergedEdge(mesh, merged, [&](std::uint32_t from, std::uint32_t to) {
        (from < to ? leaving[--leaving_start[from]] : arriving[--arriving_start[to]]) =
            std::max(from, to);
    });
    for (std::size_t position = 0; position < merged.size(); ++position) {
        const std::uint32_t begin = leaving_start[position];
        const std::uint32_t end = leaving_start[position + 1];
        std::sort(leaving.begin() + begin, leaving.begin() + end);
        std::sort(arriving.begin() + begin, arriving.begin() + end);
    }
    return !leaving.empty() && leaving == arriving;
}

}  // namespace kouten
