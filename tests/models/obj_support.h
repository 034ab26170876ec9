#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <filesystem>
#include <fstream>
#include <string>
#include <string_view>

#include <unistd.h>

#include <kouten/models.h>

#include "tests/support/expectations.h"

namespace kouten::test {

inline const std::string three_vertices = "v 0 0 0\nv 1 0 0\nv 0 1 0\n";

inline Mesh parsed(std::string_view text) {
    return parseObj(text, "t.obj", {.read_materials = false});
}

inline ::testing::AssertionResult isRefusedObj(std::string_view words, std::string_view text) {
    return isRefused(words, [&] { parsed(text); });
}

/// Whether there is exactly one warning, and it contains `words`.
inline ::testing::AssertionResult warnsOnce(const Mesh& mesh, std::string_view words) {
    if (mesh.warnings.size() == 1 && mesh.warnings[0].find(words) != std::string::npos) {
        return ::testing::AssertionSuccess();
    }
    return ::testing::AssertionFailure() << ::testing::PrintToString(mesh.warnings);
}

/// UTF-16 or UTF-32 text as the bytes of a file.
template <typename Unit>
std::string bytesOf(const std::basic_string<Unit>& text, bool big_endian) {
    std::string bytes;
    for (const Unit unit : text) {
        for (std::size_t i = 0; i < sizeof(Unit); ++i) {
            bytes += static_cast<char>(unit >> 8 * (big_endian ? sizeof(Unit) - 1 - i : i));
        }
    }
    return bytes;
}

/// Numbers as a binary file holds them.
template <typename Number>
std::string packed(std::initializer_list<double> numbers, std::endian order = std::endian::little) {
    std::string bytes;
    for (const double number : numbers) {
        auto one = std::bit_cast<std::array<char, sizeof(Number)>>(static_cast<Number>(number));
        if (order != std::endian::native) {
            std::ranges::reverse(one);
        }
        bytes.append(one.begin(), one.end());
    }
    return bytes;
}

inline std::vector<Triangle> trianglesOf(const Mesh& mesh) {
    std::vector<Triangle> triangles;
    triangles.reserve(mesh.triangles.size());
    for (const auto& [a, b, c] : mesh.triangles) {
        triangles.push_back({mesh.positions.at(a), mesh.positions.at(b), mesh.positions.at(c)});
    }
    return triangles;
}

inline ::testing::AssertionResult isRefusedModel(std::string_view words, std::string_view bytes) {
    return isRefused(words, [&] { parseModel(bytes, "model"); });
}

/// An empty folder that lasts as long as the object.
class ModelFolder {
public:
    ModelFolder() { std::filesystem::create_directories(path_); }

    ~ModelFolder() {
        std::error_code ignored;
        std::filesystem::remove_all(path_, ignored);
    }

    const std::filesystem::path& path() const { return path_; }

    std::filesystem::path write(const std::filesystem::path& name, std::string_view bytes) const {
        std::filesystem::create_directories((path_ / name).parent_path());
        std::ofstream(path_ / name, std::ios::binary) << bytes;
        return path_ / name;
    }

private:
    std::filesystem::path path_ =
        std::filesystem::temp_directory_path() / fmt::format("kouten-models-{}", getpid());
};

}  // namespace kouten::test
