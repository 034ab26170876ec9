#include <fmt/format.h>

#include <kouten/core/error.h>

#include "app/bindings/session.h"
#include "app/cli/command.h"
#include "app/cli/drawing.h"
#include "app/cli/input/input_file.h"
#include "app/script/stack.h"
#include "core/src/files/descriptor.h"
#include "core/src/text/text.h"
#include "core/src/threads/parallel.h"

namespace kouten::cli {
namespace {

std::string readScript(InputFile& file) {
    while (file.readMore()) {
        script::checkScriptSize(file.name(), file.buffered().size());
    }
    return std::string(file.buffered());
}

/// It reads byte by byte, to leave the rest of the input to whoever comes next.
std::optional<std::string> askOnConsole(const Console& console, std::string_view question) {
    constexpr std::size_t kLongestAnswer = std::size_t{1} << 20;

    if (!question.empty()) {
        writeAll(console.err, fmt::format("{}{}", question, isTerminal(console.in) ? " " : "\n"));
    }
    InputFile input(console, "-", 1);
    while (!input.buffered().ends_with('\n') && input.readMore()) {
        if (input.buffered().size() > kLongestAnswer) {
            throw Error("the answer is too long for a line");
        }
    }
    std::string line(input.buffered());
    if (line.empty()) {
        return std::nullopt;
    }
    line.erase(line.find_last_not_of("\r\n") + 1);
    return toUtf8(line.starts_with(kUtf8Mark) ? line.substr(kUtf8Mark.size()) : line);
}

bindings::SessionOptions sessionOptionsOf(const Invocation& invocation, const Drawing* drawing) {
    bindings::SessionOptions session;
    if (drawing != nullptr) {
        const app::LaunchOptions& options = drawing->options();
        session.screenshot = options.screenshot;
        session.frames = options.frames;
        if (invocation.flags.has("--size")) {
            session.size = {options.width, options.height};
        }
    }
    return session;
}

ExitStatus runScriptFile(const Invocation& invocation) {
    if (invocation.models.empty()) {
        throw Error("a script is missing: kouten run SCRIPT.vcssl");
    }
    const FlagValues& flags = invocation.flags;
    std::optional<Drawing> drawing;
    if (flags.has("--screenshot") || flags.has("--size") || flags.has("--frames")) {
        drawing.emplace(invocation);
    }
    const bindings::SessionOptions session =
        sessionOptionsOf(invocation, drawing ? &*drawing : nullptr);

    const std::string& path = invocation.models[0].path;
    InputFile file(invocation.console, path);
    const std::string bytes = readScript(file);
    if (const std::optional<std::string> screenshot = flags.text("--screenshot")) {
        std::error_code ignored;
        if (std::filesystem::equivalent(*screenshot, path, ignored)) {
            flags.refuse("--screenshot", "this is the script itself");
        }
    }

    // What is printed would spoil a picture that goes the same way.
    Console console = invocation.console;
    console.out = flags.text("--screenshot") == "-" ? console.err : console.out;
    OutputFile output(console, "-");

    script::Options options;
    options.host.print = [&](std::string_view text) { output.write(text); };
    options.host.ask = [&](std::string_view question) { return askOnConsole(console, question); };
    options.host.warn = [&](const std::string& line) { console.warn(line); };
    options.host.folder = std::filesystem::path(path).parent_path();
    options.host.writable_folders = {".", options.host.folder / "."};
    for (const FlagValues& use : flags.each("--allow-write")) {
        const std::string folder = use.text("--allow-write").value_or("");
        if (std::error_code ignored; !std::filesystem::is_directory(folder, ignored)) {
            use.refuse("--allow-write", "this is not a folder");
        }
        options.host.writable_folders.emplace_back(folder);
    }
    for (const ModelArgument& argument : std::span(invocation.models).subspan(1)) {
        options.host.arguments.push_back(toUtf8(argument.path));
    }

    bindings::SessionResult result;
    script::withLargeStack([&] {
        withThreads(invocation.threads,
                    [&] { result = bindings::runSession(file.name(), bytes, options, session); });
    });
    output.commit();

    if (drawing && session.screenshot && result.status == 0) {
        if (!result.picture) {
            throw Error(file.name(), "it drew nothing, so there is no screenshot");
        }
        drawing->save(result.picture);
    }
    return static_cast<ExitStatus>(result.status);
}

}  // namespace

Command runCommand() {
    return {
        .name = "run",
        .summary = "Run a VCSSL script that uses Graphics3D.",
        .usage = "SCRIPT.vcssl [[--] ARGUMENT...]",
        .examples = {"examples/bounce.vcssl", "scene.vcssl --frames 40 --screenshot scene.png",
                     "show.vcssl model.obj"},
        .least_models = 0,
        .flags = {{"--screenshot", "FILE.png", "Save the last picture; this needs no display"},
                  {"--size", "WxH", "Of the window or the picture (default: the script's)"},
                  {"--frames", "N", "Stop after N updates, without a window or waiting"},
                  {.name = "--allow-write",
                   .value = "FOLDER",
                   .help =
                       "Let it write files here too, besides its own folder and the current one",
                   .may_repeat = true}},
        .run = runScriptFile,
    };
}

}  // namespace kouten::cli
