#pragma once

#include <optional>
#include <vector>

#include "collision/src/query/sweep/obstacle_set.h"

namespace kouten::detail {

/// An obstacle near a sphere's centre.
struct SphereContact {
    Obstacle obstacle;
    Proximity proximity;
};

/// The contacts within a sphere: the local minima of the distance from its centre to the obstacles,
/// nearest first. So a flat floor gives one, however it is cut into triangles, and a groove gives
/// two. The list is replaced.
void findSphereContacts(const ObstacleSet& obstacles, const Sphere& sphere,
                        std::vector<SphereContact>& contacts);

/// The first of those alone, which stays cheap for a sphere that holds many triangles.
std::optional<SphereContact> findNearestContact(const ObstacleSet& obstacles, const Sphere& sphere);

/// One step along a surface, from a place on it to a neighbouring obstacle that is nearer to the
/// sphere's centre. Empty where the surface comes no nearer.
std::optional<Proximity> followInward(const ObstacleSet& obstacles, const Sphere& sphere,
                                      const Proximity& place);

}  // namespace kouten::detail
