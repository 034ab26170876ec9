#pragma once

// The viewer's objects. The command loads the first of them, so they need nothing of the renderer.

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include <kouten/collision/collider.h>
#include <kouten/collision/filter.h>
#include <kouten/collision/motion.h>
#include <kouten/models/mesh.h>

#include "app/cli/input/cloud_file.h"
#include "app/stage/pose.h"
#include "app/stage/scene_file.h"
#include "app/stage/stage.h"

namespace kouten::app {

using Field = cli::PointField;

/// A part or a material of a mesh.
struct Piece {
    PieceKind kind = PieceKind::Part;
    std::uint32_t index = 0;

    bool has(const Face& face) const {
        return index == (kind == PieceKind::Part ? face.part : face.material);
    }

    bool operator==(const Piece&) const = default;
};

/// For each part and each material of a mesh, whether it is hidden.
struct Hidden {
    std::vector<bool> parts;
    std::vector<bool> materials;

    std::vector<bool>& of(PieceKind kind) { return kind == PieceKind::Part ? parts : materials; }

    bool has(const Piece& piece) const {
        const std::vector<bool>& flags = piece.kind == PieceKind::Part ? parts : materials;
        return piece.index < flags.size() && flags[piece.index];
    }

    bool has(const Face& face) const {
        return has(Piece{PieceKind::Part, face.part}) ||
               has(Piece{PieceKind::Material, face.material});
    }
};

/// An object in the viewer's scene: a model or a point cloud. Copies are cheap.
struct Item {
    /// As given: "-" for standard input. Empty for the built-in box.
    std::string path;

    /// Those of a cloud have no triangles.
    std::shared_ptr<const Mesh> mesh;
    Collider collider;

    Pose pose = {};
    PairFilter filter = {};

    /// What is hidden takes no part in any query.
    bool is_visible = true;

    /// Null for none. These pieces are not drawn and the ray passes through them, as it does
    /// through what a section cuts away. For all other queries they are still there.
    std::shared_ptr<const Hidden> hidden = {};

    /// The numbers that its file gives its points or faces. Null for none.
    std::shared_ptr<const std::vector<Field>> fields = {};
    std::optional<Coloring> coloring = {};

    /// How it moves, after its pose. Null if it stands still.
    std::string path_file = {};
    std::shared_ptr<const Path> motion = {};

    /// Only a cloud has these.
    std::optional<Aabb> cloud_bounds = {};

    /// Set if a scene names it, and it could not be loaded. It is then empty, and stays in the
    /// scene so that saving does not lose it.
    struct Unopened {
        ObjectEntry entry;
        std::string cause;
    };

    std::shared_ptr<const Unopened> unopened = {};

    bool isCloud() const { return cloud_bounds.has_value(); }

    bool isDrawn() const { return is_visible && !unopened; }

    /// Whether queries see it.
    bool isBody() const { return isDrawn() && !isCloud(); }

    /// Before it is placed.
    Aabb bounds() const { return cloud_bounds.value_or(collider.bounds()); }

    Placement motionAt(double time) const { return motion ? motion->at(time) : Placement(); }

    Pose poseAt(double time) const { return motion ? pose.then(motion->at(time)) : pose; }

    bool hides(std::size_t triangle) const {
        return hidden && hidden->has(mesh->faces[mesh->triangle_faces[triangle]]);
    }
};

/// Loads some items, on any thread, and tells the watcher how it is getting on.
using LoadItems = std::function<std::vector<Item>(const LoadWatcher& watcher)>;

}  // namespace kouten::app
