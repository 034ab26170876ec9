#pragma once

#include <cstdint>
#include <vector>

#include <kouten/collision/ray.h>

#include "collision/src/query/ray/crossing.h"
#include "collision/src/query/ray/kernels.h"
#include "collision/src/query/solid/shells.h"
#include "collision/src/scene/collider_data.h"

namespace kouten::detail {

/// Calls `visit(triangle, result)` for each triangle that a ray meets. It must cast no ray itself.
template <typename Visit>
void visitRayHits(const ColliderData& mesh, const Ray& ray, const Visit& visit) {
    thread_local std::vector<std::uint32_t> candidates;
    candidates.clear();
    findCandidates({mesh, false}, LocalRays::of({&ray, &ray}), {&candidates, 1});

    for (const std::uint32_t triangle : candidates) {
        const RayTriangleResult result = intersectExactly(mesh.triangles[triangle], ray);
        if (result.kind != RayTriangleResult::Kind::Miss) {
            visit(triangle, result);
        }
    }
}

/// Where a ray passes through a shell, by one of the model's triangles or by a cap.
struct ShellCrossing {
    const Triangle* triangle;
    ShellFace face;

    /// 1 where the ray leaves the shell, and -1 where it enters.
    int direction;
};

enum class RayOutcome {
    /// The crossings are all that the ray has, and each is exact.
    Counted,

    /// It meets an edge or a corner, where it may only touch.
    MeetsEdge,

    /// It starts on the model. The crossings are the triangles that it starts on.
    StartsOnSurface,
};

/// Replaces `crossings` with those of a ray, in no order.
RayOutcome findShellCrossings(const ColliderData& model, const Shells& shells, const Ray& ray,
                              std::vector<ShellCrossing>& crossings);

/// The winding number at a point, from the crossings between it and the outside.
class WindingNumber {
public:
    explicit WindingNumber(const Shells& shells) : shells_(shells) {}

    /// `change` is 1 if the point is within the face's shell by this crossing, and else -1.
    void add(ShellFace face, int change);

    /// As the shells' signed volumes count the point.
    int sum() const { return sum_; }

    bool isInside() const { return sum_ + correction_ > 0; }

private:
    const Shells& shells_;
    int sum_ = 0;

    /// What it takes to count each shell with junctions once.
    int correction_ = 0;

    /// The numbers of those shells, where they are not 0.
    std::vector<std::pair<std::uint32_t, int>> of_shells_;
};

/// Rays from a point for counting crossings. The first leave the model's box the shortest ways.
class CountingRays {
public:
    CountingRays(const Aabb& bounds, const Vec3& point);

    /// Only so many directions meet an edge, so nearly every one serves.
    Ray next();

private:
    Vec3 origin_;

    /// The sides of the box, nearest first: 2a for the low one on axis a, and 2a + 1 for the high.
    std::array<int, 6> sides_{0, 1, 2, 3, 4, 5};

    int count_ = 0;
};

}  // namespace kouten::detail
