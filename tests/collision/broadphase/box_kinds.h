#pragma once

#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include <kouten/collision/primitives.h>

#include "tests/support/random.h"

namespace kouten::test {

/// A way to scatter boxes.
struct BoxKind {
    std::string name;

    /// Draws one box of a scene that will have about `count`.
    std::function<Aabb(Random& random, int count)> draw;
};

/// Even scenes at all scales, and the uneven ones that defeat a simple grid, tree or sweep.
const std::vector<BoxKind>& boxKinds();

const BoxKind& boxKindNamed(std::string_view name);

}  // namespace kouten::test
