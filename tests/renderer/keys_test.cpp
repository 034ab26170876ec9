#include "renderer/src/keys.h"

#include <set>

#define GLFW_INCLUDE_NONE
#include <GLFW/glfw3.h>
#include <gtest/gtest.h>

namespace kouten::test {
namespace {

TEST(Keys, AreNamedByWhatTheyType) {
    using detail::keyOf;
    EXPECT_EQ(keyOf(GLFW_KEY_Q, "q"), Key::Q);
    EXPECT_EQ(keyOf(GLFW_KEY_KP_7, "7"), Key::Digit7);
    EXPECT_EQ(keyOf(GLFW_KEY_KP_ENTER, ""), Key::Enter);
    EXPECT_EQ(keyOf(GLFW_KEY_F12, ""), Key::F12);
    EXPECT_EQ(keyOf(GLFW_KEY_UNKNOWN, ""), Key::Other);

    // French, Dvorak, German and Russian.
    EXPECT_EQ(keyOf(GLFW_KEY_Q, "a"), Key::A);
    EXPECT_EQ(keyOf(GLFW_KEY_M, ","), Key::Comma);
    EXPECT_EQ(keyOf(GLFW_KEY_6, "-"), Key::Digit6);
    EXPECT_EQ(keyOf(GLFW_KEY_Z, ";"), Key::Semicolon);
    EXPECT_EQ(keyOf(GLFW_KEY_LEFT_BRACKET, "ü"), Key::Other);
    EXPECT_EQ(keyOf(GLFW_KEY_H, "р"), Key::H);
}

TEST(Keys, EachHasANameOfItsOwn) {
    std::set<std::string_view> names;
    for (int key = 0; key <= static_cast<int>(Key::RightParenthesis); ++key) {
        EXPECT_TRUE(names.insert(nameOf(static_cast<Key>(key))).second) << key;
    }
    EXPECT_EQ(nameOf(Key::Other), "");
    EXPECT_EQ(nameOf(Key::Z), "Z");
    EXPECT_EQ(nameOf(Key::Digit0), "0");
    EXPECT_EQ(nameOf(Key::F10), "F10");
    EXPECT_EQ(nameOf(Key::Escape), "Esc");
}

}  // namespace
}  // namespace kouten::test
