#pragma once

#include <vector>

#include "collision/src/dynamics/crowd/pile_contacts.h"

namespace kouten::detail {

/// The forces that the contacts of piles carried in the last substep. They only warm-start the
/// next, so it does no harm if the balls have been changed since.
class WarmStartCache {
public:
    /// Keeps those of the balls that are left.
    void resize(std::size_t ball_count) { lists_.resize(ball_count); }

    void clear();

    void add(const PileContact& contact, double force);

    /// That of the contact most like this one, or 0.
    double forceAt(const PileContact& contact) const;

    /// Whether two balls leant on each other. `a` is below `b`.
    bool joins(std::uint32_t a, std::uint32_t b) const;

private:
    struct CachedContact {
        std::uint32_t b;
        Vec3 normal;
        double force;
    };

    /// By the contact's `a`.
    std::vector<std::vector<CachedContact>> lists_;
};

}  // namespace kouten::detail
