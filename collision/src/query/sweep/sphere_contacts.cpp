#include "collision/src/query/sweep/sphere_contacts.h"

#include <algorithm>
#include <tuple>

#include "collision/src/shapes/boxes.h"

namespace kouten::detail {
namespace {

/// A time in which nothing moves.
constexpr double kInstant = 1e-200;

/// The largest coordinate that enters a distance to the obstacle.
double coordinateSizeOf(const Obstacle& obstacle) {
    return largestMagnitude(reachOf(obstacle.solid != nullptr ? boundingBox(*obstacle.solid)
                                                              : boxOf(obstacle.corners)));
}

/// Whether the nearest point of `contact` belongs to `other` too, which then comes at least as
/// near. Comparing their distances would not do: beside an edge they differ by the square of how
/// far beside it the sphere is, and so agree in rounding while the normals do not.
bool isCoveredBy(const SphereContact& contact, const SphereContact& other) {
    const double rounding =
        16 * kRoundoff * (coordinateSizeOf(contact.obstacle) + coordinateSizeOf(other.obstacle));
    return other.obstacle.proximityTo(contact.proximity.point).distance <= rounding;
}

/// Of two contacts that cover each other, the earlier stays.
void dropCoveredContacts(std::vector<SphereContact>& contacts) {
    for (std::size_t index = contacts.size(); index-- > 0;) {
        const SphereContact& contact = contacts[index];
        const auto covers = [&](const SphereContact& other) {
            return &other != &contact && isCoveredBy(contact, other);
        };
        if (std::ranges::any_of(contacts, covers)) {
            contacts.erase(contacts.begin() + static_cast<std::ptrdiff_t>(index));
        }
    }
}

/// Nearest first.
auto rankOfContact(const SphereContact& contact) {
    return std::tuple(contact.proximity.distance, contact.obstacle.object,
                      contact.obstacle.triangle);
}

/// Calls `take(contact)` for each obstacle that reaches into the sphere.
template <typename Take>
void visitSphereContacts(const ObstacleSet& obstacles, const Sphere& sphere, const Take& take) {
    const auto visit = [&](const Obstacle& obstacle) {
        const Proximity proximity = obstacle.proximityTo(sphere.center);
        if (proximity.distance <= sphere.radius) {
            take(SphereContact{obstacle, proximity});
        }
        return kInfinity;
    };
    obstacles.visitAlong({.start = sphere.center, .radius = sphere.radius}, kInstant,
                         std::ref(visit));
}

}  // namespace

void findSphereContacts(const ObstacleSet& obstacles, const Sphere& sphere,
                        std::vector<SphereContact>& contacts) {
    contacts.clear();
    visitSphereContacts(obstacles, sphere,
                        [&](const SphereContact& contact) { contacts.push_back(contact); });
    std::ranges::sort(contacts, {}, rankOfContact);
    dropCoveredContacts(contacts);
}

std::optional<SphereContact> findNearestContact(const ObstacleSet& obstacles,
                                                const Sphere& sphere) {
    std::optional<SphereContact> nearest;
    visitSphereContacts(obstacles, sphere, [&](const SphereContact& contact) {
        if (!nearest || rankOfContact(contact) < rankOfContact(*nearest)) {
            nearest = contact;
        }
    });
    return nearest;
}

std::optional<Proximity> followInward(const ObstacleSet& obstacles, const Sphere& sphere,
                                      const Proximity& place) {
    // In radii. Tiles whose coordinates were rounded in a file leave cracks narrower than this.
    constexpr double kWidestSeam = 1e-3;

    const double seam = kWidestSeam * sphere.radius + skinWidthOf(place.point, 0);
    Proximity nearest = place;
    visitSphereContacts(obstacles, {place.point, seam}, [&](const SphereContact& neighbour) {
        // A solid that buries the place does not continue its surface.
        if (neighbour.proximity.distance >= -seam) {
            const Proximity next = neighbour.obstacle.proximityTo(sphere.center);
            nearest = next.distance < nearest.distance ? next : nearest;
        }
    });
    return nearest.distance < place.distance ? std::optional(nearest) : std::nullopt;
}

}  // namespace kouten::detail
