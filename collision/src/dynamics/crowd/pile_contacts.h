#pragma once

#include <vector>

#include "collision/src/dynamics/crowd/crowd.h"
#include "collision/src/shapes/plane_solver.h"

namespace kouten::detail {

/// A plane that keeps ball `a` from ball `b` or from a surface. Both are convex, so while they stay
/// on their sides of it they cannot overlap.
struct PileContact {
    static constexpr std::uint32_t kSurface = 0xffffffff;

    std::uint32_t a = 0;

    /// Above `a`, or kSurface.
    std::uint32_t b = 0;

    /// Toward `a`.
    Vec3 normal{0};

    double gap = 0;

    /// How fast a surface comes on along the normal, and how far in the time that `a` is owed.
    double surface_speed = 0;
    double surface_travel = 0;

    bool isOnSurface() const { return b == kSurface; }
};

/// The contacts of the Piled balls in one substep. The list only grows, so indices into it last.
class PileContacts {
public:
    /// Finds those within kPileMargin.
    explicit PileContacts(const Substep& substep);

    std::span<const PileContact> all() const { return contacts_; }

    /// The balls that they name: first the Piled ones, and then others that those come near.
    std::span<const std::uint32_t> members() const { return members_; }

    /// Adds contacts between balls that are farther apart, but could meet on these moves, of which
    /// there is one for every ball.
    void addSpeculativeContacts(std::span<const Vec3> moves);

    /// As much of a member's move as surfaces allow, along them if need be. Those that it runs into
    /// become contacts.
    Vec3 moveAlongSurfaces(std::uint32_t index, const Vec3& wanted);

private:
    struct SurfaceContacts {
        bool is_known = false;

        /// No surface is nearer to the ball's centre.
        double distance = 0;

        /// Its contacts with surfaces, as constraints on its move.
        std::vector<HalfSpace> constraints;
    };

    /// Calls `visit(a, b)` for each pair of neighbours of which one is Piled, with `a` below `b`.
    template <typename Visit>
    void visitPairs(const Visit& visit);

    double gapBetween(std::uint32_t a, std::uint32_t b) const;
    double marginBetween(std::uint32_t a, std::uint32_t b) const;
    void addMember(std::uint32_t index);
    void addPair(std::uint32_t a, std::uint32_t b, const Vec3& normal);
    void addSurface(std::uint32_t ball, const Vec3& normal, double gap, double speed);

    const Substep& substep_;
    std::vector<PileContact> contacts_;
    std::vector<std::uint32_t> members_;
    std::size_t piled_count_ = 0;
    std::vector<double> radii_;
    std::vector<SurfaceContacts> surfaces_;
    std::vector<SphereContact> surface_contacts_;
};

}  // namespace kouten::detail
