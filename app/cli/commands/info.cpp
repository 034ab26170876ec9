#include <vector>

#include <kouten/collision/bounds.h>
#include <kouten/collision/flaws.h>
#include <kouten/collision/solid.h>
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
    bool is_closed = false;
    Aabb box;
    Sphere sphere;
    Obb obb;
    Hull hull;
};

ModelMeasures measureModel(const Console& console, const Mesh& mesh, const Placement& placement) {
    const Progress progress(console, "measuring");
    const std::vector<Vec3> corners = app::placedCorners(mesh, placement);
    const Hull hull(corners);
    return {
        .area = surfaceArea(mesh, placement),
        .is_closed = isClosed(mesh),
        .box = boundingBox(corners),
        .sphere = boundingSphere(corners),
        .obb = orientedBoundingBox(hull),
        .hull = hull,
    };
}

std::optional<double> measureVolume(const Invocation& invocation, const Collider& collider,
                                    const Placement& placement) {
    const ModelArgument& model = invocation.models.front();
    if (model.flags.has("--hollow")) {
        return std::nullopt;
    }
    if (isInsideOut(collider)) {
        invocation.console.warn(insideOutWarning(model.path));
    }
    const Progress progress(invocation.console, "measuring the volume");
    return getVolume({collider, placement});
}

Flaws findFlaws(const Invocation& invocation, const Collider& collider) {
    const Progress progress(invocation.console, "looking for flaws");
    return getFlaws(collider);
}

std::vector<Field> infoFields() {
    std::vector<Field> fields{
        {"vertices", FieldKind::Index},      {"faces", FieldKind::Index},
        {"triangles", FieldKind::Index},     {"closed", FieldKind::Flag},
        {"area", FieldKind::Number},         {"volume", FieldKind::Number},
        {"aabb.min", FieldKind::Point},      {"aabb.max", FieldKind::Point},
        {"sphere.center", FieldKind::Point}, {"sphere.radius", FieldKind::Length},
        {"obb.center", FieldKind::Point},
    };
    addList(fields, "obb.axes", 3, {{"", FieldKind::Direction}});
    fields.insert(fields.end(), {{"obb.half_extents", FieldKind::Point},
                                 {"obb.volume", FieldKind::Number},
                                 {"hull.vertices", FieldKind::Index},
                                 {"hull.volume", FieldKind::Number},
                                 {"flaws.holes", FieldKind::Index},
                                 {"flaws.flipped", FieldKind::Index},
                                 {"flaws.duplicates", FieldKind::Index},
                                 {"flaws.self_intersections", FieldKind::Serial}});
    return fields;
}

ExitStatus runInfo(const Invocation& invocation) {
    const RowFormat format(readFormat(invocation.flags, RowCount::One), infoFields());
    const ModelArgument& model = invocation.models.front();
    const Placement placement = readPlacement(model);
    readFilter(model);  // It changes nothing here, but a bad value is still refused.

    OutputFile output(invocation.console, outputPath(invocation.flags));
    const Mesh mesh = loadMesh(invocation, model, &output);
    const ModelMeasures measures = measureModel(invocation.console, mesh, placement);
    const Collider collider(mesh.positions, mesh.triangles, {.threads = invocation.threads});
    const std::optional<double> volume = measureVolume(invocation, collider, placement);
    const Flaws flaws = findFlaws(invocation, collider);

    RowWriter rows(format);
    rows.index(mesh.positions.size()).index(mesh.faces.size()).index(mesh.triangles.size());
    rows.flag(measures.is_closed).number(measures.area).number(volume);
    rows.vector(measures.box.min).vector(measures.box.max);
    rows.vector(measures.sphere.center).number(measures.sphere.radius);
    const auto& [center, axes, half] = measures.obb;
    rows.vector(center).vector(axes[0]).vector(axes[1]).vector(axes[2]);
    rows.vector(half).number(8 * half.x * half.y * half.z);
    rows.index(measures.hull.vertices().size()).number(measures.hull.volume());
    rows.index(flaws.holes.size()).index(flaws.flipped.size()).index(flaws.duplicates.size());
    rows.index(flaws.self_intersections.size()).endRow();
    RowOutput results(output, format);
    results.write(rows);
    results.commit();
    return ExitStatus::Done;
}

}  // namespace

Command infoCommand() {
    return {
        .name = "info",
        .summary = "Describe a model: counts, area, volume, flaws, and the shapes round it.",
        .usage = "MODEL",
        .examples = {"model.obj", "part.obj --scale 0.001 --format json"},
        .most_models = 1,
        .flags = joined({resultFlags(), placementFlags()}),
        .run = runInfo,
    };
}

}  // namespace kouten::cli
