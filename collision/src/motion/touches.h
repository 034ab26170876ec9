#pragma once

#include <vector>

#include "collision/src/motion/surroundings.h"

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

}  // namespace kouten::detail
