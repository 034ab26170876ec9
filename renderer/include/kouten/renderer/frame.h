#pragma once

// A frame is a plain description of one picture. Places and sizes are in world units and in double,
// and are made relative to the camera before they are narrowed, so any scale and place draws well.
// Angles are in radians.

#include <cstddef>
#include <limits>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include <glm/ext/vector_float4.hpp>

#include <kouten/core/geometry.h>
#include <kouten/core/image.h>
#include <kouten/core/placement.h>
#include <kouten/models/mesh.h>

namespace kouten {

/// A Color and its opacity, each from 0 to 1. The colour is not multiplied by the opacity.
using Rgba = glm::vec4;

struct Camera {
    Vec3 position{0, 0, 10};

    /// Of any length. `up` need not be perpendicular to `forward`, but must not be parallel to it.
    Vec3 forward{0, 0, -1};
    Vec3 up{0, 1, 0};

    /// The angle from the bottom of the picture to its top.
    double fov_y = 0.6;

    /// Slides the picture right and up, by these shares of its width and its height.
    Vec2 shift{0};

    /// Only what is between these depths is drawn. Surfaces at a depth d are told apart if they
    /// are about d * d / (near_depth * 2^23) apart, so keep the near depth as large as may be.
    double near_depth = 0.1;
    double far_depth = std::numeric_limits<double>::infinity();

    /// Above 0, the view is orthographic and spans this much of the world from bottom to top. The
    /// far depth must then be finite, and `fov_y` has no effect.
    double orthographic_height = 0;
};

enum class LightKind { Ambient, Directional, Point };

/// Lights add up, and do not fade with distance.
struct Light {
    LightKind kind = LightKind::Directional;

    /// The direction toward a directional light, or the position of a point light.
    Vec3 vector{0, 0, 1};

    Color color{1};
    float power = 1;
};

/// The most directional and point lights in a frame.
inline constexpr std::size_t kMaxLights = 16;

/// Soft shadows of filled, opaque surfaces. They are as sharp as their region is small.
struct Shadows {
    /// Which of the frame's lights casts them. It must be directional.
    std::size_t light = 0;

    /// A sphere round what should cast a shadow.
    Vec3 center{0};
    double radius = 1;
};

/// A level floor behind everything else, which catches shadows and is unseen from below.
struct Ground {
    /// The floor is as high as `center`, and fades away at `radius` from it.
    Vec3 center{0};
    double radius = 10;

    /// The floor's normal, of any length.
    Vec3 up{0, 1, 0};

    /// Lines are at the multiples of this along the two level axes. Every fifth one is stronger.
    double spacing = 1;

    Rgba color{0};
    Rgba line_color{0.5F};
    Rgba shadow_color{0, 0, 0, 0.5F};
};

/// Cuts away what is on the side that its normal points to. The cut is left open.
struct ClipPlane {
    Vec3 point{0};

    /// Of any length but zero.
    Vec3 normal{0, 1, 0};

    bool operator==(const ClipPlane&) const = default;
};

/// One copy of a mesh.
struct Instance {
    Placement placement = {};

    /// Multiplies the colour and the opacity.
    Rgba tint{1};
};

/// A simple model of how a surface answers light, in which each level is rounded down. The eye
/// counts as far away, so a flat face under directional lights has one colour. Over the lights,
/// each at an angle t to the normal and with its mirrored ray at r to the view's axis, these are
/// summed:
///
///     lit = light * color * (diffuse * max(cos t, 0) + wrap * (1 - t / 2pi))
///     highlight = light * specular * min(cos(1.554 * r / specular_spread), 0.969)
///
/// The highlight blends `lit` toward white, and then ambient light and emission are added.
struct Reflectance {
    /// The share of ambient light that it returns.
    float ambient = 1;

    float diffuse = 1;

    /// Soft light that reaches round to the far side, where it is half as strong.
    float wrap = 0;

    /// The highlight's strength, and the angle at which it has died away.
    float specular = 0;
    float specular_spread = 1;

    /// The share of its own colour that it shows without any light.
    float emission = 0;

    bool operator==(const Reflectance&) const = default;
};

/// A mesh, and where and how to draw it. A surface's colour is its face's if there are face
/// colours, else its vertices' if the mesh has colours, else its material's; a texture multiplies
/// it. Both sides are lit.
struct Surface {
    /// Stays on the graphics card while it lives, so it must not change, nor must `face_colors`.
    std::shared_ptr<const Mesh> mesh;

    std::vector<Instance> instances = {Instance{}};

    /// Stands in for all of the mesh's materials.
    std::optional<Material> material = {};

