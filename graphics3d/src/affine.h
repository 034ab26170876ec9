#pragma once

#include <optional>

#include <kouten/core/geometry.h>
#include <kouten/core/placement.h>

namespace kouten::graphics3d {

/// Maps p to linear * p + origin. Unlike a Placement it may flatten space, as a scaling by zero
/// does, or a basis that is set one vector at a time.
struct Affine {
    Mat3 linear{1};
    Vec3 origin{0};

    static Affine of(const Placement& placement) {
        return {placement.linear(), placement.translation()};
    }

    Vec3 operator()(const Vec3& point) const { return linear * point + origin; }

    /// This map, followed by another.
    Affine then(const Affine& next) const { return {next.linear * linear, next(origin)}; }

    /// Both are empty for a map that is out of range, or too flat to be undone accurately.
    std::optional<Placement> placement() const;
    std::optional<Affine> inverse() const;
};

}  // namespace kouten::graphics3d
