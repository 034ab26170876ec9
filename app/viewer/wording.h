#pragma once

// How the viewer spells numbers for people.

#include <array>
#include <cstdint>
#include <functional>
#include <string>
#include <string_view>

#include <kouten/core/geometry.h>

namespace kouten::app {

/// To six digits.
std::string spellNumber(double value);

/// As "1, 2.5, -3", to about a hundred-thousandth of `size` however far out it lies.
std::string spellVector(const Vec3& vector, double size);

/// Reads three numbers between commas or spaces. Those that are spelled as spellVector spells
/// `before` keep all their digits. Throws Error for anything else.
Vec3 readVector(std::string_view text, const Vec3& before, double size);

/// Two numbers, the lower first. Throws Error for anything else.
std::array<double, 2> readRange(std::string_view text);

/// "all", a small number, or hexadecimal.
std::string spellBits(std::uint32_t bits);

/// Throws Error for what is not up to 32 bits.
std::uint32_t readBits(std::string_view text);

/// As in "1 box" and "2,048 boxes".
std::string spellCount(std::uint64_t count, std::string_view one, std::string_view several);

/// Turns spaces into line feeds, so that each line fits if its words do. A number or a path is
/// never broken at its dots, as ImGui would break it.
std::string breakAtSpaces(std::string text, const std::function<bool(std::string_view)>& fits);

}  // namespace kouten::app
