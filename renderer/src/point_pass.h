#pragma once

#include <cstddef>
#include <map>
#include <memory>
#include <optional>
#include <vector>

#include <kouten/renderer/frame.h>

#include "renderer/src/gl.h"
#include "renderer/src/packed_mesh.h"
#include "renderer/src/view.h"

namespace kouten::detail {

/// Draws point clouds, and keeps their positions and colours on the graphics card, each apart, so
/// that new colours do not cost the positions again.
class PointPass {
public:
    explicit PointPass(const Gl& gl) : gl_(gl) {}

    /// Goes with the opaque surfaces. Throws Error for a cloud without a colour for each point, or
    /// with a point that is not valid.
    void draw(const Frame& frame, const View& view);

private:
    struct Upload {
        /// Throws Error if there is no memory for it.
        template <typename Packed>
        Upload(const Gl& gl, const std::shared_ptr<const void>& list, const Packed& packed)
            : buffer(gl), source(list) {
            upload(gl, buffer, packed, GL_STATIC_DRAW);
            checkGl(gl);
        }

        GlBuffer buffer;
        std::weak_ptr<const void> source;

        /// Of positions: the box that they are packed in.
        PackedMesh box;
    };

    const Upload& positionsOf(const PointCloud& cloud);
    const Upload& colorsOf(const PointCloud& cloud);
    void drawCloud(const Program& program, const PointCloud& cloud, const Frame& frame,
                   const View& view);

    const Gl& gl_;
    std::optional<Program> program_;
    GlVertexArray attributes_{gl_};
    std::map<const void*, Upload> uploads_;
};

}  // namespace kouten::detail
