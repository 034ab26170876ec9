#pragma once

// The parts of all the models, each as a body of its own.

#include <cstddef>
#include <map>
#include <memory>
#include <mutex>
#include <optional>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include <kouten/collision/manifold.h>
#include <kouten/collision/shape.h>

#include "app/stage/parts.h"
#include "app/viewer/pieces.h"

namespace kouten::app {

/// Splits each mesh once, for as long as that lives. Any thread may use it.
class PartCache {
public:
    std::shared_ptr<const std::vector<MeshPart>> partsOf(const Item& item);

private:
    struct Entry {
        std::weak_ptr<const Mesh> mesh;
        std::shared_ptr<const std::vector<MeshPart>> parts;
    };

    std::mutex mutex_;

    /// By the mesh, and whether it is hollow.
    std::map<std::pair<const Mesh*, bool>, Entry> entries_;
};

struct PlacedPart {
    ItemPiece source;

    /// Its own, or else its model's.
    std::string name;

    Placed<Collider> shape;
};

struct PartGap {
    PlacedPart part;
    Manifold manifold;
};

/// Of parts that are apart, the search for the nearest keeps this many.
inline constexpr std::size_t kMostNearParts = 5;

/// The parts that meet an item, or one part of it, and then the nearest of the rest. Models of one
/// part are left out for a whole item, as its pairs tell of them.
std::vector<PartGap> findNearParts(std::span<const Item> items, std::size_t item,
                                   std::optional<Piece> piece, PartCache& cache);

struct PartClash {
    PlacedPart a;
    PlacedPart b;
    Manifold manifold;
};

/// As `collide --parts --max-depth` lists them: those that nest, and then the deepest first.
std::vector<PartClash> findPartClashes(std::span<const Item> items, double max_depth,
                                       PartCache& cache);

}  // namespace kouten::app
