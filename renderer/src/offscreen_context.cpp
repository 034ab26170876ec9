#include <dlfcn.h>

#include <array>
#include <string>
#include <vector>

#define EGL_NO_X11
#include <EGL/egl.h>
#include <EGL/eglext.h>

#include <fmt/format.h>

#include <kouten/core/error.h>

#include "renderer/src/context.h"

namespace kouten::detail {
namespace {

constexpr const char* kEglAdvice =
    " (on Debian, install libegl1, libegl-mesa0 and libgl1-mesa-dri)";

/// Opens libEGL for good: drivers leave threads and exit handlers that unloading would strand.
PFNEGLGETPROCADDRESSPROC openEgl() {
    void* library = dlopen("libEGL.so.1", RTLD_NOW | RTLD_LOCAL);
    void* function = library != nullptr ? dlsym(library, "eglGetProcAddress") : nullptr;
    if (function == nullptr) {
        throw Error(std::string("OpenGL without a window needs libEGL.so.1") + kEglAdvice);
    }
    return reinterpret_cast<PFNEGLGETPROCADDRESSPROC>(function);
}

class OffscreenContext final : public Context {
public:
    /// Mesa offers the surfaceless platform; other drivers may offer only their devices.
    explicit OffscreenContext(GlVersion version) : version_(version) {
        releaseCurrent();
        if (tryPlatform(EGL_PLATFORM_SURFACELESS_MESA, nullptr)) {
            return;
        }
        for (EGLDeviceEXT device : listDevices()) {
            if (tryPlatform(EGL_PLATFORM_DEVICE_EXT, device)) {
                return;
            }
        }
        throw Error(fmt::format("no EGL driver offers OpenGL {}.{} without a window{}",
                                version.major, version.minor, kEglAdvice));
    }

    /// The display is not terminated, because all contexts of the process share it.
    ~OffscreenContext() override {
        releaseCurrent();
        destroy_context_(display_, context_);
    }

    Function findFunction(const char* name) override { return get_proc_address_(name); }

private:
    void bind() override { make_current_(display_, EGL_NO_SURFACE, EGL_NO_SURFACE, context_); }

    void unbind() override {
        make_current_(display_, EGL_NO_SURFACE, EGL_NO_SURFACE, EGL_NO_CONTEXT);
    }

    template <typename Pointer>
    Pointer egl(const char* name) const {
        return reinterpret_cast<Pointer>(get_proc_address_(name));
    }

    std::vector<EGLDeviceEXT> listDevices() const {
        const auto query = egl<PFNEGLQUERYDEVICESEXTPROC>("eglQueryDevicesEXT");
        EGLint count = 0;
        if (query == nullptr || query(0, nullptr, &count) == EGL_FALSE) {
            return {};
        }
        std::vector<EGLDeviceEXT> devices(static_cast<std::size_t>(count));
        query(count, devices.data(), &count);
        return devices;
    }

    bool tryPlatform(EGLenum platform, void* device) {
        constexpr std::array<EGLint, 5> kConfigWanted = {EGL_SURFACE_TYPE, 0, EGL_RENDERABLE_TYPE,
                                                         EGL_OPENGL_BIT, EGL_NONE};
        const std::array<EGLint, 7> context_wanted = {EGL_CONTEXT_MAJOR_VERSION,
                                                      version_.major,
                                                      EGL_CONTEXT_MINOR_VERSION,
                                                      version_.minor,
                                                      EGL_CONTEXT_OPENGL_PROFILE_MASK,
                                                      EGL_CONTEXT_OPENGL_CORE_PROFILE_BIT,
                                                      EGL_NONE};

        const auto get_display = egl<PFNEGLGETPLATFORMDISPLAYEXTPROC>("eglGetPlatformDisplayEXT");
        const auto initialize = egl<PFNEGLINITIALIZEPROC>("eglInitialize");
        const auto bind_api = egl<PFNEGLBINDAPIPROC>("eglBindAPI");
        const auto choose_config = egl<PFNEGLCHOOSECONFIGPROC>("eglChooseConfig");
        const auto create_context = egl<PFNEGLCREATECONTEXTPROC>("eglCreateContext");

        display_ = get_display != nullptr ? get_display(platform, device, nullptr) : EGL_NO_DISPLAY;
        EGLConfig config = nullptr;
        EGLint count = 0;
        if (display_ == EGL_NO_DISPLAY || initialize(display_, nullptr, nullptr) == EGL_FALSE ||
            bind_api(EGL_OPENGL_API) == EGL_FALSE ||
            choose_config(display_, kConfigWanted.data(), &config, 1, &count) == EGL_FALSE ||
            count == 0) {
            return false;
        }

        context_ = create_context(display_, config, EGL_NO_CONTEXT, context_wanted.data());
        if (context_ == EGL_NO_CONTEXT) {
            return false;
        }
        if (make_current_(display_, EGL_NO_SURFACE, EGL_NO_SURFACE, context_) == EGL_FALSE) {
            destroy_context_(display_, context_);
            return false;
        }
        make_current_(display_, EGL_NO_SURFACE, EGL_NO_SURFACE, EGL_NO_CONTEXT);
        return true;
    }

    GlVersion version_;
    PFNEGLGETPROCADDRESSPROC get_proc_address_ = openEgl();
    PFNEGLMAKECURRENTPROC make_current_ = egl<PFNEGLMAKECURRENTPROC>("eglMakeCurrent");
    PFNEGLDESTROYCONTEXTPROC destroy_context_ = egl<PFNEGLDESTROYCONTEXTPROC>("eglDestroyContext");
    EGLDisplay display_ = EGL_NO_DISPLAY;
    EGLContext context_ = EGL_NO_CONTEXT;
};

}  // namespace

std::unique_ptr<Context> makeOffscreenContext(GlVersion version) {
    return std::make_unique<OffscreenContext>(version);
}

}  // namespace kouten::detail
