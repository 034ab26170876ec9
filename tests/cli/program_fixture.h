#pragma once

#include <fcntl.h>

#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <sstream>
#include <string>
#include <vector>

#include <gtest/gtest.h>
#include <nlohmann/json.hpp>

#include "app/cli/program.h"
#include "core/src/files/descriptor.h"
#include "tests/support/expectations.h"

namespace kouten::test {

namespace fs = std::filesystem;
using Json = nlohmann::json;

inline std::string contentsOf(const fs::path& path) {
    std::ostringstream bytes;
    bytes << std::ifstream(path, std::ios::binary).rdbuf();
    return bytes.str();
}

inline void save(const fs::path& path, std::string_view bytes) {
    std::ofstream(path, std::ios::binary) << bytes;
}

inline std::vector<std::string> split(const std::string& text, char separator) {
    std::vector<std::string> pieces;
    std::istringstream stream(text);
    for (std::string piece; std::getline(stream, piece, separator);) {
        pieces.push_back(piece);
    }
    return pieces;
}

inline Vec3 vectorOf(const Json& list) {
    return {list.at(0).get<double>(), list.at(1).get<double>(), list.at(2).get<double>()};
}

struct Outcome {
    int status;
    std::string out;
    std::string err;
};

/// Runs commands in this process, in a new folder that holds cube.obj: the cube from -1 to 1, with
/// the faces +x, -x, +y, -y, +z, -z.
class Program : public ::testing::Test {
protected:
    void SetUp() override {
        std::string name = fs::temp_directory_path() / "kouten-test-XXXXXX";
        ASSERT_NE(::mkdtemp(name.data()), nullptr);
        folder_ = name;
        fs::create_directory(folder_ / "work");
        fs::current_path(folder_ / "work");
        save("cube.obj",
             "v -1 -1 -1\nv -1 -1 1\nv -1 1 -1\nv -1 1 1\nv 1 -1 -1\nv 1 -1 1\nv 1 1 -1\nv 1 1 1\n"
             "f 5 7 8 6\nf 1 2 4 3\nf 3 4 8 7\nf 1 5 6 2\nf 2 6 8 4\nf 1 3 7 5\n");
    }

    void TearDown() override {
        fs::current_path(first_folder_);
        fs::remove_all(folder_);
    }

    /// The words are split at spaces.
    static Outcome run(const std::string& words, std::string_view input = "") {
        save("../in", input);
        const Descriptor in(::open("../in", O_RDONLY));
        const Descriptor out(::creat("../out", 0600));
        const Descriptor err(::creat("../err", 0600));
        const int status = cli::runProgram(split(words, ' '), {in.get(), out.get(), err.get()});
        return {status, contentsOf("../out"), contentsOf("../err")};
    }

    /// The output of a run that must succeed.
    static std::string output(const std::string& words, std::string_view input = "") {
        const Outcome outcome = run(words, input);
        EXPECT_EQ(outcome.status, 0) << words << ": " << outcome.err;
        return outcome.out;
    }

    static std::vector<Json> rows(const std::string& words, std::string_view input = "") {
        std::vector<Json> parsed;
        for (const std::string& line : split(output(words + " --format json", input), '\n')) {
            parsed.push_back(Json::parse(line));
        }
        return parsed;
    }

    static Json row(const std::string& words) { return rows(words).at(0); }

    /// The run must end with status 2 and one line that contains `cause`.
    static void expectRefusal(const std::string& words, std::string_view cause,
                              std::string_view input = "") {
        const Outcome outcome = run(words, input);
        EXPECT_EQ(outcome.status, 2) << words;
        EXPECT_NE(outcome.err.find(cause), std::string::npos) << words << ": " << outcome.err;
        EXPECT_EQ(outcome.err.find('\n') + 1, outcome.err.size()) << words << ": " << outcome.err;
    }

    static std::ptrdiff_t fileCount() { return std::distance(fs::directory_iterator("."), {}); }

private:
    fs::path first_folder_ = fs::current_path();
    fs::path folder_;
};

}  // namespace kouten::test
