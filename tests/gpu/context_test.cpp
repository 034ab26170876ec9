// How the GPU grid gets on with the driver, and with the OpenGL contexts of its caller.

#include <dlfcn.h>

#include <array>
#include <cstdio>
#include <cstdlib>
#include <memory>

#define EGL_NO_X11
#include <EGL/egl.h>
#include <EGL/eglext.h>
#include <glad/gl.h>
#include <gtest/gtest.h>

#include <kouten/core/error.h>
#include <kouten/gpu.h>
#include <kouten/renderer.h>

namespace kouten::test {
namespace {

template <typename Pointer>
Pointer driverFunction(const char* name) {
    void* find = dlsym(dlopen("libEGL.so.1", RTLD_NOW), "eglGetProcAddress");
    return reinterpret_cast<Pointer>(reinterpret_cast<PFNEGLGETPROCADDRESSPROC>(find)(name));
}

/// Calls `check` after a GPU grid is made, after it is used, and after it is destroyed.
template <typename Check>
void throughTheLifeOfAGrid(const Check& check) {
    BroadPhase phase;
    phase.setGridDevice(makeGpuGrid());
    check();

    phase.add(0, {Vec3(0), Vec3(2)});
    phase.add(1, {Vec3(1), Vec3(3)});
    EXPECT_EQ(phase.findPairs().size(), 1U);
    EXPECT_TRUE(phase.ranOnDevice());
    check();

    phase.setGridDevice(nullptr);
    check();
}

/// The current context must stay current, with its buffer bound.
void expectContextToBeLeftAlone() {
    const auto current_context =
        driverFunction<PFNEGLGETCURRENTCONTEXTPROC>("eglGetCurrentContext");
    const auto current_api = driverFunction<PFNEGLQUERYAPIPROC>("eglQueryAPI");
    EGLContext context = current_context();
    const EGLenum api = current_api();
    ASSERT_NE(context, EGL_NO_CONTEXT);

    GLuint buffer = 0;
    driverFunction<PFNGLGENBUFFERSPROC>("glGenBuffers")(1, &buffer);
    driverFunction<PFNGLBINDBUFFERPROC>("glBindBuffer")(GL_COPY_WRITE_BUFFER, buffer);

    throughTheLifeOfAGrid([&] {
        GLint bound = 0;
        driverFunction<PFNGLGETINTEGERVPROC>("glGetIntegerv")(GL_COPY_WRITE_BUFFER_BINDING, &bound);
        EXPECT_EQ(current_context(), context);
        EXPECT_EQ(current_api(), api);
        EXPECT_EQ(static_cast<GLuint>(bound), buffer);
    });
}

TEST(GpuContext, LeavesTheCallersOwnAsItWas) {
    EGLDisplay display = driverFunction<PFNEGLGETPLATFORMDISPLAYPROC>("eglGetPlatformDisplay")(
        EGL_PLATFORM_SURFACELESS_MESA, nullptr, nullptr);
    ASSERT_TRUE(driverFunction<PFNEGLINITIALIZEPROC>("eglInitialize")(display, nullptr, nullptr));

    // OpenGL ES, so that a change of this thread's API would show too.
    constexpr std::array<EGLint, 3> kVersion = {EGL_CONTEXT_MAJOR_VERSION, 3, EGL_NONE};
    driverFunction<PFNEGLBINDAPIPROC>("eglBindAPI")(EGL_OPENGL_ES_API);
    EGLContext context = driverFunction<PFNEGLCREATECONTEXTPROC>("eglCreateContext")(
        display, EGL_NO_CONFIG_KHR, EGL_NO_CONTEXT, kVersion.data());
    const auto make_current = driverFunction<PFNEGLMAKECURRENTPROC>("eglMakeCurrent");
    ASSERT_TRUE(make_current(display, EGL_NO_SURFACE, EGL_NO_SURFACE, context));

    expectContextToBeLeftAlone();

    make_current(display, EGL_NO_SURFACE, EGL_NO_SURFACE, EGL_NO_CONTEXT);
    driverFunction<PFNEGLDESTROYCONTEXTPROC>("eglDestroyContext")(display, context);
}

TEST(GpuContext, LeavesARenderersAsItWas) {
    const Renderer renderer;
    expectContextToBeLeftAlone();
}

TEST(GpuContext, LeavesAThreadWithoutOneAsItWas) {
    const auto current_context =
        driverFunction<PFNEGLGETCURRENTCONTEXTPROC>("eglGetCurrentContext");
    throughTheLifeOfAGrid([&] { EXPECT_EQ(current_context(), EGL_NO_CONTEXT); });
}

TEST(GpuContext, NamesItsDriver) {
    const Renderer renderer;
    const GLubyte* name = driverFunction<PFNGLGETSTRINGPROC>("glGetString")(GL_RENDERER);
    EXPECT_EQ(makeGpuGrid()->name(), reinterpret_cast<const char*>(name));
}

/// Mesa reads its variable once, so this needs a fresh process. Another vendor's driver is hidden.
[[noreturn]] void makeAGridOnOpenGl42() {
    setenv("MESA_GL_VERSION_OVERRIDE", "4.2", 1);
    setenv("__EGL_VENDOR_LIBRARY_FILENAMES", "/usr/share/glvnd/egl_vendor.d/50_mesa.json", 1);
    const Renderer still_works;
    try {
        makeGpuGrid();
    } catch (const Error& error) {
        std::fputs(error.what(), stderr);
    }
    std::_Exit(0);
}

TEST(GpuContext, SaysSoWithoutOpenGl43) {
    GTEST_FLAG_SET(death_test_style, "threadsafe");
    EXPECT_EXIT(makeAGridOnOpenGl42(), ::testing::ExitedWithCode(0),
                "no EGL driver offers OpenGL 4.3");
}

}  // namespace
}  // namespace kouten::test
