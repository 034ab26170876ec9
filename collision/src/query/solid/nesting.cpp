#include "collision/src/query/solid/nesting.h"

#include <algorithm>
#include <array>
#include <numeric>

#include "collision/src/bvh/box_traversal.h"
#include "collision/src/query/solid/shell_crossings.h"
#include "collision/src/scene/collider_data.h"
#include "collision/src/shapes/boxes.h"
#include "collision/src/shapes/triangle_distance.h"
#include "core/src/geometry/predicates.h"

namespace kouten::detail {
namespace {

/// The corners of a shell that lie farthest toward the faces and the corners of a cube. If one
/// shell pokes out of another, it nearly always does so with one of these.
class ExtremeCorners {
public:
    static constexpr std::size_t kCount = 14;

    explicit ExtremeCorners(const Vec3& first) {
        corners_.fill(&first);
        heights_.fill(-kInfinity);
    }

    void offer(const Vec3& corner) {
        const auto [x, y, z] = std::array{corner.x, corner.y, corner.z};
        const std::array along{x, y, z, x + y + z, x + y - z, x - y + z, x - y - z};
        for (std::size_t index = 0; index < kCount; ++index) {
            const double height = index % 2 == 0 ? along[index / 2] : -along[index / 2];
            if (height > heights_[index]) {
                heights_[index] = height;
                corners_[index] = &corner;
            }
        }
    }

    /// As they lie when the shell is scaled about its middle.
    std::array<Vec3, kCount> scaled(double factor) const {
        const Vec3 middle = centerOf(box());
        std::array<Vec3, kCount> points;
        std::ranges::transform(corners_, points.begin(), [&](const Vec3* corner) {
            return middle + (*corner - middle) * factor;
        });
        return points;
    }

    Aabb box() const {
        return {{-heights_[1], -heights_[3], -heights_[5]},
                {heights_[0], heights_[2], heights_[4]}};
    }

private:
    std::array<const Vec3*, kCount> corners_;
    std::array<double, kCount> heights_;
};

bool comesNear(const Triangle& triangle, const Triangle& wall, double gap) {
    for (int corner = 0; corner < 3; ++corner) {
        const Vec3& from = triangle[corner];
        const Vec3& to = triangle[(corner + 1) % 3];
        if (nearestOnTriangle(wall, from).distance <= gap ||
            (sideOfPlane(wall, from) != sideOfPlane(wall, to) &&
             intersectExactly(wall, {from, to - from}).kind != RayTriangleResult::Kind::Miss)) {
            return true;
        }
    }
    return false;
}

class Nesting {
public:
    Nesting(const ColliderData& model, Shells& shells)
        : model_(model), shells_(shells), first_members_(shells.list.size(), kNone) {
        next_members_.reserve(shells.faces.size());
        for (const ShellFace& face : shells.faces) {
            const auto triangle = static_cast<std::uint32_t>(next_members_.size());
            next_members_.push_back(
                face.side() == 0 ? kNone : std::exchange(first_members_[face.shell()], triangle));
        }
    }

    void resolve() {
        std::vector<Shell>& list = shells_.list;
        std::vector<std::uint32_t> order(list.size());
        std::iota(order.begin(), order.end(), 0);
        std::ranges::stable_sort(order, std::greater(),
                                 [&](std::uint32_t shell) { return list[shell].volume; });

        for (const std::uint32_t shell : std::span(order).subspan(1)) {
            if (list[shell].facing != Facing::Inward) {
                emptyRoomAround(shell);
            }
        }
        for (const std::uint32_t shell : std::span(order).subspan(1)) {
            if (isCavity(shell)) {
                list[shell].sign = -1;
            }
        }
    }

private:
    static constexpr std::uint32_t kNone = 0xffffffff;

    ExtremeCorners extremesOf(std::uint32_t shell) const {
        ExtremeCorners extremes(model_.triangles[first_members_[shell]][0]);
        for (auto member = first_members_[shell]; member != kNone; member = next_members_[member]) {
            for (const Vec3& corner : model_.triangles[member]) {
                extremes.offer(corner);
            }
        }
        return extremes;
    }

    /// The shells round a point that are larger than one.
    std::vector<std::uint32_t> largerAround(const Vec3& point, std::uint32_t shell) const {
        std::vector<std::uint32_t> around = shellsAround(model_, shells_, point);
        std::erase_if(around, [&](std::uint32_t other) {
            return shells_.list[other].volume <= shells_.list[shell].volume;
        });
        return around;
    }

    /// An inward shell is a room if an outward one stands on it: is within it, and touches it.
    void emptyRoomAround(std::uint32_t shell) {
        // Furniture may sink a little into the floor or hover over it. What takes up most of the
        // shell round it is the cavity of something thin-walled.
        constexpr double kPartWithin = 0.9;
        constexpr double kWidestGap = 0.005;
        constexpr double kMostOfTheRoom = 0.5;

        // What is left of a wall between abutting solids has next to no volume.
        constexpr double kScrapShare = 1e-5;

        const Shell& furniture = shells_.list[shell];
        const auto is_no_room = [&](std::uint32_t other) {
            const Shell& room = shells_.list[other];
            return room.facing != Facing::Inward || room.sign == 0 ||
                   furniture.volume >= kMostOfTheRoom * room.volume ||
                   (furniture.has_junctions && furniture.volume < kScrapShare * room.volume);
        };

        const ExtremeCorners extremes = extremesOf(shell);
        const auto points = extremes.scaled(kPartWithin);
        std::vector<std::uint32_t> rooms = shellsAround(model_, shells_, points[0]);
        std::erase_if(rooms, is_no_room);
        for (std::size_t index = 1; index < points.size() && !rooms.empty(); ++index) {
            const std::vector<std::uint32_t> around = shellsAround(model_, shells_, points[index]);
            std::erase_if(rooms, [&](std::uint32_t room) {
                return !std::ranges::binary_search(around, room);
            });
        }
        if (rooms.empty()) {
            return;
        }

        const std::uint32_t room = std::ranges::min(
            rooms, {}, [&](std::uint32_t other) { return shells_.list[other].volume; });
        const Aabb box = extremes.box();
        if (touches(shell, box, room, kWidestGap * glm::distance(box.min, box.max))) {
            shells_.list[room].sign = 0;
        }
    }

