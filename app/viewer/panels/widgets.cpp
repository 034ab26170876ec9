#include "app/viewer/panels/widgets.h"

#include <algorithm>
#include <cmath>

#include <imgui_internal.h>

#include "app/viewer/wording.h"

namespace kouten::app {
namespace {

/// In ems.
constexpr float kLabelWidth = 5;
constexpr float kKeyGap = 0.4F;

}  // namespace

bool editText(const char* id, std::string& text, const char* hint, ImGuiInputTextFlags flags) {
    const ImGuiInputTextCallback resize = [](ImGuiInputTextCallbackData* data) {
        std::string& buffer = *static_cast<std::string*>(data->UserData);
        buffer.resize(static_cast<std::size_t>(data->BufTextLen));
        data->Buf = buffer.data();
        return 0;
    };
    return ImGui::InputTextWithHint(id, hint, text.data(), text.capacity() + 1,
                                    flags | ImGuiInputTextFlags_CallbackResize, resize, &text);
}

bool Widgets::mark(std::string_view name, std::string_view text, bool has_changed) {
    const ImVec2 center = ImRect(ImGui::GetItemRectMin(), ImGui::GetItemRectMax()).GetCenter();
    spots_.push_back({std::string(name),
                      std::string(text),
                      {center.x, center.y},
                      ImGui::GetCurrentWindow()->ClipRect.Contains(center)});
    gui_.needCharacters(text);
    has_acted_ |= has_changed;
    return has_changed;
}

float Widgets::shareOfLine(int count) {
    const float gap = ImGui::GetStyle().ItemSpacing.x;
    return std::floor((ImGui::GetContentRegionAvail().x + gap) / static_cast<float>(count) - gap);
}

void Widgets::makeRoomFor(std::string_view label) {
    widest_label_ = std::max(widest_label_, widthOf(label));
}

float Widgets::readingGap() {
    return std::round(0.12F * em());
}

void Widgets::beginPaddedChild(const char* id, float height) {
#if IMGUI_VERSION_NUM < 19000
    ImGui::BeginChild(id, {0, height}, false, ImGuiWindowFlags_AlwaysUseWindowPadding);
#else
    ImGui::BeginChild(id, {0, height}, ImGuiChildFlags_AlwaysUseWindowPadding);
#endif
}

void Widgets::beginList(const char* id, std::size_t rows, float row_gap, float most_rows) {
    const ImVec2 padding = ImGui::GetStyle().ItemSpacing;
    const float shown = std::min(static_cast<float>(rows), most_rows);
    ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, padding);
    beginPaddedChild(id, std::ceil(shown * (em() + row_gap) - row_gap + 2 * padding.y));
    ImGui::PopStyleVar();
}

void Widgets::longList(const char* id, std::size_t rows, float most_rows,
                       const std::function<void(std::size_t row)>& lay_out_row,
                       std::optional<std::size_t> wanted_row, int lines) {
    const auto height = static_cast<float>(lines);
    const float gap = ImGui::GetStyle().ItemSpacing.y;
    const float stride = height * em() + gap;
    beginList(id, rows * static_cast<std::size_t>(lines), gap / height, most_rows * height);
    if (wanted_row) {
        const float top = stride * static_cast<float>(*wanted_row);
        const float slack = ImGui::GetWindowHeight() - stride - gap;
        if (top < ImGui::GetScrollY() || top > ImGui::GetScrollY() + slack) {
            ImGui::SetScrollY(std::max(top - slack / 2, 0.0F));
        }
    }
    ImGuiListClipper clipper;
    for (clipper.Begin(static_cast<int>(rows), stride); clipper.Step();) {
        for (int row = clipper.DisplayStart; row < clipper.DisplayEnd; ++row) {
            ImGui::PushID(row);
            lay_out_row(static_cast<std::size_t>(row));
            ImGui::PopID();
        }
    }
    ImGui::EndChild();
}

