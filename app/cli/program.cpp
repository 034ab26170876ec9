#include "app/cli/program.h"

#include <algorithm>
#include <new>

#include <fmt/format.h>

#include <kouten/core/error.h>

#include "app/cli/arguments.h"
#include "app/cli/help.h"
#include "app/cli/output/output_file.h"
#include "core/src/threads/parallel.h"

namespace kouten::cli {
namespace {

using Words = std::span<const std::string>;

/// What plain `kouten` does.
constexpr std::string_view kDefaultCommand = "bounce";

constexpr std::uint64_t kMaxThreads = 65536;

bool hasFlag(Words words, std::string_view flag) {
    return std::ranges::find(words, flag) < std::ranges::find(words, "--");
}

bool asksForHelp(Words words) {
    return hasFlag(words, "--help") || hasFlag(words, "-h");
}

ExitStatus print(const Console& console, std::string_view text) {
    OutputFile output(console, "-");
    output.write(text);
    output.commit();
    return ExitStatus::Done;
}

Command findCommand(std::string_view name) {
    for (Command& command : allCommands()) {
        if (command.name == name) {
            command.flags.push_back({"--threads", "N", "Use at most N threads (default: all)"});
            return command;
        }
    }
    throw Error(describeUnknownCommand(name));
}

ExitStatus execute(const Command& command, Words words, const Console& console) {
    if (asksForHelp(words)) {
        return print(console, commandHelp(command));
    }
    Invocation invocation = parseArguments(command, words);
    invocation.console = console;
    invocation.threads =
        static_cast<int>(invocation.flags.count("--threads", 0, kMaxThreads).value_or(0));

    ExitStatus status = ExitStatus::Done;
    withThreads(invocation.threads, [&] { status = command.run(invocation); });
    return status;
}

ExitStatus dispatch(Words words, const Console& console) {
    if (hasFlag(words, "--version") || (words.size() == 1 && words[0] == "version")) {
        return print(console, "kouten " KOUTEN_VERSION "\n");
    }
    if (!words.empty() && words[0] == "help") {
        const bool names_command = words.size() > 1 && words[1] != "help" && !asksForHelp(words);
        return print(console, names_command ? commandHelp(findCommand(words[1])) : programHelp());
    }
    if (!words.empty() && !words[0].starts_with('-')) {
        return execute(findCommand(words[0]), words.subspan(1), console);
    }

    if (asksForHelp(words)) {
        return print(console, programHelp());
    }
    for (const Command& command : allCommands()) {
        if (hasFlag(words, command.name)) {
            throw Error(
                fmt::format("the command comes first: kouten {} {} ...", command.name, words[0]));
        }
    }
    return execute(findCommand(kDefaultCommand), words, console);
}

}  // namespace

int runProgram(std::span<const std::string> words, const Console& console) {
    ExitStatus status = ExitStatus::Failed;
    try {
        status = dispatch(words, console);
    } catch (const ClosedPipe&) {
        status = ExitStatus::Done;
    } catch (const std::bad_alloc&) {
        console.reportError("out of memory");
    } catch (const std::exception& error) {
        console.reportError(error.what());
    }
    return static_cast<int>(status);
}

}  // namespace kouten::cli
