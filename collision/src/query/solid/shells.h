#pragma once

#include <cstdint>
#include <cstdlib>
#include <optional>
#include <span>
#include <vector>

#include <kouten/collision/collider.h>

#include "collision/src/shapes/boxes.h"

namespace kouten::detail {

/// Which way the file winds most of a shell.
enum class Facing : std::uint8_t { Outward, Inward, Neither };

/// A connected surface that encloses some space, once its holes are capped.
struct Shell {
    double volume = 0;
    Facing facing = Facing::Outward;
    bool has_holes = false;
    bool is_wide_open = false;

    /// Across a junction, one of its cells may have been wound against the others. So it holds a
    /// point that it winds round either way.
    bool has_junctions = false;

    /// What it adds to the winding number within it: 1 for a solid, -1 for a cavity, and 0 for a
    /// cup or a room.
    int sign = 1;
};

/// The shell that a triangle bounds, if any, and which way it is wound in it.
class ShellFace {
public:
    ShellFace() = default;

    ShellFace(std::uint32_t shell, bool faces_outward)
        : code_(static_cast<std::int32_t>(shell + 1) * (faces_outward ? 1 : -1)) {}

    /// 1 if its front is outside the shell, -1 if its back is, and 0 if it is in no shell.
    int side() const { return (code_ > 0 ? 1 : 0) - (code_ < 0 ? 1 : 0); }

    std::uint32_t shell() const { return std::abs(code_) - 1; }

private:
    std::int32_t code_ = 0;
};

/// The sheets and the wide-open shells of a model, taken together.
struct OpenPatches {
    /// Empty if there are none.
    std::vector<bool> has_triangle;

    Aabb bounds = emptyBox();
    double area = 0;

    /// The sum of the triangles' normals, each as long as its area is large.
    Vec3 area_vector{0};
};

/// A model's triangles, sorted into closed shells.
struct Shells {
    std::vector<Shell> list;

    /// For each of the model's triangles.
    std::vector<ShellFace> faces;
    std::vector<bool> is_repeat;

    /// The triangles that close the shells' holes and cracks, if they have any.
    std::optional<Collider> caps;
    std::vector<ShellFace> cap_faces;

    /// The widest crack that is left, as a share of its length. A ray may slip through one.
    double widest_crack = 0;

    OpenPatches open;

    /// A triangle of each connected part of the model, sheets included.
    std::vector<std::uint32_t> components;

    /// Whether the file itself runs along each edge as often one way as the other.
    bool is_watertight = false;

    /// 1 if a face has solid behind it, -1 if before it, and 0 if it bounds none.
    int outwardSide(ShellFace face) const {
        return face.side() == 0 ? 0 : face.side() * list[face.shell()].sign;
    }

    int outwardSide(std::uint32_t triangle) const { return outwardSide(faces[triangle]); }
};

/// Every shell starts as a solid, but for the cups, and every one-sided face as open.
Shells findShells(std::span<const Triangle> triangles);

/// Once the shells have their signs, leaves open only the sheets, and the wide-open shells that
/// are no cavities.
void gatherOpenPatches(std::span<const Triangle> triangles, Shells& shells);

}  // namespace kouten::detail
