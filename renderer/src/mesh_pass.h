#pragma once

#include <optional>
#include <vector>

#include <kouten/renderer/frame.h>

#include "renderer/src/gl.h"
#include "renderer/src/mesh_programs.h"
#include "renderer/src/mesh_queue.h"
#include "renderer/src/shadow_map.h"
#include "renderer/src/view.h"

namespace kouten::detail {

/// Draws a frame's surfaces. Call `prepare`, then the rest in the order given.
class MeshPass {
public:
    MeshPass(const Gl& gl, const ShadowMap& shadows);

    /// Throws Error for lights or surfaces that cannot be drawn.
    void prepare(const Frame& frame, const View& view, GpuCache& cache);

    const std::vector<ShadowCaster>& casters() const { return queue_.casters; }

    bool hasTranslucent() const { return !queue_.translucent.empty(); }

    void drawShadows();
    void drawOpaque();
    void drawTranslucent(const View& view);

private:
    /// Those that show through the others, or else those others.
    void drawOpaque(bool showing_through);
    void drawHidden();

    void bindMesh(const MeshDraw& draw) const;
    void bindSortedTriangles(const MeshDraw& draw, const View& view) const;
    void cull(const Program& program, const MeshDraw& draw, bool front, bool back) const;
    void drawTriangles(const Program& program, const MeshDraw& draw, std::size_t first) const;
    void drawWhole(const Program& program, const MeshDraw& draw) const;

    const Gl& gl_;
    const ShadowMap& shadows_;
    MeshPrograms programs_;
    std::optional<Program> depth_program_;

    GlVertexArray attributes_{gl_};
    GlBuffer instances_{gl_};
    GlBuffer sorted_triangles_{gl_};
    GlVertexArray pool_attributes_{gl_};
    GlBuffer pool_{gl_};
    GlBuffer pool_instance_{gl_};
    MeshQueue queue_;
};

}  // namespace kouten::detail
