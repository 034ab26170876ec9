#pragma once

#include <array>
#include <memory>
#include <string_view>
#include <vector>

#include <kouten/collision/primitives.h>
#include <kouten/renderer/frame.h>

#include "app/viewer/item.h"

namespace kouten::app {

struct FlawKind {
    std::string_view name;
    Rgba color;
};

/// In the order in which `info` counts them.
inline constexpr std::array<FlawKind, 4> kFlawKinds{{{"Holes", {1, 0.3, 0.85, 1}},
                                                     {"Flipped", {1, 0.74, 0.2, 1}},
                                                     {"Duplicates", {0.25, 0.9, 0.95, 1}},
                                                     {"Self-intersections", {0.98, 0.3, 0.3, 1}}}};

/// A mesh's flaws of one kind, in its own coordinates.
struct FlawMarks {
    /// Round each flaw.
    std::vector<Aabb> places;

    /// What is drawn: the edges of holes and of crossings, or the triangles at fault, or null.
    std::vector<std::array<Vec3, 2>> edges;
    std::shared_ptr<const Mesh> triangles;
};

struct FlawReport {
    std::shared_ptr<const Mesh> mesh;
    std::array<FlawMarks, kFlawKinds.size()> kinds = {};
};

FlawReport reportFlaws(const Item& item);

}  // namespace kouten::app
