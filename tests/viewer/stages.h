#pragma once

#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include <fmt/format.h>

#include <kouten/models/shapes.h>

#include "app/viewer/item_loading.h"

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

/// The lines of an OBJ for a box that is a part of its own. They can be joined.
inline std::string boxObj(std::string_view part, const Vec3& low, const Vec3& high) {
    std::string text = fmt::format("g {}\n", part);
    for (int corner = 0; corner < 8; ++corner) {
        text += fmt::format("v {} {} {}\n", (corner & 4) != 0 ? high.x : low.x,
                            (corner & 2) != 0 ? high.y : low.y, (corner & 1) != 0 ? high.z : low.z);
    }
    return text +
           "f -4 -2 -1 -3\nf -8 -7 -5 -6\nf -6 -5 -1 -2\nf -8 -4 -3 -7\nf -7 -3 -1 -5\nf -8 -6 -2 "
           "-4\n";
}

/// A floor, two walls and a roof. The room is from -2 to 2 across, and from 0 to 2 high.
inline std::string hutObj() {
    return boxObj("floor", {-3, -1, -2}, {3, 0, 2}) + boxObj("west wall", {-3, 0, -2}, {-2, 2, 2}) +
           boxObj("east wall", {2, 0, -2}, {3, 2, 2}) + boxObj("roof", {-3, 2, -2}, {3, 3, 2});
}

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
