#include "app/viewer/panels/gui.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <utility>
#include <vector>

#include <backends/imgui_impl_opengl3.h>
#include <imgui.h>
#include <imgui_internal.h>

#include <kouten/core/error.h>
#include <kouten/renderer/renderer.h>

#include "app/viewer/panels/theme.h"

namespace kouten::app {
namespace {

/// A new window takes two passes to find its size, and a new character one more to get its shape.
constexpr int kMostSettlingPasses = 6;

/// In seconds. ImGui takes no pass in which no time has passed.
constexpr double kShortestPass = 1e-4;

constexpr std::array<std::pair<ImGuiKey, Key>, 19> kEditingKeys{{
    {ImGuiKey_Tab, Key::Tab},
    {ImGuiKey_LeftArrow, Key::Left},
    {ImGuiKey_RightArrow, Key::Right},
    {ImGuiKey_UpArrow, Key::Up},
    {ImGuiKey_DownArrow, Key::Down},
    {ImGuiKey_Home, Key::Home},
    {ImGuiKey_End, Key::End},
    {ImGuiKey_Insert, Key::Insert},
    {ImGuiKey_Delete, Key::Delete},
    {ImGuiKey_Backspace, Key::Backspace},
    {ImGuiKey_Space, Key::Space},
    {ImGuiKey_Enter, Key::Enter},
    {ImGuiKey_Escape, Key::Escape},
    {ImGuiKey_A, Key::A},
    {ImGuiKey_C, Key::C},
    {ImGuiKey_V, Key::V},
    {ImGuiKey_X, Key::X},
    {ImGuiKey_Y, Key::Y},
    {ImGuiKey_Z, Key::Z},
}};

// Debian 12 has ImGui 1.86, which reads the state of keys. Later ones take key events, and from
// 1.92 they also make glyphs and the font's texture as they need them.

#if IMGUI_VERSION_NUM < 18700
void setModifiers(ImGuiIO& io, bool shift, bool control) {
    io.KeyShift = shift;
    io.KeyCtrl = control;
}

void setKey(ImGuiIO& io, ImGuiKey key, bool is_down) {
    io.KeyMap[key] = key;
    io.KeysDown[key] = is_down;
}
#else
void setModifiers(ImGuiIO& io, bool shift, bool control) {
    io.ConfigInputTrickleEventQueue = false;  // Each event has a pass of its own.
    io.AddKeyEvent(ImGuiMod_Shift, shift);
    io.AddKeyEvent(ImGuiMod_Ctrl, control);
}

void setKey(ImGuiIO& io, ImGuiKey key, bool is_down) {
    io.AddKeyEvent(key, is_down);
}
#endif

#if IMGUI_VERSION_NUM < 19200
bool bakeFont(ImFontAtlas& atlas) {
    return atlas.Build();
}

/// The font is the only texture, and may be newer than the pass.
void uploadFont(ImDrawData& data) {
    ImGui_ImplOpenGL3_DestroyFontsTexture();
    ImGui_ImplOpenGL3_CreateFontsTexture();
    for (int list = 0; list < data.CmdListsCount; ++list) {
        for (ImDrawCmd& command : data.CmdLists[list]->CmdBuffer) {
            command.TextureId = ImGui::GetIO().Fonts->TexID;
        }
    }
}
#else
bool bakeFont(ImFontAtlas& atlas) {
    ImGui::GetIO().BackendFlags |= ImGuiBackendFlags_RendererHasTextures;
    ImGui::GetStyle().FontSizeBase = 0;
    return !atlas.Fonts.empty();
}

void uploadFont(ImDrawData& /*data*/) {}
#endif

/// A hash of all the vertices of the latest pass.
std::size_t lookOfPass() {
    const ImDrawData& data = *ImGui::GetDrawData();
    std::size_t look = 0;
    for (int list = 0; list < data.CmdListsCount; ++list) {
        const ImVector<ImDrawVert>& vertices = data.CmdLists[list]->VtxBuffer;
        const std::string_view bytes(reinterpret_cast<const char*>(vertices.Data),
                                     static_cast<std::size_t>(vertices.size_in_bytes()));
        look = 31 * look + std::hash<std::string_view>()(bytes);
    }
    return look;
}

/// ImGui aborts on a file that it cannot read, and draws nothing with one that is no font.
bool addSystemFont(ImFontAtlas& atlas, float pixels, const ImWchar* ranges) {
    const std::optional<std::filesystem::path> path = findFont();
    std::size_t size = 0;
    void* const bytes = path ? ImFileLoadToMemory(path->c_str(), "rb", &size) : nullptr;
    if (bytes == nullptr) {
        return false;
    }
    const std::string_view tag(static_cast<const char*>(bytes), std::min<std::size_t>(size, 4));
    if (tag != std::string_view("\0\1\0\0", 4) && tag != "true" && tag != "ttcf" && tag != "OTTO") {
        IM_FREE(bytes);
        return false;
    }

    ImFontConfig config;
    config.OversampleH = 2;
    config.RasterizerMultiply = 1.25F;
    atlas.AddFontFromMemoryTTF(bytes, static_cast<int>(size), pixels, &config, ranges);
    return bakeFont(atlas);
}

}  // namespace

Gui::Gui(std::function<void()> lay_out, Clipboard clipboard)
    : lay_out_(std::move(lay_out)),
      clipboard_(std::move(clipboard)),
      context_(ImGui::CreateContext()) {
    ImGui::SetCurrentContext(context_);
    ImGuiIO& io = ImGui::GetIO();
    io.IniFilename = nullptr;
    io.LogFilename = nullptr;

    // A blinking cursor would keep the window awake.
    io.ConfigInputTextCursorBlink = false;

    if (clipboard_.copy && clipboard_.paste) {
        io.ClipboardUserData = this;
        io.SetClipboardTextFn = [](void* gui, const char* text) {
            static_cast<Gui*>(gui)->clipboard_.copy(text);
        };
        io.GetClipboardTextFn = [](void* gui) {
            Gui& self = *static_cast<Gui*>(gui);
            self.pasted_ = self.clipboard_.paste();
            return self.pasted_.c_str();
        };
    }
}

Gui::~Gui() {
    ImGui::SetCurrentContext(context_);
    if (has_drawn_) {
        ImGui_ImplOpenGL3_Shutdown();
    }
    ImGui::DestroyContext(context_);
}

void Gui::resize(PixelSize size, float scale) {
    context_->IO.DisplaySize = {static_cast<float>(size.width), static_cast<float>(size.height)};
    is_font_stale_ |= std::exchange(scale_, scale) != scale;
}

bool Gui::handle(const Event& event) {
    ImGuiIO& io = context_->IO;
    if (const auto* move = std::get_if<PointerMoveEvent>(&event)) {
        pointAt(move->position);
    } else if (const auto* button = std::get_if<ButtonEvent>(&event)) {
        return onButton(*button);
    } else if (const auto* key = std::get_if<KeyEvent>(&event)) {
        return onKey(*key);
    } else if (const auto* scroll = std::get_if<ScrollEvent>(&event)) {
        pointAt(scroll->position);
        io.MouseWheel = static_cast<float>(scroll->notches);
        pass();
        return io.WantCaptureMouse;
    } else if (const auto* text = std::get_if<TextEvent>(&event); text != nullptr && isTyping()) {
        setModifiers(io, false, false);
        io.AddInputCharacter(text->character);
        pass();
        return true;
    }
    return false;
}

bool Gui::isTyping() const {
    return context_->ActiveId != 0 && context_->ActiveId == context_->InputTextState.ID;
}

bool Gui::isHeld() const {
    return context_->IO.MouseDown[0] && context_->IO.WantCaptureMouse;
}

void Gui::pass() {
    ImGui::SetCurrentContext(context_);
    if (std::exchange(is_font_stale_, false)) {
        applyTheme(scale_);
        buildFont();
    }
    ImGui::GetIO().DeltaTime =
        static_cast<float>(std::max(std::exchange(seconds_since_pass_, 0), kShortestPass));
    ImGui::NewFrame();
    lay_out_();
    ImGui::Render();
}

void Gui::settle() {
    for (int passes = 1; passes <= kMostSettlingPasses; ++passes) {
        pass();
        const std::size_t look = lookOfPass();
        if (std::exchange(settled_look_, look) == look && passes > 2 && !is_font_stale_) {
            break;
        }
    }
}

void Gui::draw() {
    ImGui::SetCurrentContext(context_);
    if (!has_drawn_) {
        if (!ImGui_ImplOpenGL3_Init("#version 330")) {
            throw Error("cannot draw the panels, which need libGL.so.1");
        }
        has_drawn_ = true;
        ImGui_ImplOpenGL3_CreateDeviceObjects();
    }
    drawn_look_ = settled_look_;

    ImDrawData& data = *ImGui::GetDrawData();
    if (std::exchange(is_texture_stale_, false)) {
        uploadFont(data);
    }
    ImGui_ImplOpenGL3_RenderDrawData(&data);
}

void Gui::needCharacters(std::string_view text) {
    for (const char *next = text.data(), *end = next + text.size(); next < end;) {
        unsigned int character = 0;
        next += std::max(ImTextCharFromUtf8(&character, next, end), 1);
        if (character > 0xff) {
            is_font_stale_ |= characters_.insert(static_cast<char16_t>(character)).second;
        }
    }
}

bool Gui::onButton(const ButtonEvent& event) {
    ImGuiIO& io = context_->IO;
    pointAt(event.position);
    setModifiers(io, event.shift, event.control);
    pass();

    const bool is_for_widget = io.WantCaptureMouse;
    io.MouseDown[static_cast<int>(event.button)] = event.pressed;
    pass();

    // A release goes on, to end any drag that began in the scene.
    return is_for_widget && event.pressed;
}

/// A key is down for one pass. The keyboard repeats it, where ImGui would go by slow frames.
bool Gui::onKey(const KeyEvent& event) {
    pass();
    if (!event.pressed || !isTyping()) {
        return false;
    }
    ImGuiIO& io = context_->IO;
    setModifiers(io, event.shift, event.control);
    for (const auto& [imgui_key, key] : kEditingKeys) {
        if (key == event.key) {
            for (const bool is_down : {true, false}) {
                setKey(io, imgui_key, is_down);
                pass();
            }
        }
    }
    return true;
}

void Gui::pointAt(const Vec2& pixel) {
    context_->IO.MousePos = {static_cast<float>(pixel.x), static_cast<float>(pixel.y)};
}

void Gui::buildFont() {
    std::vector<ImWchar> ranges{0x20, 0xff};
    for (const char16_t character : characters_) {
        ranges.insert(ranges.end(), {character, character});
    }
    ranges.push_back(0);

    ImFontAtlas& atlas = *ImGui::GetIO().Fonts;
    atlas.Clear();
    if (!addSystemFont(atlas, std::round(kFontPixels * scale_), ranges.data())) {
        ImFontConfig config;
        config.SizePixels = 13 * std::max(std::round(scale_), 1.0F);
        atlas.Clear();
        atlas.AddFontDefault(&config);
        bakeFont(atlas);
    }
    is_texture_stale_ = true;
}

}  // namespace kouten::app
