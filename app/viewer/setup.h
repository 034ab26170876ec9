#pragma once

// What the viewer starts with. The command fills these in, so they need nothing of the renderer.

#include <cstddef>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include <kouten/collision/broad_phase.h>
#include <kouten/collision/collider.h>
#include <kouten/collision/ray.h>
#include <kouten/collision/target.h>
#include <kouten/models/mesh.h>

#include "app/stage/pose.h"
#include "app/stage/stage.h"

namespace kouten::app {

/// An object in the viewer's scene.
struct Item {
    /// As given: "-" for standard input. Empty for the built-in box.
    std::string path;

    std::shared_ptr<const Mesh> mesh;
    Collider collider;
    Pose pose = {};
    PairFilter filter = {};

    /// What is hidden takes no part in any query.
    bool is_visible = true;
};

/// Loads some items, on any thread, and tells the watcher how it is getting on.
using LoadItems = std::function<std::vector<Item>(const LoadWatcher& watcher)>;

enum class UpAxis { Y, Z };

/// How the scene is drawn.
struct Look {
    UpAxis up = UpAxis::Y;
    bool wireframe = false;
    bool flat = false;
    bool see_through = false;
    bool ground = true;
    bool axes = true;

    bool operator==(const Look&) const = default;
};

/// Which of the inspector's findings are worked out and drawn.
struct Switches {
    bool all_hits = false;
    bool visited_boxes = false;
    bool measurement = true;

    bool sphere = false;
    bool box = false;
    bool oriented_box = false;
    bool hull = false;
    bool tree = false;
    int tree_depth = 2;

    bool pairs = false;

    bool hasProxy() const { return sphere || box || oriented_box || hull; }

    bool operator==(const Switches&) const = default;
};

struct RayQuery {
    Ray ray;
    QueryOptions options = {};
};

struct ViewerSetup {
    Look look = {};
    Switches switches = {};

    /// The camera's turn about the up axis, and its angle above the horizon.
    std::optional<Vec2> view_angles;

    std::optional<RayQuery> ray;
    std::optional<std::size_t> selection;

    /// For the files that are opened later.
    ColliderOptions collider_options = {};
};

}  // namespace kouten::app
