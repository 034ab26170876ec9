#pragma once

// A thin layer over OpenGL: objects that delete themselves, programs and vertex attributes.

#include <cstddef>
#include <initializer_list>
#include <span>
#include <string_view>

#include <glad/gl.h>
#include <glm/ext/matrix_float3x3.hpp>
#include <glm/ext/matrix_float4x4.hpp>
#include <glm/ext/vector_float2.hpp>

#include "renderer/src/context.h"

namespace kouten::detail {

/// The OpenGL functions of one context.
using Gl = GladGLContext;

/// Makes the context current, and finds its functions.
Gl loadGl(Context& context);

/// One of the errors since the last check, or GL_NO_ERROR. The others are dropped.
GLenum takeGlError(const Gl& gl);

/// Throws Error if an OpenGL call has failed since the last check.
void checkGl(const Gl& gl);

/// Owns one OpenGL object. It converts to the object's name.
template <auto Create, auto Destroy>
class GlObject {
public:
    explicit GlObject(const Gl& gl) : gl_(gl) { (gl.*Create)(1, &name_); }

    ~GlObject() { (gl_.*Destroy)(1, &name_); }

    GlObject(const GlObject&) = delete;
    GlObject& operator=(const GlObject&) = delete;

    operator GLuint() const { return name_; }

private:
    const Gl& gl_;
    GLuint name_ = 0;
};

using GlBuffer = GlObject<&Gl::GenBuffers, &Gl::DeleteBuffers>;
using GlFramebuffer = GlObject<&Gl::GenFramebuffers, &Gl::DeleteFramebuffers>;
using GlRenderbuffer = GlObject<&Gl::GenRenderbuffers, &Gl::DeleteRenderbuffers>;
using GlTexture = GlObject<&Gl::GenTextures, &Gl::DeleteTextures>;
using GlVertexArray = GlObject<&Gl::GenVertexArrays, &Gl::DeleteVertexArrays>;

/// Replaces a buffer's contents, and leaves it bound to GL_ARRAY_BUFFER.
template <typename Items>
void upload(const Gl& gl, GLuint buffer, const Items& items, GLenum usage) {
    gl.BindBuffer(GL_ARRAY_BUFFER, buffer);
    gl.BufferData(GL_ARRAY_BUFFER, static_cast<GLsizeiptr>(std::span(items).size_bytes()),
                  items.data(), usage);
}

/// OpenGL takes an offset into a buffer in the guise of a pointer.
inline const void* bufferOffset(std::size_t bytes) {
    return reinterpret_cast<const void*>(bytes);  // NOLINT(performance-no-int-to-ptr): see above.
}

/// One input of a vertex shader. Whole numbers arrive as fractions of their range.
struct Attribute {
    GLint components = 0;
    std::size_t offset = 0;
    GLenum type = GL_FLOAT;
};

/// Where a run of shader inputs comes from.
struct AttributeSource {
    GLuint buffer = 0;
    std::size_t stride = 0;
    std::size_t first_item = 0;
    GLuint first_location = 0;
    bool per_instance = false;
};

void bindAttributes(const Gl& gl, const AttributeSource& source,
                    std::initializer_list<Attribute> attributes);

class Program {
public:
    /// Each stage is the pieces given, joined, after a #version line.
    using Stage = std::initializer_list<std::string_view>;

    /// Throws Error, with the driver's words, if it does not compile.
    Program(const Gl& gl, Stage vertex, Stage fragment, Stage geometry = {});

    /// A compute shader, which needs OpenGL 4.3.
    Program(const Gl& gl, Stage compute);

    ~Program() { gl_.DeleteProgram(name_); }

    Program(const Program&) = delete;
    Program& operator=(const Program&) = delete;

    void use() const { gl_.UseProgram(name_); }

    /// The program must be in use. A uniform that it lacks is passed over.
    void set(const char* uniform, int value) const;
    void set(const char* uniform, float value) const;
    void set(const char* uniform, const glm::vec2& value) const;
    void set(const char* uniform, const glm::vec3& value) const;
    void set(const char* uniform, const glm::vec4& value) const;
    void set(const char* uniform, const glm::mat3& value) const;
    void set(const char* uniform, const glm::mat4& value) const;
    void set(const char* uniform, std::span<const glm::vec4> values) const;

private:
    void attach(GLenum kind, Stage stage) const;
    void link() const;

    GLint locate(const char* uniform) const { return gl_.GetUniformLocation(name_, uniform); }

    const Gl& gl_;
    GLuint name_;
};

}  // namespace kouten::detail
