#pragma once

#include <span>

#include "collision/src/query/solid/shells.h"
#include "collision/src/scene/collider_data.h"

namespace kouten::detail {

/// The solid that a model stands for, by the rule in docs/collisions.md. Its shells are closed and
/// wound outward, so the winding number is a whole number, which the crossings of one ray count.
/// The solid is where that is positive.
///
/// Points are in the model's own coordinates. Every call is safe from many threads.
class Solid {
public:
    /// The model must outlive it.
    explicit Solid(const ColliderData& model);

    /// A point on the solid's surface is not inside.
    bool contains(const Vec3& point) const;

    /// The same, by the shells alone.
    bool isInShells(const Vec3& point) const {
        return has_solid_shell_ && isInShells(point, false);
    }

    /// Whether some triangle that is no repeat bounds no solid.
    bool hasSheets() const { return has_sheets_; }

    /// Whether some of it is a shell that faces inward.
    bool isInsideOut() const { return is_inside_out_; }

    /// Whether a point is inside only because such a shell counts as a solid.
    bool isInsideOutAt(const Vec3& point) const;

    const Shells& shells() const { return shells_; }

    std::size_t bytes() const;

private:
    /// `is_probe` is set for the points that are tried beside one on a face.
    bool isInShells(const Vec3& point, bool is_probe) const;

    const ColliderData& model_;
    Shells shells_;
    bool has_solid_shell_ = false;
    bool is_inside_out_ = false;
    bool has_sheets_ = false;
};

inline const Solid& solidOf(const ColliderData& model) {
    return *model.solid.get([&] {
        auto solid = std::make_shared<const Solid>(model);
        model.solid_bytes = solid->bytes();
        return solid;
    });
}

/// For a point in the model's own coordinates. One outside its box needs no solid to be found.
inline bool isInSolid(const ColliderData& model, const Vec3& point) {
    return !model.is_hollow && contains(model.bounds, point) && solidOf(model).contains(point);
}

}  // namespace kouten::detail
