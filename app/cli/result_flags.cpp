#include "app/cli/result_flags.h"

#include <algorithm>
#include <array>

#include "core/src/geometry/vectors.h"
#include "core/src/text/text.h"

namespace kouten::cli {

Flags resultFlags(HasPoints has_points) {
    return {
        {"--format", "FORMAT",
         has_points == HasPoints::Yes
             ? "text, csv, json, npy or ply (default: by the output's name)"
             : "text, csv, json or npy (default: by the output's name)"},
        {"--output", "FILE", "Write to FILE, which is replaced only on success", false, "-o"},
    };
}

Format readFormat(const FlagValues& flags, RowCount count, HasPoints has_points) {
    const std::initializer_list<std::string_view> names{"text", "csv", "json", "npy", "ply"};
    const std::array formats{count == RowCount::One ? Format::Record : Format::Table, Format::Csv,
                             Format::Json, Format::Npy, Format::Ply};

    const std::string extension = outputExtension(flags);
    if (extension == "pcd" && !flags.has("--format")) {
        flags.refuse("--output", "only scan writes .pcd; use .csv, .json, .npy or .ply");
    }
    if ((extension == "tsv" || extension == "xls" || extension == "xlsx" || extension == "npz") &&
        !flags.has("--format")) {
        flags.refuse("--output", "results are not written as ." + extension +
                                     "; use .csv, .json, .npy or .ply");
    }
    const auto* const named = std::ranges::find(
        names, extension == "jsonl" || extension == "ndjson" ? "json" : extension);
    const Format format = formats.at(
        flags.choice("--format", names).value_or(named == names.end() ? 0 : named - names.begin()));
    if (format == Format::Ply && has_points == HasPoints::No) {
        flags.refuse(flags.has("--format") ? "--format" : "--output",
                     "these results are no points, as a .ply holds; use csv, json or npy");
    }
    return format;
}

std::string outputPath(const FlagValues& flags) {
    return flags.text("--output").value_or("-");
}

std::string outputExtension(const FlagValues& flags) {
    const std::string path = outputPath(flags);
    const std::size_t dot = path.rfind('.');
    return dot == std::string::npos ? "" : lowerCase(path.substr(dot + 1));
}

bool needsDoubles(const Scene& scene) {
    // Within this many of its own sizes from the origin, float32 keeps five digits of a shape.
    constexpr double kMaxFloatOffset = 100;

    // Well within what float32 holds at full precision, both ways.
    constexpr double kMaxFloatMagnitude = 1e30;

    const Aabb& box = scene.bounds();
    const double extent = std::max(largestMagnitude(box.min), largestMagnitude(box.max));
    return extent > kMaxFloatOffset * largestMagnitude(box.max - box.min) ||
           extent > kMaxFloatMagnitude || (extent > 0 && extent < 1 / kMaxFloatMagnitude);
}

void warnOfDoubles(const Console& console, const Scene& scene) {
    if (needsDoubles(scene)) {
        console.warn(
            "float32 would blur this scene's coordinates, so the points are float64, which not "
            "every reader takes; --move brings a model near the origin");
    }
}

std::optional<InputFile> openTable(const Invocation& invocation, std::string_view flag,
                                   const OutputFile& output) {
    const std::optional<std::string> path = invocation.flags.text(flag);
    if (!path) {
        return std::nullopt;
    }
    if (*path == "-" && std::ranges::count(invocation.models, "-", &ModelArgument::path) > 0) {
        invocation.flags.refuse(flag, "a model is read from standard input already");
    }
    output.checkIsNotInput(*path);
    return std::optional<InputFile>(std::in_place, invocation.console, *path);
}

TextScale textScaleOf(const app::Stage& stage) {
    const Aabb& bounds = stage.scene().bounds();
    const double extent = std::max(largestMagnitude(bounds.min), largestMagnitude(bounds.max));

    double detail = kInfinity;
    for (const app::PlacedModel& model : stage.models()) {
        const Aabb& box = model.collider.bounds();
        detail =
            std::min(detail, largestMagnitude(model.placement.directionToWorld(box.max - box.min)));
    }
    return {.detail = detail, .extent = extent};
}

Field nameField(std::string_view name, std::size_t longest) {
    return {std::string(name), FieldKind::Name, longest > 0 ? InText::Always : InText::Never,
            longest};
}

Field objectField(const app::Stage& stage) {
    return {"object", FieldKind::Index, stage.models().size() > 1 ? InText::Always : InText::Never};
}

}  // namespace kouten::cli
