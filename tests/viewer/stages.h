#pragma once

#include <string_view>
#include <utility>
#include <vector>

#include <kouten/models/shapes.h>

#include "app/viewer/setup.h"

namespace kouten::test {

/// A cube of edge 2 round the origin. Its +Z face is number 4.
inline constexpr std::string_view kCubeObj = R"(v -1 -1 -1
v -1 -1 1
v -1 1 -1
v -1 1 1
v 1 -1 -1
v 1 -1 1
v 1 1 -1
v 1 1 1
usemtl stone
g sides
f 5 7 8 6
f 1 2 4 3
f 3 4 8 7
f 1 5 6 2
g front
f 2 6 8 4
g back
f 1 3 7 5
)";

inline app::Item makeItem(std::string path, Mesh mesh, const app::Pose& pose = {}) {
    const app::PlacedModel model = app::makeModel(std::move(path), std::move(mesh));
    return {model.name, model.mesh, model.collider, pose};
}

/// A red cube of edge 1 before it is placed. Its +Z face is a part of its own, "door".
inline app::Item makeRedCube(const app::Pose& pose = {}) {
    Mesh mesh = makeBox();
    mesh.materials = {{.name = "brick", .diffuse = {1, 0, 0}}};
    mesh.parts = {"", "door"};
    mesh.faces[0].part = 1;
    return makeItem("some/folder/cube.obj", std::move(mesh), pose);
}

inline app::LoadItems justThese(std::vector<app::Item> items) {
    return [items = std::move(items)](const app::LoadWatcher& /*watcher*/) { return items; };
}

/// Sizes and places that the viewer must cope with.
inline std::vector<app::Pose> extremePoses() {
    return {{},
            {.scale = Vec3(1e-6)},
            {.scale = Vec3(1e30)},
            {.scale = Vec3(0.4), .offset = {5e5, 300, 5e6}}};
}

}  // namespace kouten::test
