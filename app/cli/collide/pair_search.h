#pragma once

// Which pairs of models `collide` relates, and as what shapes.

#include <optional>
#include <span>
#include <vector>

#include <kouten/collision/broad_phase.h>
#include <kouten/collision/shape.h>

#include "app/cli/model_arguments.h"

namespace kouten::cli {

/// In the order of the words of --proxy.
enum class Proxy { Sphere, Aabb, Obb, Hull };

/// Each model as placed, or the proxy that is fitted to it there.
std::vector<Shape> shapesOf(const Invocation& invocation, std::span<const LoadedModel> models,
                            std::optional<Proxy> proxy);

/// The pairs whose filters admit each other, in order.
std::vector<KeyPair> admittedPairs(std::span<const PairFilter> filters);

/// Those of them that may touch, or be closer than `gap`.
std::vector<KeyPair> pairsWithin(double gap, std::span<const Shape> shapes,
                                 std::span<const PairFilter> filters);

}  // namespace kouten::cli
