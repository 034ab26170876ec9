#pragma once

#include <cstddef>
#include <functional>
#include <set>
#include <string>
#include <string_view>

#include <kouten/renderer/events.h>

struct ImGuiContext;

namespace kouten::app {

/// The desktop's, in UTF-8. Without one, copied text stays within the panels.
struct Clipboard {
    std::function<void(const std::string&)> copy;
    std::function<std::string()> paste;
};

/// Dear ImGui, fed with a window's events. Only `draw` needs OpenGL.
///
/// ImGui reads the state of the mouse and the keys once a frame, and would miss a quick click. So
/// each event gets passes of its own, which lay the widgets out and draw nothing.
class Gui {
public:
    Gui(std::function<void()> lay_out, Clipboard clipboard);

    /// If it has drawn, the context that it drew in must still be current.
    ~Gui();

    Gui(const Gui&) = delete;
    Gui& operator=(const Gui&) = delete;

    void resize(PixelSize size, float scale);

    void advance(double seconds) { seconds_since_pass_ += seconds; }

    /// Returns whether the event was meant for a widget.
    bool handle(const Event& event);

    /// Whether keys go to a text field.
    bool isTyping() const;

    /// Whether the mouse holds a widget down.
    bool isHeld() const;

    void pass();

    /// Makes passes until the widgets stay as they are.
    void settle();

    /// Whether they settled on something else than what was drawn last.
    bool looksDifferent() const { return settled_look_ != drawn_look_ || is_texture_stale_; }

    /// Draws the latest pass in the current OpenGL context. Throws Error if it cannot.
    void draw();

    /// The font holds only the characters that have been asked for, of the thousands in Japanese.
    void needCharacters(std::string_view text);

private:
    bool onButton(const ButtonEvent& event);
    bool onKey(const KeyEvent& event);
    void pointAt(const Vec2& pixel);
    void buildFont();

    std::function<void()> lay_out_;
    Clipboard clipboard_;
    std::string pasted_;
    ImGuiContext* context_;

    float scale_ = 1;
    std::set<char16_t> characters_;
    bool is_font_stale_ = true;
    bool is_texture_stale_ = false;
    bool has_drawn_ = false;

    double seconds_since_pass_ = 0;
    std::size_t settled_look_ = 0;
    std::size_t drawn_look_ = 0;
};

}  // namespace kouten::app