std::optional<std::size_t> Widgets::tabs(std::span<const std::string> names, std::size_t chosen) {
    constexpr float kGap = 2;
    float spare = ImGui::GetContentRegionAvail().x + kGap;
    for (const std::string& name : names) {
        spare -= widthOfButton(name, {}) + kGap;
    }

    std::optional<std::size_t> pressed;
    for (std::size_t i = 0; i < names.size(); ++i) {
        if (i > 0) {
            ImGui::SameLine(0, kGap);
        }
        const float width = i + 1 == names.size() ? ImGui::GetContentRegionAvail().x
                                                  : widthOfButton(names[i], {}) +
                                                        spare / static_cast<float>(names.size());
        if (button(names[i], {.width = std::max(std::floor(width), 1.0F), .is_on = i == chosen})) {
            pressed = i;
        }
    }
    return pressed;
}

void Widgets::text(std::string_view text, const Rgba& color) {
    gui_.needCharacters(text);
    ImGui::PushStyleColor(ImGuiCol_Text, toImGui(color));
    const float width = ImGui::GetContentRegionAvail().x;
    const auto fits = [&](std::string_view line) { return widthOf(line) <= width; };
    ImGui::PushTextWrapPos();
    ImGui::TextUnformatted(breakAtSpaces(std::string(text), fits).c_str());
    ImGui::PopTextWrapPos();
    ImGui::PopStyleColor();
}

void Widgets::note(std::string_view text) {
    this->text(text, theme::kDimText);
    mark("Note", text);
}

void Widgets::clippedText(std::string_view text, float width, const Rgba& color) {
    gui_.needCharacters(text);
    ImGui::Dummy({std::max(std::min(width, widthOf(text)), 1.0F), em()});
    const ImVec2 from = ImGui::GetItemRectMin();
    const ImVec2 to(from.x + width, from.y + em());
    ImGui::PushStyleColor(ImGuiCol_Text, toImGui(color));
    ImGui::RenderTextEllipsis(ImGui::GetWindowDrawList(), from, to, to.x,
#if IMGUI_VERSION_NUM < 19200
                              to.x,
#endif
                              std::string(text).c_str(), nullptr, nullptr);
    ImGui::PopStyleColor();
    if (widthOf(text) > width && ImGui::IsItemHovered(ImGuiHoveredFlags_AllowWhenOverlapped)) {
        ImGui::SetTooltip("%s", std::string(text).c_str());
    }
}

void Widgets::longName(std::string_view name) {
    const float width = ImGui::GetContentRegionAvail().x;
    const char* rest = nullptr;
    ImGui::GetFont()->CalcTextSizeA(em(), width, 0, name.data(), name.data() + name.size(), &rest);
    const std::size_t first = name.empty() ? 0 : static_cast<std::size_t>(rest - name.data());
    ImGui::BeginGroup();
    clippedText(name.substr(0, first), width + 1);
    if (first < name.size()) {
        ImGui::SetCursorPosY(ImGui::GetCursorPosY() - ImGui::GetStyle().ItemSpacing.y);
        clippedText(name.substr(first), width);
    }
    ImGui::EndGroup();
}

void Widgets::heading(std::string_view title) {
    ImGui::Dummy({0, 0.1F * em()});
    text(title, theme::kBrightAccent);
    const ImVec2 end = ImGui::GetItemRectMax();
    const float y = std::floor(end.y - 0.45F * em());
    const float right = ImGui::GetCursorScreenPos().x + ImGui::GetContentRegionAvail().x;
    ImGui::GetWindowDrawList()->AddLine({end.x + 0.5F * em(), y}, {right, y},
                                        packed(theme::kRaised));
}

void Widgets::label(std::string_view label, bool is_for_frame, const Rgba& color) {
    const float left = ImGui::GetCursorPosX();
    const float column = labelColumn();
    if (is_for_frame) {
        ImGui::AlignTextToFramePadding();
    }
    text(label, color);
    ImGui::SameLine();
    ImGui::SetCursorPosX(std::max(ImGui::GetCursorPosX(), left + column));
}

