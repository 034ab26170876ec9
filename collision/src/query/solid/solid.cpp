#include "collision/src/query/solid/solid.h"

#include <algorithm>

#include <kouten/collision/solid.h>

#include "collision/src/query/solid/enclosure.h"
#include "collision/src/query/solid/nesting.h"
#include "collision/src/query/solid/shell_crossings.h"
#include "collision/src/query/solid/volume.h"
#include "collision/src/scene/collider_data.h"
#include "collision/src/shapes/boxes.h"
#include "core/src/geometry/predicates.h"
#include "core/src/threads/float_mode.h"

namespace kouten {
namespace detail {
namespace {

/// A ray that slips through a crack miscounts, so one answer must lead by this many rays.
int votesToLead(double widest_crack) {
    constexpr double kNarrowCrack = 1e-3;

    return widest_crack == 0 ? 1 : widest_crack < kNarrowCrack ? 2 : 4;
}

/// A point just off a triangle, beside one that is on it.
Vec3 probeBeside(const Triangle& triangle, const Vec3& point, int side) {
    constexpr double kShareOfTheTriangle = 1e-6;
    constexpr double kSlope = 1e-3;

    const auto& [a, b, c] = triangle;
    const Vec3 inward = ((a - point) + (b - point) + (c - point)) * kShareOfTheTriangle;
    const double height = kSlope * kShareOfTheTriangle * glm::distance(a, b);
    return point + inward + unitNormal(triangle) * (side * height);
}

}  // namespace

Solid::Solid(const ColliderData& model)
    : model_(model), shells_(findShells(model.triangles.span())) {
    if (model.is_hollow) {
        for (Shell& shell : shells_.list) {
            shell.sign = 0;
        }
        shells_.open = {};
    } else {
        resolveNesting(model, shells_);
        gatherOpenPatches(model.triangles.span(), shells_);
    }
    has_solid_shell_ = std::ranges::count(shells_.list, 1, &Shell::sign) > 0;
    is_inside_out_ = std::ranges::any_of(shells_.list, [](const Shell& shell) {
        return shell.sign > 0 && shell.facing == Facing::Inward;
    });
    for (std::uint32_t triangle = 0; triangle < shells_.faces.size() && !has_sheets_; ++triangle) {
        has_sheets_ = shells_.outwardSide(triangle) == 0 && !shells_.is_repeat[triangle];
    }
}

bool Solid::contains(const Vec3& point) const {
    return isInShells(point) || isSurroundedByOpenPatches(model_, shells_, point);
}

bool Solid::isInShells(const Vec3& point, bool is_probe) const {
    constexpr int kMaxVotes = 25;

    if (!detail::contains(model_.bounds, point)) {
        return false;
    }
    const int lead_needed = votesToLead(shells_.widest_crack);
    CountingRays rays(model_.bounds, point);
    std::vector<ShellCrossing> crossings;
    crossings.reserve(16);

    int lead = 0;
    for (int votes = 0; std::abs(lead) < lead_needed && votes < kMaxVotes;) {
        const RayOutcome outcome = findShellCrossings(model_, shells_, rays.next(), crossings);
        if (outcome == RayOutcome::StartsOnSurface) {
            // Where shells overlap or abut, a face may have solid on both sides.
            return !is_probe && shells_.list.size() > 1 &&
                   std::ranges::all_of(crossings, [&](const ShellCrossing& on) {
                       const int side = shells_.outwardSide(on.face) < 0 ? -1 : 1;
                       return isInShells(probeBeside(*on.triangle, point, side), true);
                   });
        }
        if (outcome == RayOutcome::Counted) {
            WindingNumber winding(shells_);
            for (const ShellCrossing& crossing : crossings) {
                winding.add(crossing.face, crossing.direction);
            }
            lead += winding.isInside() ? 1 : -1;
            ++votes;
        }
    }
    return lead > 0;
}

bool Solid::isInsideOutAt(const Vec3& point) const {
    return isInShells(point) &&
           std::ranges::all_of(shellsAround(model_, shells_, point), [&](std::uint32_t index) {
               const Shell& shell = shells_.list[index];
               return shell.sign <= 0 || shell.facing == Facing::Inward;
           });
}

std::size_t Solid::bytes() const {
    return shells_.list.capacity() * sizeof(Shell) +
           (shells_.faces.capacity() + shells_.cap_faces.capacity()) * sizeof(ShellFace) +
           (shells_.is_repeat.capacity() + shells_.open.has_triangle.capacity()) / 8 +
           shells_.components.capacity() * sizeof(std::uint32_t) +
           (shells_.caps ? shells_.caps->memoryBytes() : 0);
}

}  // namespace detail

std::optional<double> getVolume(const Placed<Collider>& model) {
    const DefaultFloatMode float_mode;
    const detail::ColliderData& data = detail::Access::dataOf(model.model);
    const double volume =
        data.is_hollow ? 0 : data.volume.get([&] { return detail::volumeOfSolid(data); });
    if (volume == 0) {
        return std::nullopt;
    }
    const Mat3& linear = model.placement.linear();
    return volume * std::abs(glm::dot(linear[0], glm::cross(linear[1], linear[2])));
}

bool isInsideOut(const Collider& model) {
    const DefaultFloatMode float_mode;
    return !model.isHollow() && detail::solidOf(detail::Access::dataOf(model)).isInsideOut();
}

bool isInsideOutAt(const Placed<Collider>& model, const Vec3& point) {
    const DefaultFloatMode float_mode;
    return detail::solidOf(detail::Access::dataOf(model.model))
        .isInsideOutAt(model.placement.pointToLocal(point));
}

}  // namespace kouten
