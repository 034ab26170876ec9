#pragma once

#include <string>
#include <vector>

#include "tests/collision/test_meshes.h"

namespace kouten::test {

/// One of the flaws that real models have. None moves the surface by more than 1e-5.
struct Damage {
    std::string name;
    TestMesh (*apply)(const TestMesh& mesh, Random& random);
};

/// In the order in which they are applied together.
std::vector<Damage> allDamages();

}  // namespace kouten::test
