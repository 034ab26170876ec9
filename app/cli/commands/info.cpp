#include <algorithm>
#include <vector>

#include <kouten/collision/bounds.h>
#include <kouten/models/measure.h>

#include "app/cli/command.h"
#include "app/cli/model_arguments.h"
#include "app/cli/output/progress.h"
#include "app/cli/output/row_writer.h"
#include "app/cli/result_flags.h"

namespace kouten::cli {
namespace {

struct ModelMeasures {
    double area = 0;
    std::optional<double> signed_volume;
    Aabb box;
    Sphere sphere;
};

/// Vertices that no face uses are no part of the shape.
std::vector<Vec3> placedCorners(const Mesh& mesh, const Placement& placement) {
    std::vector<bool> is_used(mesh.positions.size());
    for (const TriangleIndices& triangle : mesh.triangles) {
        for (const std::uint32_t corner : triangle) {
            is_used[corner] = true;
        }
    }

    std::vector<Vec3> corners;
    for (std::size_t i = 0; i < is_used.size(); ++i) {
        if (is_used[i]) {
            corners.push_back(placement.pointToWorld(mesh.positions[i]));
        }
    }
    return corners;
}

ModelMeasures measureModel(const Console& console, const Mesh& mesh, const Placement& placement) {
    const Progress progress(console, "measuring");
    const std::vector<Vec3> corners = placedCorners(mesh, placement);
    if (!std::ranges::all_of(corners, isValidPoint)) {
        throw Error("--scale and --move take the model beyond 1e50, the largest coordinate");
    }
    return {
        .area = surfaceArea(mesh, placement),
        .signed_volume =
            isClosed(mesh) ? std::optional(signedVolume(mesh, placement)) : std::nullopt,
        .box = boundingBox(corners),
        .sphere = boundingSphere(corners),
    };
}

ExitStatus runInfo(const Invocation& invocation) {
    const std::vector<Field> fields{
        {"vertices", FieldKind::Index},      {"faces", FieldKind::Index},
        {"triangles", FieldKind::Index},     {"closed", FieldKind::Flag},
        {"area", FieldKind::Number},         {"volume", FieldKind::Number},
        {"aabb.min", FieldKind::Point},      {"aabb.max", FieldKind::Point},
        {"sphere.center", FieldKind::Point}, {"sphere.radius", FieldKind::Length},
    };
    const RowFormat format(readFormat(invocation.flags, RowCount::One), fields);
    const ModelArgument& model = invocation.models.front();
    const Placement placement = readPlacement(model);
    model.flags.bits("--group");  // It changes nothing here, but a bad value is still refused.

    OutputFile output(invocation.console, outputPath(invocation.flags));
    const Mesh mesh = loadMesh(invocation, model, &output);
    const ModelMeasures measures = measureModel(invocation.console, mesh, placement);

    std::optional<double> volume = measures.signed_volume;
    if (volume && *volume < 0) {
        invocation.console.warn(model.path +
                                ": the faces point inward, so the model is inside out");
        volume = -*volume;
    }

    RowWriter rows(format);
    rows.addHeader();
    rows.index(mesh.positions.size()).index(mesh.faces.size()).index(mesh.triangles.size());
    rows.flag(volume.has_value()).number(measures.area).number(volume);
    rows.vector(measures.box.min).vector(measures.box.max);
    rows.vector(measures.sphere.center).number(measures.sphere.radius).endRow();
    output.write(rows.text());
    output.commit();
    return ExitStatus::Done;
}

}  // namespace

Command infoCommand() {
    return {
        .name = "info",
        .summary = "Describe a model: counts, area, volume, box and sphere.",
        .usage = "MODEL",
        .examples = {"model.obj", "part.obj --scale 0.001 --format json"},
        .most_models = 1,
        .flags = joined({resultFlags(), placementFlags()}),
        .run = runInfo,
    };
}

}  // namespace kouten::cli
