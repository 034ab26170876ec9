#pragma once

#include <deque>
#include <string_view>
#include <vector>

#include <kouten/renderer/frame.h>

#include "renderer/src/gl.h"
#include "renderer/src/mesh_queue.h"
#include "renderer/src/shadow_map.h"
#include "renderer/src/view.h"

namespace kouten::detail {

/// One of these goes before mesh.vert.
inline constexpr std::string_view kBlendedColors = "#define COLOR_QUALIFIER centroid\n";
inline constexpr std::string_view kFlatColors = "#define COLOR_QUALIFIER flat\n";

/// The programs that light surfaces. A software renderer runs both sides of a branch, so each
/// combination of features is compiled apart, when it is first needed.
class MeshPrograms {
public:
    MeshPrograms(const Gl& gl, const ShadowMap& shadows) : gl_(gl), shadows_(shadows) {}

    /// Throws Error for lights that cannot be drawn.
    void prepare(const Frame& frame, const View& view);

    /// Sets up the program for a draw, all but its culling.
    const Program& use(const MeshDraw& draw, bool opaque_parts_only);

private:
    /// What mesh.frag needs of a frame, in the view's space and in linear light.
    struct Lighting {
        glm::mat4 projection{1};
        float gamma = 1;
        glm::vec3 ambient{0};
        std::vector<glm::vec4> places;
        std::vector<glm::vec4> colors;
        bool has_point_lights = false;
        bool has_shadows = false;
    };

    /// Each sets a macro of the shaders.
    struct Variant {
        std::size_t lights = 0;
        bool point_lights = false;
        bool shadows = false;
        bool blends_colors = false;
        bool textured = false;
        bool highlight = false;
        bool reflectance = false;
        bool depth_offset = false;
        bool wireframe = false;
        bool opaque_parts_only = false;

        bool operator==(const Variant&) const = default;
    };

    const Program& find(const Variant& variant);
    void setLighting(const Program& program) const;
    void setLook(const Program& program, const Look& look) const;

    const Gl& gl_;
    const ShadowMap& shadows_;
    Lighting lighting_;

    /// Each variant's program is at the same index.
    std::vector<Variant> variants_;
    std::deque<Program> programs_;

    /// Those that have been given this frame's lighting.
    std::vector<const Program*> lit_;
};

}  // namespace kouten::detail
