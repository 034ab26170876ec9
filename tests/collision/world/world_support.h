#pragma once

#include <gtest/gtest.h>

#include "tests/collision/test_meshes.h"
#include "tests/support/expectations.h"

namespace kouten::test {

inline Placement at(const Vec3& position) {
    return Placement().moved(position);
}

inline WorldObject ballAt(const Vec3& position, double radius = 1) {
    return {.shape = Sphere{.radius = radius}, .placement = at(position)};
}

}  // namespace kouten::test
