#include <vector>

#include <kouten/collision/sweep.h>

#include "app/cli/command.h"
#include "app/cli/model_arguments.h"
#include "app/cli/output/row_writer.h"
#include "app/cli/ray_flags.h"
#include "app/cli/result_flags.h"

namespace kouten::cli {
namespace {

std::vector<Field> sweepFields(const app::Stage& stage) {
    return {
        {"hit", FieldKind::Flag},
        {"fraction", FieldKind::Fraction},
        {"distance", FieldKind::Length},
        {"center", FieldKind::Point},
        {"point", FieldKind::Point},
        {"normal", FieldKind::Direction},
        objectField(stage),
        {"face", FieldKind::Index},
        {"triangle", FieldKind::Index},
    };
}

ExitStatus runSweep(const Invocation& invocation) {
    const FlagValues& flags = invocation.flags;
    const std::optional<Vec3> from = flags.point("--from");
    const std::optional<Vec3> to = flags.point("--to");
    const std::optional<double> radius = flags.positiveNumber("--radius");
    if (!from || !to || !radius) {
        throw Error("sweep needs a sphere and its path: --from x,y,z --to x,y,z --radius R");
    }
    const QueryOptions options = readQueryOptions(invocation);
    const Format format = readFormat(flags, RowCount::One);

    OutputFile output(invocation.console, outputPath(flags));
    const app::Stage stage = loadStage(invocation, &output);
    const std::optional<SweepHit> hit = sweepSphere(stage.scene(), {*from, *radius}, *to, options);

    const RowFormat row_format(format, sweepFields(stage), textScaleOf(stage));
    RowWriter rows(row_format);
    rows.flag(hit.has_value());
    if (hit) {
        const Mesh& mesh = *stage.models()[hit->object].mesh;
        rows.number(hit->fraction).number(hit->distance);
        rows.vector(hit->center).vector(hit->point).vector(hit->normal);
        rows.index(hit->object).index(mesh.triangle_faces[hit->triangle]).index(hit->triangle);
    }
    rows.endRow();
    RowOutput results(output, row_format);
    results.write(rows);
    results.commit();
    return ExitStatus::Done;
}

}  // namespace

Command sweepCommand() {
    const Flags own{
        {"--from", "x,y,z", "Where the sphere's centre starts"},
        {"--to", "x,y,z", "Where it would end"},
        {"--radius", "R", "The sphere's radius, above 0"},
        {"--ray-mask", "BITS", "Meet only models whose --group has one of the bits"},
    };
    return {
        .name = "sweep",
        .summary = "Move a sphere until it first touches.",
        .usage = "MODEL... --from x,y,z --to x,y,z --radius R",
        .examples = {"model.obj --from 0,5,0 --to 0,-5,0 --radius 0.2"},
        .flags = joined({own, treeFlags(), resultFlags(), placementFlags()}),
        .run = runSweep,
    };
}

}  // namespace kouten::cli
