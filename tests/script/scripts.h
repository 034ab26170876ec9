#pragma once

#include <fcntl.h>

#include <algorithm>
#include <filesystem>
#include <fstream>
#include <map>
#include <sstream>
#include <string>
#include <vector>

#include <gtest/gtest.h>

#include <kouten/core/error.h>

#include "app/cli/program.h"
#include "app/script/script.h"
#include "app/script/stack.h"
#include "core/src/files/descriptor.h"
#include "tests/support/scratch_folder.h"

namespace kouten::test {

inline const std::filesystem::path script_data = KOUTEN_SOURCE_DIR "/tests/data/scripts";

inline std::string bytesIn(const std::filesystem::path& path) {
    std::ostringstream bytes;
    bytes << std::ifstream(path, std::ios::binary).rdbuf();
    return bytes.str();
}

inline std::vector<std::string> piecesOf(const std::string& text, char separator) {
    std::vector<std::string> pieces;
    std::istringstream stream(text);
    for (std::string piece; std::getline(stream, piece, separator);) {
        pieces.push_back(piece);
    }
    return pieces;
}

using Files = std::map<std::string, std::string>;

/// What the script main.vcssl prints, with spaces for tabs, and then "!" and its error, if any.
inline std::string outcomeOf(const std::string& source, const Files& files = {}) {
    std::string printed;
    script::Options options{.memory_bytes = std::size_t{64} << 20};
    options.host.print = [&](std::string_view text) { printed += text; };
    options.read = [&](const std::filesystem::path& path) {
        return files.contains(path) ? std::optional(files.at(path)) : std::nullopt;
    };
    try {
        script::withLargeStack([&] { script::runScript("main.vcssl", source, options); });
    } catch (const Error& error) {
        printed += std::string("!") + error.what();
    }
    std::ranges::replace(printed, '\t', ' ');
    return printed;
}

struct ScriptCase {
    const char* source;
    const char* expected;
};

inline void expectOutcomes(std::initializer_list<ScriptCase> cases, const Files& files = {}) {
    for (const ScriptCase& one : cases) {
        EXPECT_EQ(outcomeOf(one.source, files), one.expected) << one.source;
    }
}

struct CommandOutcome {
    int status;
    std::string out;
    std::string err;
};

/// Runs `kouten run` in this process.
inline CommandOutcome runCommand(std::vector<std::string> words, std::string_view input = "") {
    const ScratchFolder folder;
    const Descriptor in(::open(folder.write("in", input).c_str(), O_RDONLY));
    const Descriptor out(::creat((folder.path() / "out").c_str(), 0600));
    const Descriptor err(::creat((folder.path() / "err").c_str(), 0600));
    words.insert(words.begin(), "run");
    const int status = cli::runProgram(words, {in.get(), out.get(), err.get()});
    return {status, bytesIn(folder.path() / "out"), bytesIn(folder.path() / "err")};
}

/// Compares lines of words between tabs. Words that are numbers may differ by the tolerance.
inline void expectSameTable(const std::string& actual, const std::string& expected,
                            double tolerance) {
    const std::vector<std::string> lines = piecesOf(actual, '\n');
    const std::vector<std::string> wanted_lines = piecesOf(expected, '\n');
    ASSERT_EQ(lines.size(), wanted_lines.size()) << actual;
    for (std::size_t i = 0; i < lines.size(); ++i) {
        const std::vector<std::string> words = piecesOf(lines[i], '\t');
        const std::vector<std::string> wanted = piecesOf(wanted_lines[i], '\t');
        ASSERT_EQ(words.size(), wanted.size()) << lines[i];
        for (std::size_t j = 0; j < words.size(); ++j) {
            if (words[j] != wanted[j]) {
                ASSERT_EQ(wanted[j].find_first_not_of("-.0123456789E"), std::string::npos)
                    << lines[i];
                EXPECT_NEAR(std::stod(words[j]), std::stod(wanted[j]), tolerance) << lines[i];
            }
        }
    }
}

}  // namespace kouten::test