void Widgets::reading(std::string_view name, std::string_view value, const Rgba& color) {
    ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {ImGui::GetStyle().ItemSpacing.x, readingGap()});
    label(name, false);
    text(value, color);
    mark(name, value);
    ImGui::PopStyleVar();
}

void Widgets::nameReading(std::string_view name, std::string_view value) {
    ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {ImGui::GetStyle().ItemSpacing.x, readingGap()});
    label(name, false);
    longName(value);
    mark(name, value);
    ImGui::PopStyleVar();
}

float Widgets::widthOfButton(const std::string& name, std::string_view key) {
    return ImGui::CalcTextSize(name.c_str(), nullptr, true).x +
           (key.empty() ? 0 : kKeyGap * em() + widthOf(key)) + 2 * ImGui::GetStyle().FramePadding.x;
}

bool Widgets::button(const std::string& name, const ButtonStyle& style) {
    const ImVec2 padding = ImGui::GetStyle().FramePadding;
    const bool has_room = style.width == 0 || widthOfButton(name, style.key) <= style.width;
    const std::string_view key = has_room ? style.key : "";
    const float least_width = widthOfButton(name, key);
    const float width = style.width > 0 ? style.width : least_width;

    ImGui::BeginDisabled(!style.is_enabled);
    ImGui::PushStyleColor(ImGuiCol_Button, toImGui(style.is_on ? theme::kAccent : theme::kRaised));
    ImGui::PushStyleColor(ImGuiCol_ButtonHovered,
                          toImGui(style.is_on ? theme::kAccent : theme::kHovered));
    ImGui::PushButtonRepeat(style.repeats);
    ImGui::PushID(name.c_str());
    const bool is_pressed = ImGui::Button("", {width, 0});
    ImGui::PopID();
    ImGui::PopButtonRepeat();
    ImGui::PopStyleColor(2);

    const ImVec2 corner = ImGui::GetItemRectMin();
    const float left = corner.x + std::max(std::floor((width - least_width) / 2), -padding.x);
    ImGui::RenderTextClipped({left + padding.x, corner.y + padding.y}, ImGui::GetItemRectMax(),
                             name.c_str(), nullptr, nullptr);
    ImGui::GetWindowDrawList()->AddText(
        {left + least_width - padding.x - widthOf(key), corner.y + padding.y},
        packed({Color(theme::kText), 0.5F}), std::string(key).c_str());
    ImGui::EndDisabled();
    return mark(name, style.is_on ? "on" : "off", is_pressed);
}

bool Widgets::checkbox(const std::string& name, bool& is_on, const Rgba& color) {
    ImGui::PushStyleColor(ImGuiCol_CheckMark, toImGui(color));
    ImGui::PushStyleVar(ImGuiStyleVar_FramePadding, {0, 0});
    const bool has_changed = ImGui::Checkbox(name.c_str(), &is_on);
    ImGui::PopStyleVar();
    ImGui::PopStyleColor();
    return mark(name, is_on ? "on" : "off", has_changed);
}

bool Widgets::slider(const std::string& name, double& value, double least, double most,
                     const char* format) {
    label(name);
    ImGui::SetNextItemWidth(-FLT_MIN);
    const bool has_changed =
        ImGui::SliderScalar(("##" + name).c_str(), ImGuiDataType_Double, &value, &least, &most,
                            format, ImGuiSliderFlags_AlwaysClamp);
    is_sliding_ |= ImGui::IsItemActive() && ImGui::IsMouseDown(0);
    return mark(name, {}, has_changed);
}

