#include "renderer/src/gl.h"

#include <algorithm>
#include <array>
#include <string>

#include <fmt/format.h>

#include <kouten/core/error.h>

namespace kouten::detail {
namespace {

/// The start of a shader's or a program's log, on one line.
std::string logOf(GLuint name, PFNGLGETSHADERINFOLOGPROC get_log) {
    std::array<char, 512> log{};
    get_log(name, log.size(), nullptr, log.data());
    std::ranges::replace(log, '\n', ' ');
    return log.data();
}

}  // namespace

Gl loadGl(Context& context) {
    context.makeCurrent();
    const auto find = [](void* owner, const char* name) {
        return static_cast<Context*>(owner)->findFunction(name);
    };
    Gl gl{};
    if (gladLoadGLContextUserPtr(&gl, find, &context) == 0 || gl.VERSION_3_3 == 0) {
        throw Error("the graphics driver lacks OpenGL 3.3");
    }
    return gl;
}

GLenum takeGlError(const Gl& gl) {
    // A driver may keep a flag for each kind of error, and a lost context reports one for ever.
    constexpr int kErrorKinds = 8;

    const GLenum error = gl.GetError();
    GLenum next = error;
    for (int taken = 1; next != GL_NO_ERROR && taken < kErrorKinds; ++taken) {
        next = gl.GetError();
    }
    return error;
}

void checkGl(const Gl& gl) {
    const GLenum error = takeGlError(gl);
    if (error == GL_OUT_OF_MEMORY) {
        throw Error("there is not enough graphics memory for this");
    }
    if (error != GL_NO_ERROR) {
        throw Error(fmt::format("the graphics driver reports error {:#06x}", error));
    }
}

void bindAttributes(const Gl& gl, const AttributeSource& source,
                    std::initializer_list<Attribute> attributes) {
    gl.BindBuffer(GL_ARRAY_BUFFER, source.buffer);
    GLuint location = source.first_location;
    for (const Attribute& attribute : attributes) {
        gl.EnableVertexAttribArray(location);
        gl.VertexAttribPointer(location, attribute.components, attribute.type,
                               attribute.type == GL_FLOAT ? GL_FALSE : GL_TRUE,
                               static_cast<GLsizei>(source.stride),
                               bufferOffset(source.first_item * source.stride + attribute.offset));
        gl.VertexAttribDivisor(location, source.per_instance ? 1 : 0);
        ++location;
    }
}

Program::Program(const Gl& gl, Stage vertex, Stage fragment, Stage geometry)
    : gl_(gl), name_(gl.CreateProgram()) {
    attach(GL_VERTEX_SHADER, vertex);
    attach(GL_FRAGMENT_SHADER, fragment);
    if (geometry.size() > 0) {
        attach(GL_GEOMETRY_SHADER, geometry);
    }
    link();
}

Program::Program(const Gl& gl, Stage compute) : gl_(gl), name_(gl.CreateProgram()) {
    attach(GL_COMPUTE_SHADER, compute);
    link();
}

void Program::link() const {
    GLint linked = GL_FALSE;
    gl_.LinkProgram(name_);
    gl_.GetProgramiv(name_, GL_LINK_STATUS, &linked);
    if (linked == GL_FALSE) {
        throw Error("the graphics driver cannot link a shader: " +
                    logOf(name_, gl_.GetProgramInfoLog));
    }
}

void Program::attach(GLenum kind, Stage stage) const {
    std::string text = kind == GL_COMPUTE_SHADER ? "#version 430 core\n" : "#version 330 core\n";
    for (const std::string_view piece : stage) {
        text += piece;
    }

    const GLuint shader = gl_.CreateShader(kind);
    const char* source = text.c_str();
    gl_.ShaderSource(shader, 1, &source, nullptr);
    gl_.CompileShader(shader);
    gl_.AttachShader(name_, shader);
    gl_.DeleteShader(shader);  // It lasts as long as the program.

    GLint compiled = GL_FALSE;
    gl_.GetShaderiv(shader, GL_COMPILE_STATUS, &compiled);
    if (compiled == GL_FALSE) {
        throw Error("the graphics driver cannot compile a shader: " +
                    logOf(shader, gl_.GetShaderInfoLog));
    }
}

void Program::set(const char* uniform, int value) const {
    gl_.Uniform1i(locate(uniform), value);
}

void Program::set(const char* uniform, float value) const {
    gl_.Uniform1f(locate(uniform), value);
}

void Program::set(const char* uniform, const glm::vec2& value) const {
    gl_.Uniform2f(locate(uniform), value.x, value.y);
}

void Program::set(const char* uniform, const glm::vec3& value) const {
    gl_.Uniform3f(locate(uniform), value.x, value.y, value.z);
}

void Program::set(const char* uniform, const glm::vec4& value) const {
    gl_.Uniform4f(locate(uniform), value.x, value.y, value.z, value.w);
}

void Program::set(const char* uniform, const glm::mat3& value) const {
    gl_.UniformMatrix3fv(locate(uniform), 1, GL_FALSE, &value[0].x);
}

void Program::set(const char* uniform, const glm::mat4& value) const {
    gl_.UniformMatrix4fv(locate(uniform), 1, GL_FALSE, &value[0].x);
}

void Program::set(const char* uniform, std::span<const glm::vec4> values) const {
    if (!values.empty()) {
        gl_.Uniform4fv(locate(uniform), static_cast<GLsizei>(values.size()), &values[0].x);
    }
}

}  // namespace kouten::detail