    /// Stands in for the highlight and the emission of its materials, and for the usual lighting.
    std::optional<Reflectance> reflectance = {};

    /// One for each of the mesh's faces, or null.
    std::shared_ptr<const std::vector<Rgba>> face_colors = {};

    /// Whether to ignore the mesh's normals and smoothing groups.
    bool flat = false;

    /// Whether to draw only the edges of faces.
    bool wireframe = false;

    /// Which sides are left out. A mirror image keeps its front outward.
    bool cull_front = false;
    bool cull_back = false;

    /// It looks the same, but hides and is hidden as if it were this much deeper in the view.
    double depth_offset = 0;

    std::optional<ClipPlane> clip = {};

    /// If this has any opacity, the surface shows in this colour through those that have none.
    Rgba hidden_color{0};
};

/// Unlit points, by the million. They cast no shadows, and a draft shows only some of them.
struct PointCloud {
    /// Both stay on the graphics card while they live, so they must not change. There is an opaque
    /// colour for each position.
    std::shared_ptr<const std::vector<Vec3>> positions;
    std::shared_ptr<const std::vector<Pixel>> colors;

    Placement placement = {};

    /// The diameter of a point.
    float pixel_size = 3;

    /// As for a surface.
    double depth_offset = 0;
    std::optional<ClipPlane> clip = {};
};

/// An unlit segment with round ends.
struct Line {
    Vec3 from{0};
    Vec3 to{0};
    Rgba color{1};

    /// In pixels.
    float width = 1;

    /// The length in pixels of an arrowhead at `to`.
    float arrowhead = 0;

    /// How much of it shows through opaque surfaces. At 1 it is on top of everything.
    float show_through = 0;

    /// Above 0, it is a ribbon with square ends and no arrowhead, this wide in world units but
    /// never narrower than `width`.
    double world_width = 0;
};

/// An unlit disc that faces the camera.
struct Dot {
    Vec3 center{0};
    Rgba color{1};

    /// The two add up: one is in world units, and the other in pixels.
    double radius = 0;
    float pixel_radius = 0;

    /// As for a line.
    float show_through = 0;
};

/// Unlit text that faces the camera. It is left out if the system has no font.
struct Label {
    Vec3 position{0};

    /// UTF-8. A line feed starts a new line.
    std::string text;

    Rgba color{1};

    /// Of a plate behind it.
    Rgba background{0};

    /// The height of a line. The two add up: one is in world units, and the other in pixels.
    double height = 0;
    float pixel_height = 0;

    /// The point of the text that is at `position`, from (0, 0) at its bottom left to (1, 1).
    glm::vec2 anchor{0};

    /// Moves it right and up.
    glm::vec2 pixel_offset{0};

    /// As for a line.
    float show_through = 0;

    /// If so, the height is the font's size (its em), and in place of the anchor the first line
    /// starts at `position`, on its baseline.
    bool is_on_baseline = false;
};

/// An unlit image that faces the camera.
struct Picture {
    Vec3 position{0};

    /// Stays on the graphics card while it lives, so it must not change.
    std::shared_ptr<const Image> image;

    /// Its width and height, in world units.
    Vec2 size{1};

    /// As for a label.
    glm::vec2 anchor{0};

    /// Multiplies the colour and the opacity.
    Rgba tint{1};
};

struct Frame {
    Camera camera = {};

    /// The background blends from one to the other.
    Rgba background_top{0, 0, 0, 1};
    Rgba background_bottom{0, 0, 0, 1};
    std::optional<Ground> ground = {};

    /// Without any, a surface shows only its emission.
    std::vector<Light> lights = {};
    std::optional<Shadows> shadows = {};

    /// Colours are raised to this power to be lit, and the result is taken back. The default adds
    /// light as nature does; 1 adds the levels that a display shows.
    float gamma = 2.2F;

    /// What is translucent is blended from far to near: one material of one instance at a time,
    /// and within that the backs of triangles before the fronts.
    std::vector<Surface> surfaces = {};

    std::vector<Line> lines = {};
    std::vector<Dot> dots = {};
    std::vector<Label> labels = {};
    std::vector<Picture> pictures = {};

    /// Multiplies every size that is given in pixels, for dense screens and large pictures.
    float pixel_scale = 1;

    /// A draft is much quicker without a graphics card. Its edges are jagged, its shadows are hard,
    /// and heavy meshes lose what is smaller than about ten pixels.
    bool is_draft = false;

    std::vector<PointCloud> clouds = {};
};

/// A width and a height in pixels.
struct PixelSize {
    int width = 0;
    int height = 0;

    bool operator==(const PixelSize&) const = default;
};

}  // namespace kouten
