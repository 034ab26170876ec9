#include "app/cli/result_flags.h"

#include <algorithm>
#include <array>
#include <filesystem>

#include <fmt/format.h>

#include "core/src/geometry/vectors.h"
#include "core/src/text/text.h"

namespace kouten::cli {

Flags resultFlags() {
    return {
        {"--format", "text|csv|json", "Text (the default), CSV, or one JSON object a line"},
        {"--output", "FILE", "Write to FILE, which is replaced only on success", false, "-o"},
    };
}

Format readFormat(const FlagValues& flags, RowCount count) {
    const std::array formats{count == RowCount::One ? Format::Record : Format::Table, Format::Csv,
                             Format::Json};
    return formats.at(flags.choice("--format", {"text", "csv", "json"}).value_or(0));
}

std::string outputPath(const FlagValues& flags) {
    return flags.text("--output").value_or("-");
}

void warnOfTextUnderDataName(const Invocation& invocation) {
    const std::string path = outputPath(invocation.flags);
    const std::string extension = lowerCase(std::filesystem::path(path).extension().string());
    const bool is_json = extension == ".json" || extension == ".jsonl" || extension == ".ndjson";
    const bool is_told = invocation.flags.has("--format") || invocation.flags.has("--type");
    if (!is_told && (is_json || extension == ".csv")) {
        invocation.console.warn(fmt::format("{} holds text, whatever its name; add --format {}",
                                            path, is_json ? "json" : "csv"));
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
    return InputFile(invocation.console, *path);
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
    // A longer name pushes the rest of its row aside, rather than widening every row.
    constexpr std::size_t kMaxNameWidth = 24;

    return {std::string(name), FieldKind::Name, longest > 0 ? InText::Always : InText::Never,
            std::min(longest, kMaxNameWidth)};
}

Field objectField(const app::Stage& stage) {
    return {"object", FieldKind::Index, stage.models().size() > 1 ? InText::Always : InText::Never};
}

}  // namespace kouten::cli
