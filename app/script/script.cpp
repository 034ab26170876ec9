#include "app/script/script.h"

#include <cerrno>
#include <fstream>
#include <system_error>

#include <fmt/core.h>

#include "app/script/check/checker.h"
#include "app/script/libraries/standard.h"
#include "app/script/parse/loader.h"
#include "app/script/run/evaluator.h"
#include "core/src/text.h"

namespace kouten::script {

void checkScriptSize(std::string_view name, std::size_t bytes) {
    constexpr std::size_t kMostMebibytes = 16;
    if (bytes > kMostMebibytes << 20) {
        throw Error(printable(name),
                    fmt::format("a script may hold at most {} MiB", kMostMebibytes));
    }
}

std::optional<std::string> readScriptFile(const std::filesystem::path& path) {
    std::error_code ignored;
    if (!std::filesystem::exists(path, ignored)) {
        return std::nullopt;
    }

    std::ifstream file(path, std::ios::binary);
    std::string bytes;
    for (std::string chunk(1 << 16, '\0'); file;) {
        file.read(chunk.data(), std::ssize(chunk));
        bytes.append(chunk, 0, static_cast<std::size_t>(file.gcount()));
        checkScriptSize(path.string(), bytes.size());
    }
    if (!file.eof()) {
        throw Error(printable(path.string()),
                    "cannot read: " + std::generic_category().message(errno));
    }
    return bytes;
}

int runScript(const std::filesystem::path& path, std::string_view bytes, const Options& options) {
    const Library system = systemLibrary();
    const Library math = mathLibrary();
    std::vector<const Library*> libraries{&system, &math};
    for (const Library& library : options.libraries) {
        libraries.push_back(&library);
    }

    Program program;
    loadProgram(path, bytes, libraries, options, program);
    Checker(program, libraries).run();

    const MemoryLimit limit(options.memory_bytes);
    try {
        Evaluator(program, options).run();
    } catch (const Exit& exit) {
        return exit.status;
    }
    return 0;
}

}  // namespace kouten::script
