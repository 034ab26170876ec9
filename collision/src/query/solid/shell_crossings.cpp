#include "collision/src/query/solid/shell_crossings.h"

#include <algorithm>
#include <cmath>
#include <numbers>

namespace kouten::detail {
namespace {

/// Calls `visit(crossing, result)` for each triangle of a shell that a ray meets.
template <typename Visit>
void visitShellHits(const ColliderData& mesh, std::span<const ShellFace> faces, const Ray& ray,
                    const Visit& visit) {
    visitRayHits(mesh, ray, [&](std::uint32_t index, const RayTriangleResult& result) {
        const ShellFace face = faces[index];
        if (face.side() != 0) {
            visit({&mesh.triangles[index], face, result.front_face ? -face.side() : face.side()},
                  result);
        }
    });
}

}  // namespace

RayOutcome findShellCrossings(const ColliderData& model, const Shells& shells, const Ray& ray,
                              std::vector<ShellCrossing>& crossings) {
    crossings.clear();
    bool meets_edge = false;
    bool starts_on_surface = false;
    visitShellHits(model, shells.faces, ray,
                   [&](const ShellCrossing& crossing, RayTriangleResult result) {
                       if (result.at_origin && !starts_on_surface) {
                           crossings.clear();
                           starts_on_surface = true;
                       }
                       if (result.at_origin == starts_on_surface) {
                           crossings.push_back(crossing);
                       }
                       meets_edge = meets_edge || result.kind == RayTriangleResult::Kind::Border;
                   });
    if (starts_on_surface) {
        return RayOutcome::StartsOnSurface;
    }

    // A cap is no surface of the model, so a point on one counts as lying just beside it.
    if (shells.caps) {
        visitShellHits(Access::dataOf(*shells.caps), shells.cap_faces, ray,
                       [&](const ShellCrossing& crossing, RayTriangleResult result) {
                           if (!result.at_origin) {
                               crossings.push_back(crossing);
                               meets_edge =
                                   meets_edge || result.kind == RayTriangleResult::Kind::Border;
                           }
                       });
    }
    return meets_edge ? RayOutcome::MeetsEdge : RayOutcome::Counted;
}

void WindingNumber::add(ShellFace face, int change) {
    const Shell& shell = shells_.list[face.shell()];
    sum_ += change * shell.sign;
    if (!shell.has_junctions) {
        return;
    }

    correction_ -= change * shell.sign;
    const auto entry =
        std::ranges::find(of_shells_, face.shell(), &std::pair<std::uint32_t, int>::first);
    if (entry == of_shells_.end()) {
        of_shells_.emplace_back(face.shell(), change);
        correction_ += shell.sign;
    } else if ((entry->second += change) == 0) {
        of_shells_.erase(entry);
        correction_ -= shell.sign;
    }
}

CountingRays::CountingRays(const Aabb& bounds, const Vec3& point) : origin_(point) {
    std::ranges::sort(sides_, {}, [&](int side) {
        const int axis = side / 2;
        return std::pair(
            side % 2 == 0 ? point[axis] - bounds.min[axis] : bounds.max[axis] - point[axis], side);
    });
}

Ray CountingRays::next() {
    // Multiples of an irrational number tilt each ray off its axis, and never in the same way.
    const auto tilt = [&](double step) { return (glm::fract(step * count_) - 0.5) / 2; };

    const int side = sides_[count_++ % sides_.size()];
    const int axis = side / 2;
    Vec3 direction;
    direction[axis] = side % 2 == 0 ? -1 : 1;
    direction[(axis + 1) % 3] = tilt(std::numbers::sqrt2);
    direction[(axis + 2) % 3] = tilt(std::numbers::sqrt3);
    return {origin_, direction};
}

}  // namespace kouten::detail
