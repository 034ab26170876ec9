#pragma once

#include <imgui.h>

#include <kouten/renderer/frame.h>

namespace kouten::app {

/// The height of a line of text, on a plain screen.
inline constexpr float kFontPixels = 18;

/// The panels are grey and blue, so that any other colour is that of something in the scene.
namespace theme {
inline constexpr Rgba kText{0.89, 0.91, 0.94, 1};
inline constexpr Rgba kDimText{0.58, 0.62, 0.69, 1};
inline constexpr Rgba kPanel{0.086, 0.094, 0.118, 1};
inline constexpr Rgba kFloating{0.118, 0.129, 0.161, 1};
inline constexpr Rgba kWell{0.055, 0.061, 0.078, 1};
inline constexpr Rgba kRaised{0.165, 0.18, 0.224, 1};
inline constexpr Rgba kHovered{0.225, 0.247, 0.306, 1};
inline constexpr Rgba kAccent{0.2, 0.4, 0.72, 1};
inline constexpr Rgba kBrightAccent{0.42, 0.66, 1, 1};
inline constexpr Rgba kError{1, 0.5, 0.48, 1};
}  // namespace theme

inline ImVec4 toImGui(const Rgba& color) {
    return {color.r, color.g, color.b, color.a};
}

inline ImU32 packed(const Rgba& color) {
    return ImGui::GetColorU32(toImGui(color));
}

/// Sets the current context's colours and sizes.
void applyTheme(float scale);

}  // namespace kouten::app
