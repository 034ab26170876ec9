#include <kouten/renderer/window.h>

#include <atomic>
#include <cmath>
#include <cstdlib>
#include <map>
#include <utility>

#define GLFW_INCLUDE_NONE
#include <GLFW/glfw3.h>

#include <kouten/core/error.h>
#include <kouten/renderer/renderer.h>

#include "renderer/src/context.h"
#include "renderer/src/image_screen.h"
#include "renderer/src/keys.h"

namespace kouten {
namespace {

std::string latestGlfwError() {
    const char* description = nullptr;
    glfwGetError(&description);
    return description != nullptr ? description : "no cause given";
}

}  // namespace

namespace detail {

/// GLFW is one for the whole process, so it runs for as long as any window holds this.
class GlfwSession {
public:
    static std::shared_ptr<GlfwSession> join() {
        static std::weak_ptr<GlfwSession> running;
        std::shared_ptr<GlfwSession> session = running.lock();
        if (!session) {
            session = std::make_shared<GlfwSession>();
            running = session;
        }
        return session;
    }

    GlfwSession() {
#ifdef GLFW_PLATFORM
        // Wayland lets no program place its window, as scripts do, so it comes second to X11.
        const bool has_only_wayland =
            std::getenv("DISPLAY") == nullptr && std::getenv("WAYLAND_DISPLAY") != nullptr;
        const bool takes_x11 = !has_only_wayland && glfwPlatformSupported(GLFW_PLATFORM_X11) != 0;
        glfwInitHint(GLFW_PLATFORM, takes_x11 ? GLFW_PLATFORM_X11 : GLFW_ANY_PLATFORM);
#endif
        if (glfwInit() == GLFW_FALSE) {
            throw Error("there is no display to open a window on (" + latestGlfwError() + ")");
        }
    }

    ~GlfwSession() {
        glfwTerminate();
    }

    GlfwSession(const GlfwSession&) = delete;
    GlfwSession& operator=(const GlfwSession&) = delete;
};

}  // namespace detail

/// A GLFW window, which queues what it is told as events.
class detail::WindowContext final : public Context {
public:
    WindowContext(const std::string& title, PixelSize size, const WindowOptions& options) {
        releaseCurrent();
        glfwDefaultWindowHints();
        glfwWindowHint(GLFW_CONTEXT_VERSION_MAJOR, 3);
        glfwWindowHint(GLFW_CONTEXT_VERSION_MINOR, 3);
        glfwWindowHint(GLFW_OPENGL_PROFILE, GLFW_OPENGL_CORE_PROFILE);
        glfwWindowHint(GLFW_SCALE_TO_MONITOR,
                       options.grows_on_dense_screens ? GLFW_TRUE : GLFW_FALSE);
        glfwWindowHint(GLFW_VISIBLE, GLFW_FALSE);
        glfwWindowHintString(GLFW_X11_CLASS_NAME, "Kouten");
        glfwWindowHintString(GLFW_X11_INSTANCE_NAME, "kouten");

        // The renderer draws in buffers of its own, and only copies the colours here.
        glfwWindowHint(GLFW_DEPTH_BITS, 0);
        glfwWindowHint(GLFW_STENCIL_BITS, 0);

        handle_ = glfwCreateWindow(size.width, size.height, title.c_str(), nullptr, nullptr);
        if (handle_ == nullptr) {
            throw Error("cannot open a window with OpenGL 3.3 (" + latestGlfwError() + ")");
        }
        glfwSetWindowSizeLimits(handle_, 1, 1, kMaxFrameSide, kMaxFrameSide);
        if (options.position) {
            setPosition(*options.position);
        }
        glfwShowWindow(handle_);
        makeCurrent();
        glfwSwapInterval(1);
        glfwGetCursorPos(handle_, &cursor_.x, &cursor_.y);
        listen();
    }

    ~WindowContext() override {
        makeCurrent();
        screen_.reset();
        releaseCurrent();
        glfwDestroyWindow(handle_);
    }

    Function findFunction(const char* name) override { return glfwGetProcAddress(name); }

    GLFWwindow* handle() const { return handle_; }

    PixelSize size() const {
        PixelSize size;
        glfwGetFramebufferSize(handle_, &size.width, &size.height);
        return size;
    }

    double pixelsPerUnit() const { return pixels_per_unit_; }