    /// Whether a triangle of a shell, near a box, passes a test.
    template <typename Test>
    bool hasTriangleNear(std::uint32_t shell, const Aabb& box, double gap, const Test& test) const {
        bool is_found = false;
        visitLeavesInBox(model_.bvh, {box.min - gap, box.max + gap}, kAllGroups, [&](Link link) {
            for (const std::int32_t index : model_.bvh.leaf(link).filledTriangles()) {
                const ShellFace face = shells_.faces[index];
                is_found = is_found || (face.side() != 0 && face.shell() == shell &&
                                        test(model_.triangles[index]));
            }
        });
        return is_found;
    }

    /// Whether a corner of one shell, in `box`, is within `gap` of another, or an edge crosses it.
    bool touches(std::uint32_t shell, const Aabb& box, std::uint32_t other, double gap) const {
        if (!hasTriangleNear(other, box, gap, [](const Triangle&) { return true; })) {
            return false;
        }

        // Inner walls and cavities may share edges with the shell round them. Furniture that does
        // so also lies flat on it.
        const bool needs_face =
            shells_.list[shell].has_junctions && shells_.list[other].has_junctions;
        for (auto member = first_members_[shell]; member != kNone; member = next_members_[member]) {
            Triangle own = model_.triangles[member];
            if (needs_face) {
                own.fill((own[0] + own[1] + own[2]) / 3.0);
            }
            if (hasTriangleNear(other, boxOf(own), gap,
                                [&](const Triangle& wall) { return comesNear(own, wall, gap); })) {
                return true;
            }
        }
        return false;
    }

    /// Whether it lies within solids that face the other way. The larger shells must be settled.
    bool isCavity(std::uint32_t shell) const {
        // A cavity is clear of the surface round it, but at a junction or the rim of a hole.
        constexpr double kGrown = 1 + 1e-6;
        constexpr double kShrunk = 0.98;

        const Shell& inner = shells_.list[shell];
        if (inner.facing == Facing::Neither || (inner.has_junctions && inner.has_holes)) {
            return false;
        }
        bool is_in_solid = false;
        for (const Vec3& point :
             extremesOf(shell).scaled(inner.has_holes || inner.has_junctions ? kShrunk : kGrown)) {
            int winding = 0;
            bool is_opposed = false;
            for (const std::uint32_t other : largerAround(point, shell)) {
                const Shell& outer = shells_.list[other];
                winding += outer.sign;
                is_opposed = is_opposed || (outer.sign > 0 && (outer.facing == Facing::Inward) !=
                                                                  (inner.facing == Facing::Inward));
            }
            if (!is_opposed) {
                return false;
            }
            is_in_solid = is_in_solid || winding > 0;
        }
        return is_in_solid;
    }

    const ColliderData& model_;
    Shells& shells_;

    /// The triangles of each shell, as linked lists.
    std::vector<std::uint32_t> first_members_;
    std::vector<std::uint32_t> next_members_;
};

}  // namespace

void resolveNesting(const ColliderData& model, Shells& shells) {
    const std::size_t inward = std::ranges::count(shells.list, Facing::Inward, &Shell::facing);
    if (inward != 0 && inward != shells.list.size()) {
        Nesting(model, shells).resolve();
    }
}

std::vector<std::uint32_t> shellsAround(const ColliderData& model, const Shells& shells,
                                        const Vec3& point) {
    // A point on a face counts as just beside it, so that it is still within the other shells.
    constexpr double kNudgeShare = 1e-9;

    if (!contains(model.bounds, point)) {
        return {};
    }
    std::vector<ShellCrossing> crossings;
    CountingRays rays(model.bounds, point);
    RayOutcome outcome = RayOutcome::MeetsEdge;
    while (outcome == RayOutcome::MeetsEdge) {
        Ray ray = rays.next();
        outcome = findShellCrossings(model, shells, ray, crossings);
        if (outcome == RayOutcome::StartsOnSurface) {
            ray.origin +=
                ray.direction * (kNudgeShare * glm::distance(model.bounds.min, model.bounds.max));
            outcome = findShellCrossings(model, shells, ray, crossings);
        }
    }
    if (outcome == RayOutcome::StartsOnSurface) {
        return {};
    }

    const auto shell_of = [](const ShellCrossing& crossing) { return crossing.face.shell(); };
    std::ranges::sort(crossings, {}, shell_of);
    std::vector<std::uint32_t> around;
    for (auto crossing = crossings.begin(); crossing != crossings.end();) {
        const std::uint32_t shell = shell_of(*crossing);
        int winding = 0;
        for (; crossing != crossings.end() && shell_of(*crossing) == shell; ++crossing) {
            winding += crossing->direction;
        }
        if (winding > 0 || (winding < 0 && shells.list[shell].has_junctions)) {
            around.push_back(shell);
        }
    }
    return around;
}

}  // namespace kouten::detail
