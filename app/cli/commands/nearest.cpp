#include <atomic>
#include <cmath>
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
        {"query", FieldKind::Serial, format == Format::Record ? InText::Never : InText::Always},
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

/// Without the missing ones.
std::vector<Vec3> pointsOf(std::span<const Row> queries) {
    std::vector<Vec3> points;
    points.reserve(queries.size());
    for (const Row& query : queries) {
        if (!std::isnan(query[0])) {
            points.emplace_back(query[0], query[1], query[2]);
        }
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

void writeNearest(const app::Stage& stage, std::uint64_t first, std::span<const Row> queries,
                  InsideOutModels& inside_out, RowWriter& rows) {
    // The threads share out the blocks, so each block keeps to one.
    const QueryOptions options{.threads = 1};
    const std::vector<Vec3> points = pointsOf(queries);
    std::vector<std::optional<ClosestPoint>> closest(points.size());
    std::vector<std::uint8_t> inside(points.size());
    getClosestPoint(stage.scene(), points, closest, options);
    isInside(stage.scene(), points, inside, options);

    for (std::size_t query = 0, next = 0; query < queries.size(); ++query) {
        rows.index(first + query);
        if (std::isnan(queries[query][0])) {
            rows.endRow();
            continue;
        }
        const std::size_t i = next++;
        const std::optional<ClosestPoint>& found = closest[i];
        if (!found) {
            throw Error(
                "there is no surface to be near: no face has any area, or every --group is 0");
        }
        if (inside[i] != 0) {
            inside_out.check(found->object, points[i]);
        }
        const Mesh& mesh = *stage.models()[found->object].mesh;
        rows.number(found->distance);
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
    const Format format = readFormat(flags, point ? RowCount::One : RowCount::Many, HasPoints::Yes);

    OutputFile output(invocation.console, outputPath(flags));
    std::optional<InputFile> table = openTable(invocation, "--points", output);
    const app::Stage stage = loadStage(invocation, &output);
    const RowFormat row_format(format, nearestFields(stage, format), textScaleOf(stage),
                               needsDoubles(stage.scene()));
    InsideOutModels inside_out(stage);
    RowOutput results(output, row_format);
    if (format == Format::Ply) {
        warnOfDoubles(invocation.console, stage.scene());
    }

    if (table) {
        const auto answer = [&](std::uint64_t first, std::span<const Row> queries,
                                RowWriter& rows) {
            writeNearest(stage, first, queries, inside_out, rows);
        };
        runTableJob({invocation.console, *table, TableKind::Points, results, answer});
    } else if (point) {
        const Row query{point->x, point->y, point->z};
        RowWriter rows(row_format);
        writeNearest(stage, 0, {&query, 1}, inside_out, rows);
        results.write(rows);
    }
    results.commit();
    inside_out.warn(invocation.console);
    return ExitStatus::Done;
}

}  // namespace

Command nearestCommand() {
    const Flags own{
        {"--point", "x,y,z", "The point to measure from"},
        {"--points", "FILE", "Measure from many instead: lines of x y z, .npy, .ply or .pcd"},
    };
    return {
        .name = "nearest",
        .summary = "Find the closest surface point, and tell inside from outside.",
        .usage = "MODEL... (--point x,y,z | --points FILE)",
        .examples = {"model.obj --point 0,2,0", "part.obj --points measured.csv --format csv"},
        .flags = joined({own, resultFlags(HasPoints::Yes), placementFlags()}),
        .run = runNearest,
    };
}

}  // namespace kouten::cli