    void setSize(PixelSize size) {
        const auto to_units = [&](int pixels) {
            return static_cast<int>(std::ceil(pixels / pixels_per_unit_));
        };
        glfwSetWindowSize(handle_, to_units(size.width), to_units(size.height));
    }

    void setPosition(const Vec2& position) {
        // X11 has 16 bits for a coordinate.
        const auto to_whole = [](double x) {
            return static_cast<int>(std::fmin(std::fmax(x, -32767), 32767));
        };
        glfwSetWindowPos(handle_, to_whole(position.x), to_whole(position.y));
    }

    void drawImage(const Image& image, const Vec2& offset, const Color& background) {
        makeCurrent();
        if (!screen_) {
            screen_.emplace(*this);
        }
        if (const PixelSize pixels = size(); pixels.width > 0 && pixels.height > 0) {
            screen_->draw(image, offset, background, pixels);
        }
    }

    void wake() {
        is_woken_ = true;
        glfwPostEmptyEvent();
    }

    std::vector<Event> waitForEvents(double seconds) {
        if (is_woken_.exchange(false) || !events_.empty() || !(seconds > 0)) {
            glfwPollEvents();
        } else if (std::isinf(seconds)) {
            glfwWaitEvents();
        } else {
            glfwWaitEventsTimeout(seconds);
        }
        return std::exchange(events_, {});
    }

private:
    void bind() override { glfwMakeContextCurrent(handle_); }

    void unbind() override { glfwMakeContextCurrent(nullptr); }

    static WindowContext& of(GLFWwindow* handle) {
        return *static_cast<WindowContext*>(glfwGetWindowUserPointer(handle));
    }

    void listen() {
        glfwSetWindowUserPointer(handle_, this);
        glfwSetCursorPosCallback(handle_, [](GLFWwindow* handle, double x, double y) {
            of(handle).cursor_ = {x, y};
            of(handle).events_.emplace_back(PointerMoveEvent{of(handle).cursorPixel()});
        });
        glfwSetMouseButtonCallback(handle_,
                                   [](GLFWwindow* handle, int button, int action, int mods) {
                                       of(handle).onButton(button, action == GLFW_PRESS, mods);
                                   });
        glfwSetScrollCallback(handle_, [](GLFWwindow* handle, double /*across*/, double notches) {
            of(handle).events_.emplace_back(ScrollEvent{notches, of(handle).cursorPixel()});
        });
        glfwSetKeyCallback(handle_,
                           [](GLFWwindow* handle, int key, int scancode, int action, int mods) {
                               of(handle).onKey(key, scancode, action, mods);
                           });
        glfwSetDropCallback(handle_, [](GLFWwindow* handle, int count, const char** paths) {
            of(handle).events_.emplace_back(DropEvent{{paths, paths + count}});
        });
        glfwSetWindowPosCallback(handle_, [](GLFWwindow* handle, int x, int y) {
            of(handle).events_.emplace_back(WindowMoveEvent{{x, y}});
        });
        glfwSetCharCallback(handle_, [](GLFWwindow* handle, unsigned int character) {
            of(handle).onCharacter(character);
        });
        glfwSetWindowCloseCallback(
            handle_, [](GLFWwindow* handle) { of(handle).events_.emplace_back(CloseEvent{}); });

        glfwSetWindowRefreshCallback(handle_, [](GLFWwindow* handle) { of(handle).onRedraw(); });
        glfwSetWindowIconifyCallback(handle_,
                                     [](GLFWwindow* handle, int) { of(handle).onRedraw(); });
        glfwSetFramebufferSizeCallback(handle_,
                                       [](GLFWwindow* handle, int, int) { of(handle).onRedraw(); });
        glfwSetWindowContentScaleCallback(
            handle_, [](GLFWwindow* handle, float, float) { of(handle).onRedraw(); });
        onRedraw();
    }

    void onKey(int glfw_key, int scancode, int action, int mods) {
        if (action == GLFW_PRESS) {
            const char* const typed = glfwGetKeyName(glfw_key, scancode);
            pressed_keys_[scancode] = keyOf(glfw_key, typed != nullptr ? typed : "");
        }
        last_scancode_ = scancode;
        events_.emplace_back(
            KeyEvent{.key = pressed_keys_[scancode],
                     .pressed = action != GLFW_RELEASE,
                     .is_repeat = action == GLFW_REPEAT,
                     .shift = (mods & GLFW_MOD_SHIFT) != 0,
                     .control = (mods & GLFW_MOD_CONTROL) != 0,
                     .is_on_keypad = glfw_key >= GLFW_KEY_KP_0 && glfw_key <= GLFW_KEY_KP_EQUAL});
    }

