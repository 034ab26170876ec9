#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <span>
#include <string>
#include <vector>

#include <kouten/collision/collider.h>
#include <kouten/collision/scene.h>
#include <kouten/core/placement.h>
#include <kouten/models/mesh.h>

namespace kouten::app {

/// A mesh and its collider, put somewhere in the world. Copies share both.
struct PlacedModel {
    /// What the user calls it: a file's path as given, or a shape's name.
    std::string name;

    std::shared_ptr<const Mesh> mesh;
    Collider collider;
    Placement placement = {};
    std::uint32_t group = 1;
};

/// Builds a mesh's collider, and leaves the model at the origin.
PlacedModel makeModel(std::string name, Mesh mesh, const ColliderOptions& options = {});

/// The vertices that some face uses, in world space. The others are no part of the shape.
std::vector<Vec3> placedCorners(const Mesh& mesh, const Placement& placement);

/// Is told how much of a file has been read; at 1, its tree is built next. It may throw to stop.
using LoadWatcher = std::function<void(const std::string& path, double fraction)>;

/// The models that a command works on, and the scene that answers queries about them.
class Stage {
public:
    explicit Stage(std::vector<PlacedModel> models);

    /// A hit's `object` is an index into these.
    std::span<const PlacedModel> models() const { return models_; }

    const Scene& scene() const { return scene_; }

private:
    std::vector<PlacedModel> models_;
    Scene scene_;
};

}  // namespace kouten::app
