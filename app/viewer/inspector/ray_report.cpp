#include "app/viewer/inspector/ray_report.h"

#include <cmath>
#include <set>
#include <utility>

#include <fmt/format.h>

#include <kouten/collision/ray_queries.h>

#include "app/viewer/inspector/plain_mesh.h"
#include "app/viewer/pieces.h"

namespace kouten::app {
namespace {

/// To three decimals, and never -0.
double tidy(double component) {
    return std::round(component * 1000) / 1000 + 0.0;
}

/// The triangles that were cut from one face lie together in a mesh.
std::span<const TriangleIndices> trianglesOfFace(const Mesh& mesh, std::size_t triangle) {
    const std::vector<std::uint32_t>& faces = mesh.triangle_faces;
    std::size_t begin = triangle;
    std::size_t end = triangle;
    while (begin > 0 && faces[begin - 1] == faces[triangle]) {
        --begin;
    }
    while (end < faces.size() && faces[end] == faces[triangle]) {
        ++end;
    }
    return std::span(mesh.triangles).subspan(begin, end - begin);
}

HitFace describeFace(const Stage& stage, const Hit& hit) {
    const PlacedModel& model = stage.models()[hit.object];
    const Mesh& mesh = *model.mesh;
    const auto corner = [&](std::uint32_t index) {
        return model.placement.pointToWorld(mesh.positions[index]);
    };

    HitFace result{.number = faceOf(stage, hit)};
    const Face& face = mesh.faces[result.number];
    result.part = nameOf(mesh, {PieceKind::Part, face.part});
    result.material = nameOf(mesh, {PieceKind::Material, face.material});

    // An edge within the face is run along once each way.
    std::set<std::pair<std::uint32_t, std::uint32_t>> border;
    std::vector<Vec3> positions;
    for (const TriangleIndices& triangle : trianglesOfFace(mesh, hit.triangle)) {
        for (std::size_t i = 0; i < 3; ++i) {
            positions.push_back(corner(triangle[i]));
            if (border.erase({triangle[(i + 1) % 3], triangle[i]}) == 0) {
                border.emplace(triangle[i], triangle[(i + 1) % 3]);
            }
        }
    }
    result.mesh = makePlainMesh(positions);
    for (const auto& [from, to] : border) {
        result.border.push_back({corner(from), corner(to)});
    }
    return result;
}

}  // namespace

RayReport inspectRay(const EditableScene& scene, const RayQuery& query) {
    const Stage& stage = scene.stage();
    RayReport report{.query = query,
                     .traversal = detail::recordTraversal(stage.scene(), query.ray, query.options)};
    for (const Hit& hit : getAllIntersections(stage.scene(), query.ray, query.options)) {
        if (scene.shows(hit)) {
            report.hits.push_back(hit);
        } else if (report.hits.empty() || hit.distance == report.hits.front().distance) {
            report.passed_over = hit.distance;
        }
    }
    if (!report.hits.empty()) {
        report.face = describeFace(stage, report.hits.front());
    }
    return report;
}

std::uint32_t faceOf(const Stage& stage, const Hit& hit) {
    return stage.models()[hit.object].mesh->triangle_faces[hit.triangle];
}

std::string describe(const Stage& stage, const RayReport& report) {
    if (report.hits.empty()) {
        return "miss";
    }
    const Hit& hit = report.hits.front();
    std::string text = fmt::format("distance {:.6g}, normal ({} {} {})", hit.distance,
                                   tidy(hit.normal.x), tidy(hit.normal.y), tidy(hit.normal.z));
    if (stage.models().size() > 1) {
        text += fmt::format(", object {}", hit.object);
    }
    text += fmt::format(", face {}", report.face.number);
    if (!report.face.part.empty()) {
        text += ", part " + report.face.part;
    }
    if (!report.face.material.empty()) {
        text += ", material " + report.face.material;
    }
    return hit.front_face ? text : text + ", from behind";
}

}  // namespace kouten::app