    /// A character comes straight after the press that typed it.
    void onCharacter(char32_t character) {
        auto* const press = events_.empty() ? nullptr : std::get_if<KeyEvent>(&events_.back());
        if (press != nullptr && press->pressed && !press->is_repeat) {
            press->key = pressed_keys_[last_scancode_] =
                keyOfTyping(press->key, character, press->shift);
        }
        events_.emplace_back(TextEvent{character});
    }

    void onButton(int glfw_button, bool pressed, int mods) {
        if (glfw_button > GLFW_MOUSE_BUTTON_MIDDLE) {
            return;
        }
        const Button button = glfw_button == GLFW_MOUSE_BUTTON_LEFT    ? Button::Left
                              : glfw_button == GLFW_MOUSE_BUTTON_RIGHT ? Button::Right
                                                                       : Button::Middle;
        events_.emplace_back(ButtonEvent{button, pressed, cursorPixel(),
                                         (mods & GLFW_MOD_SHIFT) != 0,
                                         (mods & GLFW_MOD_CONTROL) != 0});
    }

    void onRedraw() {
        const PixelSize pixels = size();
        int width = 0;
        glfwGetWindowSize(handle_, &width, nullptr);
        pixels_per_unit_ = width > 0 ? static_cast<double>(pixels.width) / width : 1;

        const bool is_hidden = glfwGetWindowAttrib(handle_, GLFW_ICONIFIED) == GLFW_TRUE;
        events_.emplace_back(RedrawEvent{is_hidden ? PixelSize{} : pixels});
    }

    /// The middle of the pixel that the cursor points at.
    Vec2 cursorPixel() const { return glm::floor(cursor_ * pixels_per_unit_) + 0.5; }

    std::shared_ptr<GlfwSession> session_ = GlfwSession::join();
    GLFWwindow* handle_ = nullptr;
    std::vector<Event> events_;
    std::optional<ImageScreen> screen_;

    /// By scancode. A key goes up as the one that it went down as, though Shift was let go first.
    std::map<int, Key> pressed_keys_;
    int last_scancode_ = 0;

    // GLFW's empty event is not enough: a wait on another window may have taken it.
    std::atomic<bool> is_woken_ = false;

    // As of the event in hand. Asking GLFW would give where the cursor has got to since.
    Vec2 cursor_{0};
    double pixels_per_unit_ = 1;
};

Window::Window(const std::string& title, PixelSize size, const WindowOptions& options) {
    checkFrameSize(size);
    context_ = std::make_unique<detail::WindowContext>(title, size, options);
}

Window::~Window() = default;

PixelSize Window::size() const {
    return context_->size();
}

void Window::setSize(PixelSize size) {
    checkFrameSize(size);
    context_->setSize(size);
}

Vec2 Window::position() const {
    int x = 0;
    int y = 0;
    glfwGetWindowPos(context_->handle(), &x, &y);
    return {x, y};
}

void Window::setPosition(const Vec2& position) {
    context_->setPosition(position);
}

float Window::contentScale() const {
    float scale = 1;
    glfwGetWindowContentScale(context_->handle(), &scale, nullptr);
    return scale;
}

double Window::pixelsPerUnit() const {
    return context_->pixelsPerUnit();
}

std::string Window::clipboard() const {
    const char* const text = glfwGetClipboardString(context_->handle());
    return text != nullptr ? text : "";
}

void Window::setClipboard(const std::string& text) {
    glfwSetClipboardString(context_->handle(), text.c_str());
}

void Window::setTitle(const std::string& title) {
    glfwSetWindowTitle(context_->handle(), title.c_str());
}

std::vector<Event> Window::waitForEvents(double seconds) {
    return context_->waitForEvents(seconds);
}

void Window::wake() {
    context_->wake();
}

void Window::present() {
    context_->makeCurrent();
    glfwSwapBuffers(context_->handle());
}

void Window::present(const Image& image, const Vec2& offset, const Color& background) {
    context_->drawImage(image, offset, background);
    present();
}

detail::Context& Window::context() {
    return *context_;
}

}  // namespace kouten
