#pragma once

// What the ids of a scene stand for. A model has a header of its own.

#include <array>
#include <optional>
#include <set>
#include <vector>

#include <kouten/renderer/frame.h>

#include "graphics3d/src/affine.h"
#include "graphics3d/src/face.h"
#include "graphics3d/src/object_table.h"
#include "graphics3d/src/painting/nearest_depth.h"
#include "graphics3d/src/painting/polygon_batches.h"

namespace kouten::graphics3d {

struct Mountable : Object {
    /// The coordinate systems that it is mounted on, the latest last.
    std::vector<int> mounts;
};

struct VectorObject : Mountable {
    static constexpr Kind kKind = Kind::Vector;

    Vec3 value{0};

    void transform(const Affine& map) { value = map(value); }
};

struct LightObject : Mountable {
    static constexpr Kind kKind = Kind::Light;

    LightKind kind = LightKind::Directional;

    /// A position, or a direction toward the source. A direction of zero lights nothing.
    Vec3 location{0};

    double power = 1;
    Pixel color = kWhite;

    void transform(const Affine& map) { location = map(location); }
};

struct PolygonObject : Mountable, WholeFace {
    static constexpr Kind kKind = Kind::Polygon;

    struct Use {
        int model = 0;
        std::size_t face = 0;
    };

    /// The models that were made from it. One may have been deleted or given other faces since.
    std::vector<Use> uses;

    void transform(const Affine& map) { corners = corners.mapped(map); }
};

/// A node of a tree. Its one mount, if it has any, is its parent.
struct CoordinateObject : Mountable {
    static constexpr Kind kKind = Kind::Coordinate;

    Affine to_parent;

    /// The renderer whose view or world this is; 0 for any other system.
    int renderer = 0;

    /// The ids of what is mounted here, for each kind that can be. All are live.
    std::array<std::set<int>, 5> members;

    std::set<int>& mounted(Kind kind) { return members[static_cast<std::size_t>(kind)]; }

    const std::set<int>& mounted(Kind kind) const {
        return members[static_cast<std::size_t>(kind)];
    }

    /// 0 for a root.
    int parent() const { return mounts.empty() ? 0 : mounts.front(); }
};

struct RendererObject : Object {
    static constexpr Kind kKind = Kind::Renderer;

    /// What it draws into, which may have been deleted since.
    int graphics = 0;

    PixelSize size;
    Pixel background{0, 0, 0, 0};

    /// The camera sits at the origin of the view system, and looks along -Z with Y up. The world is
    /// the view's child. Both live as long as the renderer.
    int view = 0;
    int world = 0;

    /// The focal length in pixels; above 0.
    double magnification = 1000;

    /// Empty for the middle of the picture.
    std::optional<Vec2> chosen_center;

    /// Only what is between these depths is drawn. Each is from 0 to infinity, in either order.
    double near_depth = 0.1;
    double far_depth = std::numeric_limits<double>::infinity();

    /// What is kept from one paint to the next, and how often paintGraphics3D has been called.
    PolygonBatches polygon_batches;
    NearestDepth nearest_depth;
    std::uint64_t paints = 0;

    /// The pixel on the optical axis, from the bottom left.
    Vec2 center() const { return chosen_center.value_or(Vec2(size.width, size.height) / 2.0); }
};

struct Renderer2DObject : Object {
    static constexpr Kind kKind = Kind::Renderer2D;

    /// What it draws into, which may have been deleted since.
    int graphics = 0;

    PixelSize size;
    Pixel background = kWhite;
    Pixel color{0, 0, 0, 255};
    int font_size = 12;
};

}  // namespace kouten::graphics3d
