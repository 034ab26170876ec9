#pragma once

#include <ostream>
#include <string>
#include <string_view>

#include <fmt/format.h>
#include <gtest/gtest.h>

#include <kouten/core/error.h>
#include <kouten/core/geometry.h>

namespace glm {

inline std::ostream& operator<<(std::ostream& stream, const kouten::Vec3& v) {
    return stream << fmt::format("({}, {}, {})", v.x, v.y, v.z);
}

}  // namespace glm

namespace kouten::test {

inline ::testing::AssertionResult isNear(const Vec3& actual, const Vec3& expected,
                                         double tolerance) {
    if (glm::distance(actual, expected) <= tolerance) {
        return ::testing::AssertionSuccess();
    }
    return ::testing::AssertionFailure()
           << actual << " is not within " << tolerance << " of " << expected;
}

/// Whether `action` throws an Error whose message contains `words`.
template <typename Action>
::testing::AssertionResult isRefused(std::string_view words, const Action& action) {
    try {
        action();
    } catch (const Error& error) {
        if (std::string_view(error.what()).find(words) != std::string_view::npos) {
            return ::testing::AssertionSuccess();
        }
        return ::testing::AssertionFailure() << '"' << error.what() << "\" lacks: " << words;
    }
    return ::testing::AssertionFailure() << "nothing was thrown; expected: " << words;
}

}  // namespace kouten::test
