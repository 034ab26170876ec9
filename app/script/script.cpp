#include "app/script/script.h"

#include <algorithm>
#include <system_error>
#include <utility>

#include <fmt/format.h>

#include "app/script/check/checker.h"
#include "app/script/check/early_globals.h"
#include "app/script/libraries/open_files.h"
#include "app/script/libraries/standard.h"
#include "app/script/parse/loader.h"
#include "app/script/run/evaluator.h"
#include "core/src/text/text.h"

namespace kouten::script {
namespace {

bool onlyDeclares(const Statement& statement) {
    const auto is_plain = [](const Variable& variable) {
        return !variable.initial || callsNothing(*variable.initial);
    };
    // A stray semicolon is a statement without expressions.
    return statement.expressions.empty() && statement.body.empty() &&
           std::ranges::all_of(statement.variables, is_plain);
}

/// A script that has forgotten to import its framework would end at once, and without a word.
void warnIfNothingRuns(const Program& program, const Options& options) {
    const auto is_idle = [](const Module& module) {
        return std::ranges::all_of(module.top_level.body.body, onlyDeclares);
    };
    if (program.main != nullptr || program.library_main != nullptr ||
        program.modules.back().functions.empty() ||
        !std::ranges::all_of(program.modules, is_idle)) {
        return;
    }

    std::string warning = program.file_names.front() + ": nothing calls its functions; add a main";
    const auto is_main = [](const Native& native) { return native.signature.name == "main"; };
    for (const Library& library : options.libraries) {
        if (std::ranges::any_of(library.functions, is_main)) {
            warning += fmt::format(", or the line: import {};", library.name);
            break;
        }
    }
    options.host.warn(warning);
}

/// A namesake of a library that fails is a copy of it. And what the script lacks may be in one that
/// was taken for a copy. Returns whether there is anything new to try.
bool reconsider(Namesakes& namesakes, const Program& program, const Error& error) {
    for (const std::string& name : program.namesakes_read) {
        if (std::string_view(error.what()).starts_with(name + ":")) {
            return namesakes.known_copies.insert(name).second;
        }
    }
    return !program.skipped_copies.empty() &&
           std::exchange(namesakes.are_copies_beside_the_script, false);
}

}  // namespace

void checkScriptSize(std::string_view name, std::size_t bytes) {
    if (bytes > kMaxScriptMebibytes << 20) {
        throw Error(printable(name),
                    fmt::format("a script may hold at most {} MiB", kMaxScriptMebibytes));
    }
}

std::optional<std::string> readScriptFile(const std::filesystem::path& path) {
    std::error_code ignored;
    if (!std::filesystem::exists(path, ignored)) {
        return std::nullopt;
    }

    std::string bytes = readBytes(path, kMaxScriptMebibytes << 20);
    checkScriptSize(path.string(), bytes.size());
    return bytes;
}

int runScript(const std::filesystem::path& path, std::string_view bytes, const Options& options) {
    const std::array standard{systemLibrary(), mathLibrary(), timeLibrary(), textLibrary(),
                              fileLibrary()};
    std::vector<const Library*> libraries;
    for (const std::span<const Library> list :
         {std::span<const Library>(standard), std::span(options.libraries)}) {
        for (const Library& library : list) {
            libraries.push_back(&library);
        }
    }

    Program program;
    for (Namesakes namesakes;;) {
        try {
            program = {};
            loadProgram(path, bytes, libraries, options, namesakes, program);
            Checker(program, libraries).run();
            break;
        } catch (const Error& error) {
            if (!reconsider(namesakes, program, error)) {
                throw;
            }
        }
    }
    warnIfNothingRuns(program, options);

    const MemoryLimit limit(options.memory_bytes);
    try {
        Evaluator(program, options).run();
    } catch (const Exit& exit) {
        return exit.status;
    }
    return 0;
}

}  // namespace kouten::script