std::optional<std::size_t> Widgets::choice(const std::string& name, const std::string& shown,
                                           std::span<const std::string> options) {
    label(name);
    const ImVec2 corner = ImGui::GetCursorScreenPos();
    spots_.push_back({name, shown, {corner.x + em(), corner.y + em() / 2}});
    gui_.needCharacters(shown);
    ImGui::SetNextItemWidth(-FLT_MIN);
    std::optional<std::size_t> chosen;
    if (!ImGui::BeginCombo(("##" + name).c_str(), shown.c_str(), ImGuiComboFlags_HeightLarge)) {
        return chosen;
    }
    for (std::size_t i = 0; i < options.size(); ++i) {
        ImGui::PushID(static_cast<int>(i));
        if (listRow(options[i], options[i] == shown,
                    [&] { clippedText(options[i], ImGui::GetContentRegionAvail().x); })) {
            chosen = i;
            ImGui::CloseCurrentPopup();
        }
        ImGui::PopID();
    }
    ImGui::EndCombo();
    return chosen;
}

std::optional<std::string> Widgets::field(const std::string& name, const std::string& shown,
                                          const char* hint, float width) {
    label(name);
    ImGui::SetNextItemWidth(width);
    const std::string id = "##" + name;
    const ImGuiID key = ImGui::GetID(id.c_str());
    const auto old_draft = drafts_.find(key);
    std::string typed = old_draft != drafts_.end() ? old_draft->second : shown;
    if (editText(id.c_str(), typed, hint, ImGuiInputTextFlags_AutoSelectAll)) {
        drafts_[key] = typed;
    }

    // Far or tiny coordinates can be wider than the field.
    const float room = ImGui::GetItemRectSize().x - 2 * ImGui::GetStyle().FramePadding.x;
    if (widthOf(typed) > room && ImGui::IsItemHovered() && !ImGui::IsItemActive()) {
        ImGui::SetTooltip("%s", typed.c_str());
        mark(name + " in full", typed);
    }

    const bool is_left = !ImGui::IsItemActive() && drafts_.erase(key) > 0 && typed != shown;
    return mark(name, typed, is_left) ? std::optional(typed) : std::nullopt;
}

bool Widgets::listRow(std::string_view name, bool is_chosen, const std::function<void()>& contents,
                      int lines) {
    const float left = ImGui::GetCursorPosX();
    ImGui::PushStyleColor(ImGuiCol_HeaderHovered,
                          toImGui(is_chosen ? theme::kAccent : theme::kRaised));
#if IMGUI_VERSION_NUM < 19100
    const int flags = ImGuiSelectableFlags_AllowItemOverlap | ImGuiSelectableFlags_DontClosePopups;
#else
    const int flags = ImGuiSelectableFlags_AllowOverlap | ImGuiSelectableFlags_NoAutoClosePopups;
#endif
    const bool is_pressed =
        ImGui::Selectable("##row", is_chosen, flags, {0, static_cast<float>(lines) * em()});
    ImGui::PopStyleColor();
    mark(name, is_chosen ? "on" : "off", is_pressed);
    ImGui::SameLine();
    ImGui::SetCursorPosX(left);
    contents();
    return is_pressed;
}

bool Widgets::menu(const std::string& name) {
    const ImVec2 corner = ImGui::GetCursorScreenPos();
    spots_.push_back({name, "", {corner.x + widthOf(name) / 2, corner.y + em() / 2}});
    return ImGui::BeginMenu(name.c_str());
}

bool Widgets::menuItem(const std::string& name, std::string_view key, bool is_ticked,
                       bool is_enabled) {
    return mark(name, is_ticked ? "on" : "off",
                ImGui::MenuItem(name.c_str(), std::string(key).c_str(), is_ticked, is_enabled));
}

float Widgets::labelColumn() const {
    const float wanted = widest_label_ > 0 ? widest_label_ + 0.7F * em() : kLabelWidth * em();
    return std::floor(std::min(wanted, ImGui::GetContentRegionAvail().x / 2));
}

}  // namespace kouten::app
