#pragma once

#include <array>
#include <optional>
#include <vector>

#include <kouten/renderer/frame.h>

#include "renderer/src/gl.h"
#include "renderer/src/mesh_queue.h"
#include "renderer/src/shadow_map.h"
#include "renderer/src/view.h"

namespace kouten::detail {

/// Draws a frame's surfaces. Call `prepare`, then the rest in the order given, while the frame
/// lives.
class MeshPass {
public:
    MeshPass(const Gl& gl, const ShadowMap& shadows);

    /// Throws Error for lights or surfaces that cannot be drawn.
    void prepare(const Frame& frame, const View& view, GpuCache& cache);

    void drawShadows();
    void drawOpaque();
    void drawTranslucent();

private:
    /// What mesh.frag needs of a frame, in the view's space and in linear light.
    struct Lighting {
        glm::mat4 projection{1};
        float gamma = 1;
        glm::vec3 ambient{0};
        std::vector<glm::vec4> places;
        std::vector<glm::vec4> colors;
    };

    /// Each combination is compiled apart, when it is first needed.
    struct Variant {
        bool textured = false;
        bool wireframe = false;
        bool opaque_parts_only = false;
    };

    static Lighting lightingOf(const Frame& frame, const View& view);

    const Program& useProgram(Variant variant);
    const Program& useMaterial(const MeshDraw& draw, bool opaque_parts_only);
    void bindMesh(const MeshDraw& draw) const;
    void bindSortedTriangles(const MeshDraw& draw) const;
    void cull(const Program& program, const MeshDraw& draw, bool front, bool back) const;
    void drawTriangles(const MeshDraw& draw, std::size_t first) const;
    void drawWhole(const Program& program, const MeshDraw& draw) const;

    const Gl& gl_;
    const ShadowMap& shadows_;
    Program depth_program_;
    std::array<std::optional<Program>, 8> programs_;
    const Program* program_in_use_ = nullptr;

    GlVertexArray attributes_{gl_};
    GlBuffer instances_{gl_};
    GlBuffer sorted_triangles_{gl_};
    Lighting lighting_;
    MeshQueue queue_;
};

}  // namespace kouten::detail
