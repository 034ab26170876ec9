#include "app/stage/bounce.h"

#include <algorithm>

#include <fmt/format.h>

#include "app/cli/command.h"
#include "app/cli/drawing.h"
#include "app/cli/model_arguments.h"
#include "app/cli/output/progress.h"
#include "app/cli/output/row_writer.h"
#include "app/cli/ray_flags.h"
#include "app/cli/result_flags.h"
#include "app/cli/scene_arguments.h"
#include "core/src/geometry/vectors.h"

namespace kouten::cli {
namespace {

/// Enough to make a write worth its system call.
constexpr std::size_t kStepBytesPerWrite = std::size_t{1} << 14;

app::BounceSettings readBounceSettings(const FlagValues& flags) {
    const app::BounceSettings defaults;
    flags.checkApart("--classic", {"--restitution"});
    const double restitution = flags.number("--restitution").value_or(defaults.restitution);
    if (restitution < 0 || restitution > 1) {
        flags.refuse("--restitution", "must be from 0 to 1");
    }
    return {
        .classic = flags.has("--classic"),
        .from = flags.point("--from").value_or(defaults.from),
        .velocity = flags.point("--velocity").value_or(defaults.velocity),
        .radius = flags.positiveNumber("--radius").value_or(defaults.radius),
        .gravity = flags.point("--gravity").value_or(defaults.gravity),
        .restitution = restitution,
        .dt = flags.positiveNumber("--dt").value_or(defaults.dt),
    };
}

app::Stage loadBounceStage(const Invocation& invocation, const OutputFile* output) {
    app::Stage stage = loadStage(invocation, output);
    return stage.models().empty() ? app::makeBounceStage() : stage;
}

RowFormat stepFormat(Format format, const app::Stage& stage, const app::BounceSettings& settings,
                     std::uint64_t steps) {
    // Three digits of a step are enough to tell the times apart.
    const TextScale time_scale{.detail = 1000 * settings.dt,
                               .extent = settings.dt * static_cast<double>(steps)};
    const std::vector<Field> fields{
        {"step", FieldKind::Serial},
        {.name = "time", .kind = FieldKind::Length, .scale = time_scale},
        {"position", FieldKind::Point},
        {"velocity", FieldKind::Point},
    };
    TextScale scale = textScaleOf(stage);
    scale.extent = std::max(
        {scale.extent, largestMagnitude(settings.from), largestMagnitude(settings.velocity)});
    return {format, fields, scale};
}

void printSteps(const Invocation& invocation, const app::BounceSettings& settings,
                std::uint64_t steps) {
    const Format format = readFormat(invocation.flags, RowCount::Many);
    OutputFile output(invocation.console, outputPath(invocation.flags));
    const app::Stage stage = loadBounceStage(invocation, &output);
    const RowFormat row_format = stepFormat(format, stage, settings, steps);
    RowOutput results(output, row_format);

    std::uint64_t capped_steps = 0;
    {
        Progress progress(invocation.console, "steps", output);
        RowWriter rows(row_format);
        for (app::BounceState state = app::startBounce(settings); state.step < steps;) {
            state = app::stepBounce(stage, settings, state);
            capped_steps += state.reached_impact_cap ? 1 : 0;
            rows.index(state.step)
                .number(state.time)
                .vector(state.position)
                .vector(state.velocity)
                .endRow();
            if (rows.text().size() >= kStepBytesPerWrite) {
                results.write(rows);
                rows.clear();
                progress.setFraction(static_cast<double>(state.step) / static_cast<double>(steps));
            }
        }
        results.write(rows);
    }
    results.commit();

    if (capped_steps > 0) {
        invocation.console.warn(fmt::format(
            "{} of the steps had too many impacts, so the ball waited at its last contact; a "
            "smaller --dt may help",
            capped_steps));
    }
}

ExitStatus runBounce(const Invocation& invocation) {
    const FlagValues& flags = invocation.flags;
    flags.checkApart("--steps", {"--frames"});
    for (const Flag& flag : joined({drawingFlags(), sceneFlags()})) {
        flags.checkApart("--steps", {flag.name});
    }
    flags.checkPresentFor("--steps", {"--format", "--output"});
    const app::BounceSettings settings = readBounceSettings(flags);

    if (const std::optional<std::uint64_t> steps = flags.count("--steps", 0, kMaxSteps)) {
        Invocation with_models = invocation;
        expandScenes({.flags = placementFlags()}, with_models);
        printSteps(with_models, settings, *steps);
    } else {
        Drawing(invocation).bounce(settings);
    }
    return ExitStatus::Done;
}

}  // namespace

Command bounceCommand() {
    const Flags own{
        {"--classic", "", "Follow the rule of the VCSSL sample, which sinks"},
        {"--from", "x,y,z", "Where the ball starts (default: 0,3,0)"},
        {"--velocity", "x,y,z", "How it moves at first (default: 0,0,0)"},
        {"--radius", "R", "Its radius (default: 0.1)"},
        {"--gravity", "x,y,z", "Its acceleration (default: 0,-1,0)"},
        {"--restitution", "E", "The share of its speed that a bounce keeps (default: 1)"},
        {"--dt", "S", "The seconds in a step (default: 0.05)"},
        {"--steps", "N", "Print N steps instead of opening a window"},
        {"--frames", "N", "Stop after N steps, without a window or waiting"},
    };
    return {
        .name = "bounce",
        .summary = "Drop a ball on models, or on a box.",
        .usage = "[MODEL...]",
        .examples = {"model.obj --from 0.2,3,0 --restitution 0.6",
                     "--classic --steps 100 --format csv", "--frames 40 --screenshot bounce.png"},
        .least_models = 0,
        .flags = joined(
            {own, drawingFlags(), sceneFlags(), treeFlags(), resultFlags(), placementFlags()}),
        .opens_scenes = true,
        .run = runBounce,
    };
}

}  // namespace kouten::cli
