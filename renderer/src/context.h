#pragma once

#include <memory>

namespace kouten::detail {

struct GlVersion {
    int major = 3;
    int minor = 3;
};

/// An OpenGL core context, of version 3.3 or later, with a window or without.
class Context {
public:
    using Function = void (*)();

    virtual ~Context() = default;

    /// Sends this thread's OpenGL calls to it.
    void makeCurrent();

    /// The OpenGL function of that name. The context must be current.
    virtual Function findFunction(const char* name) = 0;

protected:
    /// Leaves this thread without a context. Neither GLX nor EGL will take over from the other, so
    /// this comes before each change of context, and before one is made or destroyed.
    static void releaseCurrent();

private:
    virtual void bind() = 0;
    virtual void unbind() = 0;
};

/// Throws Error if EGL is missing, or none of its drivers offers that version.
std::unique_ptr<Context> makeOffscreenContext(GlVersion version = {});

}  // namespace kouten::detail
