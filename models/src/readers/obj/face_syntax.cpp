#include "models/src/readers/obj/face_syntax.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <limits>

#include <fmt/format.h>

#include <kouten/core/error.h>

#include "core/src/text/text.h"

namespace kouten::readers::obj {
namespace {

/// Whether every corner is `v`, `v/t`, `v//n` or `v/t/n`, in integers that fit an int.
bool arePlainCorners(std::string_view text) {
    constexpr int kMostDigits = std::numeric_limits<int>::digits10;

    int digits = 0;
    int slashes = 0;
    char previous = ' ';
    for (const char c : text) {
        if (c >= '0' && c <= '9') {
            if (++digits > kMostDigits) {
                return false;
            }
        } else if (c == ' ' && (digits > 0 || previous == ' ')) {
            digits = 0;
            slashes = 0;
        } else if (c == '/' && (digits > 0 || previous == '/') && slashes < 2) {
            digits = 0;
            ++slashes;
        } else if (c != '-' || digits > 0 || previous == '-') {
            return false;
        }
        previous = c;
    }
    return digits > 0;
}

/// A corner's three indices, with 0 for those that it leaves out. An index may be spelt as any
/// whole number: scripts write 7.0 and 7.000e+00.
std::array<int, 3> indicesOfCorner(std::string_view corner) {
    std::array<int, 3> indices{};
    std::string_view rest = corner;
    for (std::size_t field = 0; field == 0 || !rest.empty(); ++field) {
        const std::string_view text = rest.substr(0, rest.find('/'));
        rest.remove_prefix(std::min(text.size() + 1, rest.size()));

        const auto number = text.empty() && field > 0 ? std::optional(0.0) : parseNumber(text);
        if (field == indices.size() || !number || *number != std::floor(*number)) {
            throw Error(fmt::format("a face's corner {} is not an index, or v/vt/vn in indices",
                                    quote(corner)));
        }
        if (std::abs(*number) <= std::numeric_limits<int>::max()) {
            indices[field] = static_cast<int>(*number);
        } else if (field == 0) {
            throw Error(fmt::format("vertex index {} is out of range", quote(text)));
        } else {
            indices[field] = std::numeric_limits<int>::max();
        }
    }
    return indices;
}

}  // namespace

std::string_view cleanCorners(std::string_view corners, std::string& storage) {
    if (arePlainCorners(corners)) {
        return corners;
    }

    storage.clear();
    for (std::string_view corner; !(corner = takeWord(corners)).empty();) {
        const auto [position, texture_coordinate, normal] = indicesOfCorner(corner);
        storage += fmt::format("{}/{}/{} ", position, texture_coordinate, normal);
    }
    if (storage.empty()) {
        throw Error("a face has no vertices; it looks cut short");
    }
    return storage;
}

bool checkLastFace(const Statement& face) {
    if (face.lacks_continuation) {
        throw Error("a face is continued, but no line follows; the file looks cut short");
    }

    // What the corners before the last have in common.
    std::string_view rest = face.arguments;
    std::string_view last = takeWord(rest);
    std::array<double, 3> least;
    least.fill(std::numeric_limits<double>::infinity());
    for (std::string_view next; !(next = takeWord(rest)).empty(); last = next) {
        const std::array<int, 3> indices = indicesOfCorner(last);
        for (std::size_t field = 0; field < indices.size(); ++field) {
            least[field] = std::min<double>(least[field], std::abs(indices[field]));
        }
    }

    // Neighbouring corners have indices of like size, and a lost digit makes one ten times less.
    bool has_short_index = false;
    const std::array<int, 3> indices = indicesOfCorner(last);
    for (std::size_t field = 0; field < indices.size(); ++field) {
        if (field > 0 && indices[field] == 0 && least[field] > 0 && std::isfinite(least[field])) {
            throw Error(
                fmt::format("the last corner, {}, lacks an index that the others have; the "
                            "file looks cut short",
                            quote(last)));
        }
        has_short_index |= least[field] >= 100 && 5.0 * std::abs(indices[field]) < least[field];
    }
    return has_short_index;
}

}  // namespace kouten::readers::obj
