#include <algorithm>
#include <limits>
#include <vector>

#include <kouten/collision/ray_queries.h>

#include "app/cli/command.h"
#include "app/cli/hit_rows.h"
#include "app/cli/model_arguments.h"
#include "app/cli/ray_flags.h"
#include "app/cli/result_flags.h"
#include "app/cli/table_job.h"

namespace kouten::cli {
namespace {

enum class CastMode { Nearest, All, Any };

/// With --all, the hits of this many rays are held at once, however many each has.
constexpr std::size_t kRaysForAllHits = 8;

struct Caster {
    const Scene& scene;
    CastMode mode;
    QueryOptions options;
    const HitRows& hit_rows;

    void cast(std::uint64_t first, std::span<const Ray> rays, RowWriter& rows) const {
        if (mode == CastMode::Nearest) {
            std::vector<std::optional<Hit>> hits(rays.size());
            getModelIntersection(scene, rays, hits, options);
            hit_rows.write(first, hits, rows);
        } else if (mode == CastMode::All) {
            std::vector<std::vector<Hit>> hits(rays.size());
            getAllIntersections(scene, rays, hits, options);
            hit_rows.write(first, hits, rows);
        } else {
            std::vector<std::uint8_t> hits(rays.size());
            hasIntersection(scene, rays, hits, options);
            hit_rows.write(first, hits, rows);
        }
    }
};

/// A ray keeps both to its own range and to that of the flags.
std::vector<Ray> raysOf(std::span<const Row> rows, const Ray& range) {
    // A range must not be empty, so one that would be is moved beyond every surface.
    constexpr double kBeyond = std::numeric_limits<double>::max();

    std::vector<Ray> rays;
    rays.reserve(rows.size());
    for (const Row& row : rows) {
        const double least = std::max(row[6], range.min_distance);
        const double most = std::min(row[7], range.max_distance);
        const bool is_empty = least > most || least > kBeyond;
        rays.push_back({{row[0], row[1], row[2]},
                        {row[3], row[4], row[5]},
                        is_empty ? kBeyond : least,
                        is_empty ? kBeyond : most});
    }
    return rays;
}

/// The ray of --from and --dir, if they are given, with the range of every ray.
Ray readRay(const FlagValues& flags) {
    flags.checkApart("--rays", {"--from", "--dir"});
    Ray ray = readRange(flags);
    ray.origin = flags.point("--from").value_or(Vec3(0));
    ray.direction = flags.direction("--dir").value_or(Vec3(0));

    flags.checkPresentFor("--from", {"--dir"});
    flags.checkPresentFor("--dir", {"--from"});
    if (!flags.has("--from") && !flags.has("--rays")) {
        throw Error("cast needs a ray: --from x,y,z --dir x,y,z, or --rays FILE");
    }
    return ray;
}

CastMode readCastMode(const FlagValues& flags) {
    flags.checkApart("--all", {"--any"});
    if (flags.has("--all")) {
        return CastMode::All;
    }
    return flags.has("--any") ? CastMode::Any : CastMode::Nearest;
}

ExitStatus runCast(const Invocation& invocation) {
    const FlagValues& flags = invocation.flags;
    const Ray ray = readRay(flags);
    const CastMode mode = readCastMode(flags);
    const bool is_one_row = !flags.has("--rays") && mode != CastMode::All;
    const Format format = readFormat(flags, is_one_row ? RowCount::One : RowCount::Many,
                                     mode == CastMode::Any ? HasPoints::No : HasPoints::Yes);

    // The threads share out the blocks, so each block keeps to one.
    QueryOptions options = readQueryOptions(invocation);
    options.threads = 1;

    OutputFile output(invocation.console, outputPath(flags));
    std::optional<InputFile> table = openTable(invocation, "--rays", output);
    const app::Stage stage = loadStage(invocation, &output);
    const HitRows hit_rows(stage, format, mode != CastMode::Any);
    const Caster caster{stage.scene(), mode, options, hit_rows};
    RowOutput results(output, hit_rows.format());
    if (format == Format::Ply) {
        warnOfDoubles(invocation.console, stage.scene());
    }

    if (table) {
        const auto answer = [&](std::uint64_t first, std::span<const Row> rays, RowWriter& rows) {
            caster.cast(first, raysOf(rays, ray), rows);
        };
        runTableJob({invocation.console, *table, TableKind::Rays, results, answer,
                     mode == CastMode::All ? kRaysForAllHits : kAnyNumber});
    } else {
        RowWriter rows(hit_rows.format());
        caster.cast(0, {&ray, 1}, rows);
        results.write(rows);
    }
    results.commit();
    return ExitStatus::Done;
}

}  // namespace

Command castCommand() {
    const Flags own{
        {"--from", "x,y,z", "Where the ray starts"},
        {"--dir", "x,y,z", "Its direction, of any length"},
        {"--rays", "FILE", "Fire many instead: lines of ox oy oz dx dy dz, or a .npy"},
        {"--all", "", "List every hit, not only the nearest"},
        {"--any", "", "Say only whether there is a hit"},
    };
    return {
        .name = "cast",
        .summary = "Fire rays, and list where they hit.",
        .usage = "MODEL... (--from x,y,z --dir x,y,z | --rays FILE)",
        .examples = {"model.obj --from 0,0,5 --dir 0,0,-1", "room.obj --rays rays.csv -o hits.csv",
                     "a.obj b.obj --move 4,0,0 --from 9,0,0 --dir -1,0,0 --all"},
        .flags = joined({own, rayFlags(), resultFlags(HasPoints::Yes), placementFlags()}),
        .run = runCast,
    };
}

}  // namespace kouten::cli
