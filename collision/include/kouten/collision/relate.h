#pragma once

// The narrow phase. Swapping two shapes mirrors the result. Each query throws Error for a shape
// that is not valid.
//
// A sphere against a sphere, a capsule, a box or a triangle, and two capsules, have closed forms.
// Other convex pairs get their gap from GJK, and their depth from the separating axis test, or from
// EPA if one is a hull. Colliders are traversed by their BVHs.
//
// The time for a shaft in its bush, or for caps that face each other, grows in step with their
// slivers. Two fans of n slivers still take n * n steps where they lie on each other as sheets or
// hollow models, where they are cones that touch tip to tip, and for the depth where they lie in
// one plane.

#include <array>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <span>
#include <type_traits>
#include <utility>
#include <variant>

#include <kouten/collision/manifold.h>
#include <kouten/collision/shape.h>

namespace kouten {

/// The relation of two shapes, with their gap or their contacts.
Manifold relate(const Shape& a, const Shape& b, const RelateOptions& options = {});

/// Whether the relation is any but Separate. It is quicker than relate(), and for colliders far
/// quicker.
bool collides(const Shape& a, const Shape& b);

/// The same for a batch of poses: result i is that of placed(a, poses_a[i]) and placed(b,
/// poses_b[i]), bit for bit, and collides() gives 1 or 0. Each list has a pose for every result, or
/// a single one that serves them all; otherwise they throw Error. They run on up to `threads`
/// threads, and 0 is every core.
void relate(const Shape& a, std::span<const Placement> poses_a, const Shape& b,
            std::span<const Placement> poses_b, std::span<Manifold> manifolds,
            const RelateOptions& options = {}, int threads = 0);
void collides(const Shape& a, std::span<const Placement> poses_a, const Shape& b,
              std::span<const Placement> poses_b, std::span<std::uint8_t> answers, int threads = 0);

/// The widest gap, and the deepest overlap, at which two shapes count as touching.
/// It is 1e-9 of the smaller shape's diagonal, in a box that rotates with the shape, plus 16
/// roundings of each shape's largest coordinate. Two cubes of edge 2 touch within 3.5e-9 near the
/// origin, and within about 2e-8 at 5e6.
double getTouchTolerance(const Shape& a, const Shape& b);

/// Relates two flat polygons, which may be concave. One without area counts as the segment or the
/// point that it is. Throws Error for fewer than three corners.
Manifold relatePolygons(std::span<const Vec3> a, std::span<const Vec3> b,
                        const RelateOptions& options = {});

/// What relate(b, a) gives, from what relate(a, b) gave.
Manifold swapped(Manifold manifold);

/// relate(), with your own routines for some pairs of kinds.
///
///     dispatcher.setRoutine<Sphere, Obb>([](const Sphere&, const Obb&, const RelateOptions&)
///     {...});
class Dispatcher {
public:
    template <typename A, typename B>
    using Routine = std::function<Manifold(const A&, const B&, const RelateOptions&)>;

    /// A and B are alternatives of Shape. The routine must not be empty. It serves B against A too,
    /// swapped.
    template <typename A, typename B>
    void setRoutine(Routine<A, B> routine) {
        routines_[kindOf<B>()][kindOf<A>()] = nullptr;
        routines_[kindOf<A>()][kindOf<B>()] = [routine = std::move(routine)](
                                                  const Shape& a, const Shape& b,
                                                  const RelateOptions& options) {
            return routine(std::get<A>(a), std::get<B>(b), options);
        };
    }

    Manifold relate(const Shape& a, const Shape& b, const RelateOptions& options = {}) const;

private:
    static constexpr std::size_t kKinds = std::variant_size_v<Shape>;

    template <typename Kind, std::size_t Index = 0>
    static constexpr std::size_t kindOf() {
        if constexpr (std::is_same_v<Kind, std::variant_alternative_t<Index, Shape>>) {
            return Index;
        } else {
            return kindOf<Kind, Index + 1>();
        }
    }

    std::array<std::array<Routine<Shape, Shape>, kKinds>, kKinds> routines_;
};

}  // namespace kouten
