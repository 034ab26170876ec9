#pragma once

#include <cfloat>
#include <functional>
#include <map>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "app/viewer/panels/gui.h"
#include "app/viewer/panels/spot.h"
#include "app/viewer/panels/theme.h"

namespace kouten::app {

struct ButtonStyle {
    /// The key that does the same, shown after the label.
    std::string_view key = {};

    /// 0 to fit the label.
    float width = 0;

    bool is_on = false;
    bool is_enabled = true;
    bool repeats = false;
};

/// The widgets that the panels are made of, with their labels in one column. Each that takes input
/// returns whether it changed.
class Widgets {
public:
    explicit Widgets(Gui& gui) : gui_(gui) {}

    void startPass() {
        spots_.clear();
        widest_label_ = 0;
        is_sliding_ = false;
    }

    const std::vector<Spot>& spots() const { return spots_; }

    /// Whether any widget has changed since the last call.
    bool takeActivity() { return std::exchange(has_acted_, false); }

    /// Whether the mouse held a slider in the latest pass.
    bool isSliding() const { return is_sliding_; }

    /// Notes ImGui's latest item as a spot, and passes on whether it changed.
    bool mark(std::string_view name, std::string_view text = {}, bool has_changed = false);

    /// The width of each of several widgets that share what is left of a line.
    static float shareOfLine(int count);

    /// A region that scrolls, up to ImGui::EndChild().
    static void beginPaddedChild(const char* id, float height);

    /// Each sets the column of labels until the next pass. With 0 it is as wide as usual.
    void setLabelWidth(float width) { widest_label_ = width; }

    void makeRoomFor(std::string_view label);

    /// Between the lines of readings.
    static float readingGap();

    /// Starts a sunken list. If it scrolls, part of a row peeps out. End it with ImGui::EndChild.
    static void beginList(const char* id, std::size_t rows, float row_gap, float most_rows = 5.4F);

    /// A whole list of any length, of which only the rows in sight are laid out. Each is `lines`
    /// high. It scrolls to `wanted_row`, if that is out of sight.
    static void longList(const char* id, std::size_t rows, float most_rows,
                         const std::function<void(std::size_t row)>& lay_out_row,
                         std::optional<std::size_t> wanted_row = {}, int lines = 1);

    /// A row of buttons, of which one is on. Returns the one that was pressed.
    std::optional<std::size_t> tabs(std::span<const std::string> names, std::size_t chosen);

    /// Wraps at the edge of the panel.
    void text(std::string_view text, const Rgba& color = theme::kText);
    void note(std::string_view text);

    /// Cut short with an ellipsis if it is wider than `width`, and then whole in a tooltip.
    void clippedText(std::string_view text, float width, const Rgba& color = theme::kText);

    /// A name without spaces to break at, on up to two lines.
    void longName(std::string_view name);

    void heading(std::string_view title);

    /// Starts a line, and leaves the cursor in the column of values.
    void label(std::string_view label, bool is_for_frame = true,
               const Rgba& color = theme::kDimText);

    void reading(std::string_view name, std::string_view value, const Rgba& color = theme::kText);

    /// On up to two lines.
    void nameReading(std::string_view name, std::string_view value);

    bool button(const std::string& name, const ButtonStyle& style = {});
    static float widthOfButton(const std::string& name, std::string_view key);

    /// The tick takes the colour of what it shows in the scene.
    bool checkbox(const std::string& name, bool& is_on, const Rgba& color = theme::kBrightAccent);

    bool slider(const std::string& name, double& value, double least, double most,
                const char* format);

    /// A line with a list to drop down. Returns the option that was chosen.
    std::optional<std::size_t> choice(const std::string& name, const std::string& shown,
                                      std::span<const std::string> options);

    /// A line with a text field. Returns what was typed once the user leaves it.
    std::optional<std::string> field(const std::string& name, const std::string& shown,
                                     const char* hint = "", float width = -FLT_MIN);

    /// A line of a list, drawn over a background that is lit if it is chosen.
    bool listRow(std::string_view name, bool is_chosen, const std::function<void()>& contents,
                 int lines = 1);

    bool menu(const std::string& name);
    bool menuItem(const std::string& name, std::string_view key = {}, bool is_ticked = false,
                  bool is_enabled = true);

private:
    float labelColumn() const;

    Gui& gui_;
    std::vector<Spot> spots_;

    /// What is being typed into fields.
    std::map<ImGuiID, std::string> drafts_;

    float widest_label_ = 0;
    bool has_acted_ = false;
    bool is_sliding_ = false;
};

/// The height of a line of text, which the panels' sizes are multiples of.
inline float em() {
    return ImGui::GetFontSize();
}

inline float widthOf(std::string_view text) {
    return text.empty() ? 0 : ImGui::CalcTextSize(text.data(), text.data() + text.size()).x;
}

/// ImGui::InputText for a string of any length.
bool editText(const char* id, std::string& text, const char* hint, ImGuiInputTextFlags flags);

}  // namespace kouten::app
