#pragma once

#include <kouten/models/shapes.h>

#include "app/stage/stage.h"

namespace kouten::test {

/// A red cube of edge 1 before it is placed. Its +Z face is a part of its own, "door".
inline app::PlacedModel makeRedCube(const Placement& placement = {}) {
    Mesh mesh = makeBox();
    mesh.materials = {{.name = "brick", .diffuse = {1, 0, 0}}};
    mesh.parts = {"", "door"};
    mesh.faces[0].part = 1;

    app::PlacedModel cube = app::makeModel("some/folder/cube.obj", std::move(mesh));
    cube.placement = placement;
    return cube;
}

/// Sizes and places that the viewer must cope with.
inline std::vector<Placement> extremePlacements() {
    return {Placement(), Placement().scaled(1e-6), Placement().scaled(1e30),
            Placement().scaled(0.4).moved({5e5, 300, 5e6})};
}

}  // namespace kouten::test
