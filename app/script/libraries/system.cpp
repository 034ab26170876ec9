#include <limits>

#include <fmt/format.h>

#include <kouten/core/error.h>

#include "app/script/bind.h"
#include "app/script/libraries/standard.h"
#include "app/script/run/operations.h"
#include "core/src/text/text.h"

namespace kouten::script {
namespace {

void printWords(Runtime& runtime, const Words& words) {
    runtime.host().print(join(words.strings, "\t").asString());
}

void printLine(Runtime& runtime, const Words& words) {
    Value line = join(words.strings, "\t");
    line.append("\n");
    runtime.host().print(line.asString());
}

void raiseError(const Words& words) {
    throw Error(printable(join(words.strings, "\t").asString()));
}

void assertWith(bool holds, std::string_view message) {
    if (!holds) {
        throw Error(message.empty() ? "the assertion failed"
                                    : "the assertion failed: " + printable(message));
    }
}

std::string askFor(Runtime& runtime, std::string_view question) {
    const std::optional<std::string> answer = runtime.host().ask(question);
    if (!answer) {
        throw Error(fmt::format("the input ended before an answer to {}", quote(question)));
    }
    return *answer;
}

std::string askOr(Runtime& runtime, std::string_view question, const std::string& usual) {
    const std::string answer =
        runtime.host().ask(fmt::format("{} [{}]", question, usual)).value_or("");
    return answer.empty() ? usual : answer;
}

bool askYesOrNo(Runtime& runtime, std::string_view question) {
    const std::string answer = lowerCase(askFor(runtime, fmt::format("{} [y/N]", question)));
    return answer == "y" || answer == "yes" || answer == "true" || answer == "はい";
}

void sleepFor(Runtime& runtime, std::int64_t milliseconds) {
    if (milliseconds < 0) {
        throw Error(fmt::format("sleep: {} is negative", milliseconds));
    }
    runtime.host().sleep(milliseconds);
}

void exitWith(Runtime& runtime, std::int64_t status) {
    // The system keeps only the low byte, and a failure must not turn into 0.
    const auto low = static_cast<int>(status & 0xFF);
    runtime.host().exit(low == 0 && status != 0 ? 0xFF : low);
}

}  // namespace

Library systemLibrary() {
    Library library{.name = "System"};
    Binder bind(library);
    bind.constant("EOL", std::string_view("\n"));
    bind.constant("LF", std::string_view("\n"));
    bind.constant("CR", std::string_view("\r"));
    bind.constant("INF", std::numeric_limits<double>::infinity());
    bind.constant("NAN", std::numeric_limits<double>::quiet_NaN());
    bind.constant("INT_MAX", std::numeric_limits<std::int64_t>::max());
    bind.constant("INT_MIN", std::numeric_limits<std::int64_t>::min());
    bind.constant("FLOAT_MAX", std::numeric_limits<double>::max());
    bind.constant("FLOAT_MIN", std::numeric_limits<double>::denorm_min());
    bind.constant("FLOAT_MIN_ABS_DENORMAL", std::numeric_limits<double>::denorm_min());
    bind.constant("FLOAT_MIN_ABS_NORMAL", std::numeric_limits<double>::min());

    bind.function(
        "lf", +[] { return std::string_view("\n"); });
    bind.function(
        "hex",
        +[](std::int64_t n) { return fmt::format("0x{:x}", static_cast<std::uint64_t>(n)); });
    bind.function(
        "oct",
        +[](std::int64_t n) { return fmt::format("0o{:o}", static_cast<std::uint64_t>(n)); });
    bind.function(
        "bin",
        +[](std::int64_t n) { return fmt::format("0b{:b}", static_cast<std::uint64_t>(n)); });

    bind.function("print", printWords, Tail::Printed);
    for (const char* name : {"println", "alert", "popup", "pop", "output"}) {
        bind.function(name, printLine, Tail::Printed);
    }
    bind.function("error", raiseError, Tail::Printed);
    bind.function("assert", assertWith);
    bind.function(
        "assert", +[](bool holds) { assertWith(holds, ""); });
    bind.function("input", askFor);
    bind.function("input", askOr);
    bind.function(
        "input", +[](Runtime& runtime) { return askFor(runtime, ""); });
    bind.function("confirm", askYesOrNo);
    bind.function("sleep", sleepFor);
    bind.function(
        "time", +[](Runtime& runtime) { return runtime.host().time(); });
    bind.function("exit", exitWith);
    bind.function(
        "exit", +[](Runtime& runtime) { exitWith(runtime, 0); });
    bindRounding(bind);
    bindFileAccess(bind);

    // These work the original's console window. A terminal is its user's to hide or clear.
    for (const char* name : {"hide", "show", "clear"}) {
        bind.function(
            name, +[] {});
    }
    return library;
}

}  // namespace kouten::script
