#pragma once

#include <optional>
#include <vector>

#include "collision/src/query/sweep/surroundings.h"

namespace kouten::detail {

/// An obstacle near a sphere's centre.
struct Touch {
    Obstacle obstacle;
    Clearance clearance;
};

/// The places within a sphere where the surroundings come nearer to its centre than anywhere
/// around, nearest first. So a flat floor gives one, however it is cut into triangles, and a
/// groove gives two. The list is replaced.
void findTouches(const Surroundings& surroundings, const Sphere& sphere,
                 std::vector<Touch>& touches);

/// The first of those alone, which stays cheap for a sphere that holds many triangles.
std::optional<Touch> findNearestTouch(const Surroundings& surroundings, const Sphere& sphere);

/// One step along a surface, from a place on it to a neighbouring obstacle that is nearer to the
/// sphere's centre. Empty where the surface comes no nearer.
std::optional<Clearance> followInward(const Surroundings& surroundings, const Sphere& sphere,
                                      const Clearance& place);

}  // namespace kouten::detail
