#include <kouten/renderer/window.h>

#include <cmath>
#include <utility>

#define GLFW_INCLUDE_NONE
#include <GLFW/glfw3.h>

#include <kouten/core/error.h>
#include <kouten/renderer/renderer.h>

#include "renderer/src/context.h"

namespace kouten {
namespace {

std::string latestGlfwError() {
    const char* description = nullptr;
    glfwGetError(&description);
    return description != nullptr ? description : "no cause given";
}

Key keyOf(int glfw_key) {
    switch (glfw_key) {
        case GLFW_KEY_ENTER:
        case GLFW_KEY_KP_ENTER:
            return Key::Enter;
        case GLFW_KEY_ESCAPE:
            return Key::Escape;
        case GLFW_KEY_SPACE:
            return Key::Space;
        default:
            return Key::Other;
    }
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
        if (glfwInit() == GLFW_FALSE) {
            throw Error("there is no display to open a window on (" + latestGlfwError() + ")");
        }
    }

    ~GlfwSession() { glfwTerminate(); }

    GlfwSession(const GlfwSession&) = delete;
    GlfwSession& operator=(const GlfwSession&) = delete;
};

}  // namespace detail

/// A GLFW window, which queues what it is told as events.
class detail::WindowContext final : public Context {
public:
    WindowContext(const std::string& title, PixelSize size) {
        glfwDefaultWindowHints();
        glfwWindowHint(GLFW_CONTEXT_VERSION_MAJOR, 3);
        glfwWindowHint(GLFW_CONTEXT_VERSION_MINOR, 3);
        glfwWindowHint(GLFW_OPENGL_PROFILE, GLFW_OPENGL_CORE_PROFILE);
        glfwWindowHint(GLFW_SCALE_TO_MONITOR, GLFW_TRUE);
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
        glfwMakeContextCurrent(handle_);
        glfwSwapInterval(1);
        glfwGetCursorPos(handle_, &cursor_.x, &cursor_.y);
        listen();
    }

    ~WindowContext() override { glfwDestroyWindow(handle_); }

    void makeCurrent() override { glfwMakeContextCurrent(handle_); }

    Function findFunction(const char* name) override { return glfwGetProcAddress(name); }

    GLFWwindow* handle() const { return handle_; }

    PixelSize size() const {
        PixelSize size;
        glfwGetFramebufferSize(handle_, &size.width, &size.height);
        return size;
    }

    std::vector<Event> waitForEvents(double seconds) {
        if (!events_.empty() || !(seconds > 0)) {
            glfwPollEvents();
        } else if (std::isinf(seconds)) {
            glfwWaitEvents();
        } else {
            glfwWaitEventsTimeout(seconds);
        }
        return std::exchange(events_, {});
    }

private:
    static WindowContext& of(GLFWwindow* handle) {
        return *static_cast<WindowContext*>(glfwGetWindowUserPointer(handle));
    }

    void listen() {
        glfwSetWindowUserPointer(handle_, this);
        glfwSetCursorPosCallback(handle_, [](GLFWwindow* handle, double x, double y) {
            of(handle).cursor_ = {x, y};
            of(handle).events_.emplace_back(MoveEvent{of(handle).cursorPixel()});
        });
        glfwSetMouseButtonCallback(
            handle_, [](GLFWwindow* handle, int button, int action, int mods) {
                of(handle).onButton(button, action == GLFW_PRESS, (mods & GLFW_MOD_SHIFT) != 0);
            });
        glfwSetScrollCallback(handle_, [](GLFWwindow* handle, double /*across*/, double notches) {
            of(handle).events_.emplace_back(ScrollEvent{notches, of(handle).cursorPixel()});
        });
        glfwSetKeyCallback(handle_, [](GLFWwindow* handle, int key, int, int action, int) {
            if (action != GLFW_REPEAT) {
                of(handle).events_.emplace_back(KeyEvent{keyOf(key), action == GLFW_PRESS});
            }
        });
        glfwSetWindowCloseCallback(
            handle_, [](GLFWwindow* handle) { of(handle).events_.emplace_back(CloseEvent{}); });

        glfwSetWindowRefreshCallback(handle_, [](GLFWwindow* handle) { of(handle).onRedraw(); });
        glfwSetWindowIconifyCallback(handle_,
                                     [](GLFWwindow* handle, int) { of(handle).onRedraw(); });
        glfwSetFramebufferSizeCallback(handle_,
                                       [](GLFWwindow* handle, int, int) { of(handle).onRedraw(); });
        onRedraw();
    }

    void onButton(int glfw_button, bool pressed, bool shift) {
        if (glfw_button > GLFW_MOUSE_BUTTON_MIDDLE) {
            return;
        }
        const Button button = glfw_button == GLFW_MOUSE_BUTTON_LEFT    ? Button::Left
                              : glfw_button == GLFW_MOUSE_BUTTON_RIGHT ? Button::Right
                                                                       : Button::Middle;
        events_.emplace_back(ButtonEvent{button, pressed, cursorPixel(), shift});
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

    // As of the event in hand. Asking GLFW would give where the cursor has got to since.
    Vec2 cursor_{0};
    double pixels_per_unit_ = 1;
};

Window::Window(const std::string& title, PixelSize size) {
    checkFrameSize(size);
    context_ = std::make_unique<detail::WindowContext>(title, size);
}

Window::~Window() = default;

PixelSize Window::size() const {
    return context_->size();
}

void Window::setTitle(const std::string& title) {
    glfwSetWindowTitle(context_->handle(), title.c_str());
}

std::vector<Event> Window::waitForEvents(double seconds) {
    return context_->waitForEvents(seconds);
}

void Window::present() {
    glfwSwapBuffers(context_->handle());
}

detail::Context& Window::context() {
    return *context_;
}

}  // namespace kouten
