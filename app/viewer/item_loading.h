#pragma once

// From what a scene file or the flags say of objects to the viewer's items, and back.

#include <functional>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "app/viewer/item.h"

namespace kouten::app {

/// What the ball bounces on unless models are named. It is read as a file is, so that a copied
/// command can make the very same triangles.
inline constexpr std::string_view kBuiltInBoxObj =
    "v -.5 -.5 -.5\nv .5 -.5 -.5\nv -.5 .5 -.5\nv .5 .5 -.5\n"
    "v -.5 -.5 .5\nv .5 -.5 .5\nv -.5 .5 .5\nv .5 .5 .5\n"
    "f 5 6 8 7\nf 2 1 3 4\nf 6 2 4 8\nf 1 5 7 3\nf 1 2 6 5\nf 7 8 4 3\n";

Item makeBuiltInBox();

using MeshReader = std::function<std::shared_ptr<const Mesh>(const std::string& path)>;

/// An item for each entry. A file that is named twice is loaded once, by `read_mesh` if there is
/// one. Throws Error for an object that cannot be loaded, unless it is from a scene.
std::vector<Item> loadItems(std::span<const ObjectEntry> entries, const ColliderOptions& options,
                            const LoadWatcher& watcher, const MeshReader& read_mesh = {});

/// Throws Error for a bad file.
std::shared_ptr<const Path> loadMotion(const std::string& path_file);

ObjectEntry entryOf(const Item& item);

}  // namespace kouten::app
