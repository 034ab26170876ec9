#include "collision/src/solid/nesting.h"

#include <algorithm>
#include <array>
#include <numeric>

#include "collision/src/bounds/boxes.h"
#include "collision/src/collider_data.h"
#include "collision/src/solid/shell_crossings.h"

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

    /// As they lie when each is pushed outward by a share of the shell's diagonal.
    std::array<Vec3, kCount> pushedOut(double share) const {
        const Aabb bounds = box();
        std::array<Vec3, kCount> points;
        std::ranges::transform(corners_, points.begin(), [&](const Vec3* corner) {
            return *corner + glm::sign(*corner - centerOf(bounds)) *
                                 (share * glm::distance(bounds.min, bounds.max));
        });
        return points;
    }

private:
    Aabb box() const {
        return {{-heights_[1], -heights_[3], -heights_[5]},
                {heights_[0], heights_[2], heights_[4]}};
    }

    std::array<const Vec3*, kCount> corners_;
    std::array<double, kCount> heights_;
};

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
    /// What shares its edges is more likely an inner wall.
    void emptyRoomAround(std::uint32_t furniture) {
        // Furniture may sink a little into the floor or hover over it. What takes up most of the
        // shell round it is the cavity of something thin-walled.
        constexpr double kPartWithin = 0.9;
        constexpr double kWidestGap = 0.005;
        constexpr double kMostOfTheRoom = 0.5;

        const ExtremeCorners extremes = extremesOf(furniture);
        const auto inner_points = extremes.scaled(kPartWithin);
        for (const std::uint32_t other : largerAround(inner_points[0], furniture)) {
            Shell& room = shells_.list[other];
            const auto is_within = [&](const Vec3& point) {
                return std::ranges::binary_search(shellsAround(model_, shells_, point), other);
            };
            if (room.facing == Facing::Inward && room.sign != 0 &&
                !(room.has_junctions && shells_.list[furniture].has_junctions) &&
                shells_.list[furniture].volume < kMostOfTheRoom * room.volume &&
                std::ranges::all_of(inner_points, is_within) &&
                !std::ranges::all_of(extremes.pushedOut(kWidestGap), is_within)) {
                room.sign = 0;
            }
        }
    }

    /// Whether it lies within solids that face the other way. The larger shells must be settled.
    bool isCavity(std::uint32_t shell) const {
        // A cavity is clear of the surface round it, but the rim of a hole may be level with it.
        constexpr double kGrown = 1 + 1e-6;
        constexpr double kShrunk = 0.98;

        const Shell& inner = shells_.list[shell];
        if (inner.facing == Facing::Neither || (inner.has_junctions && inner.has_holes)) {
            return false;
        }
        bool is_in_solid = false;
        for (const Vec3& point : extremesOf(shell).scaled(inner.has_holes ? kShrunk : kGrown)) {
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
    if (!contains(model.bounds, point)) {
        return {};
    }
    std::vector<ShellCrossing> crossings;
    CountingRays rays(model.bounds, point);
    RayOutcome outcome = RayOutcome::MeetsEdge;
    while (outcome == RayOutcome::MeetsEdge) {
        outcome = findShellCrossings(model, shells, rays.next(), crossings);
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
