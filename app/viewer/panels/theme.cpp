#include "app/viewer/panels/theme.h"

#include <initializer_list>

namespace kouten::app {

void applyTheme(float scale) {
    ImGuiStyle style;
    style.WindowPadding = {12, 10};
    style.FramePadding = {7, 3};
    style.ItemSpacing = {6, 5};
    style.ItemInnerSpacing = {6, 4};
    style.CellPadding = {4, 1};
    style.ScrollbarSize = 10;
    style.GrabMinSize = 12;
    style.WindowMinSize = {8, 8};
    style.WindowBorderSize = 0;
    style.ChildBorderSize = 0;
    style.FrameRounding = 4;
    style.GrabRounding = 3;
    style.ChildRounding = 4;
    style.PopupRounding = 6;
    style.DisabledAlpha = 0.4F;
    style.ScaleAllSizes(scale);

    const auto paint = [&](const Rgba& color, std::initializer_list<ImGuiCol> parts) {
        for (const ImGuiCol part : parts) {
            style.Colors[part] = toImGui(color);
        }
    };
    paint(theme::kText, {ImGuiCol_Text});
    paint(theme::kDimText, {ImGuiCol_TextDisabled, ImGuiCol_ScrollbarGrabActive});
    paint(theme::kPanel, {ImGuiCol_WindowBg});
    paint(theme::kFloating, {ImGuiCol_PopupBg});
    paint(theme::kWell, {ImGuiCol_MenuBarBg, ImGuiCol_ChildBg});
    paint(theme::kRaised, {ImGuiCol_Button, ImGuiCol_FrameBg, ImGuiCol_Separator});
    paint(theme::kHovered, {ImGuiCol_ButtonHovered, ImGuiCol_FrameBgHovered, ImGuiCol_FrameBgActive,
                            ImGuiCol_HeaderHovered, ImGuiCol_Border, ImGuiCol_ScrollbarGrab,
                            ImGuiCol_ScrollbarGrabHovered});
    paint(theme::kAccent, {ImGuiCol_ButtonActive, ImGuiCol_Header, ImGuiCol_HeaderActive,
                           ImGuiCol_TextSelectedBg, ImGuiCol_SliderGrab});
    paint(theme::kBrightAccent,
          {ImGuiCol_CheckMark, ImGuiCol_SliderGrabActive, ImGuiCol_PlotHistogram});
    paint(Rgba(0, 0, 0, 0.45), {ImGuiCol_ModalWindowDimBg});
    paint(Rgba(0), {ImGuiCol_ScrollbarBg, ImGuiCol_NavHighlight});
    ImGui::GetStyle() = style;
}

}  // namespace kouten::app
