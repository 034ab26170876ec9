#include <atomic>
#include <vector>

#include <kouten/collision/point_queries.h>
#include <kouten/collision/solid.h>

#include "app/cli/command.h"
#include "app/cli/model_arguments.h"
#include "app/cli/result_flags.h"
#include "app/cli/table_job.h"

namespace kouten::cli {
namespace {

std::vector<Field> nearestFields(const app::Stage& stage, Format format) {
    return {
        {"query", FieldKind::Index, format == Format::Record ? InText::Never : InText::Always},
        {"distance", FieldKind::Length},
        {"signed_distance", FieldKind::Length, InText::RecordOnly},
        {"inside", FieldKind::Flag},
        {"point", FieldKind::Point},
        {"normal", FieldKind::Direction},
        objectField(stage),
        {"face", FieldKind::Index},
        {"triangle", FieldKind::Index, InText::RecordOnly},
    };
}

std::vector<Vec3> pointsOf(std::span<const double> values) {
    std::vector<Vec3> points(values.size() / 3);
    for (Vec3& point : points) {
        point = {values[0], values[1], values[2]};
        values = values.subspan(3);
    }
    return points;
}

/// Notes the models that have a point inside only because they are read as inside out.
class InsideOutModels {
public:
    explicit InsideOutModels(const app::Stage& stage)
        : models_(stage.models()), has_point_(models_.size()) {}

    /// Safe from many threads.
    void check(std::uint32_t object, const Vec3& point) {
        const app::PlacedModel& model = models_[object];
        if (!has_point_[object] && isInsideOut(model.collider) &&
            isInsideOutAt({model.collider, model.placement}, point)) {
            has_point_[object] = true;
        }
    }

    void warn(const Console& console) const {
        for (std::size_t object = 0; object < models_.size(); ++object) {
            if (has_point_[object]) {
                console.warn(insideOutWarning(models_[object].name));
            }
        }
    }

private:
    std::span<const app::PlacedModel> models_;
    std::vector<std::atomic<bool>> has_point_;
};

void writeNearest(const app::Stage& stage, std::uint64_t first, std::span<const Vec3> points,
                  InsideOutModels& inside_out, RowWriter& rows) {
    // The threads share out the blocks, so each block keeps to one.
    const QueryOptions options{.threads = 1};
    std::vector<std::optional<ClosestPoint>> closest(points.size());
    std::vector<std::uint8_t> inside(points.size());
    getClosestPoint(stage.scene(), points, closest, options);
    isInside(stage.scene(), points, inside, options);

    for (std::size_t i = 0; i < points.size(); ++i) {
        const std::optional<ClosestPoint>& found = closest[i];
        if (!found) {
            throw Error(
                "there is no surface to be near: no face has any area, or every --group is 0");
        }
        if (inside[i] != 0) {
            inside_out.check(found->object, points[i]);
        }
        const Mesh& mesh = *stage.models()[found->object].mesh;
        rows.index(first + i).number(found->distance);
        rows.number(inside[i] != 0 ? -found->distance : found->distance).flag(inside[i] != 0);
        rows.vector(found->point).vector(found->normal).index(found->object);
        rows.index(mesh.triangle_faces[found->triangle]).index(found->triangle).endRow();
    }
}

ExitStatus runNearest(const Invocation& invocation) {
    const FlagValues& flags = invocation.flags;
    flags.checkApart("--point", {"--points"});
    const std::optional<Vec3> point = flags.point("--point");
    if (!point && !flags.has("--points")) {
        throw Error("nearest needs a point: --point x,y,z, or --points FILE");
    }
    const Format format = readFormat(flags, point ? RowCount::One : RowCount::Many);

    OutputFile output(invocation.console, outputPath(flags));
    std::optional<InputFile> table = openTable(invocation, "--points", output);
    const app::Stage stage = loadStage(invocation, &output);
    const RowFormat row_format(format, nearestFields(stage, format), textScaleOf(stage));
    InsideOutModels inside_out(stage);

    if (table) {
        const auto answer = [&](std::uint64_t first, std::span<const double> values,
                                RowWriter& rows) {
            writeNearest(stage, first, pointsOf(values), inside_out, rows);
        };
        runTableJob({invocation.console, *table, TableKind::Points, output, row_format,
                     invocation.threads, answer});
    } else if (point) {
        RowWriter rows(row_format);
        rows.addHeader();
        writeNearest(stage, 0, {&*point, 1}, inside_out, rows);
        output.write(rows.text());
    }
    output.commit();
    inside_out.warn(invocation.console);
    return ExitStatus::Done;
}

}  // namespace

Command nearestCommand() {
    const Flags own{
        {"--point", "x,y,z", "The point to measure from"},
        {"--points", "FILE", "Measure from many instead: x y z on each line"},
    };
    return {
        .name = "nearest",
        .summary = "Find the closest surface point, and tell inside from outside.",
        .usage = "MODEL... (--point x,y,z | --points FILE)",
        .examples = {"model.obj --point 0,2,0", "part.obj --points measured.csv --format csv"},
        .flags = joined({own, resultFlags(), placementFlags()}),
        .run = runNearest,
    };
}

}  // namespace kouten::cli
