#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include <kouten/collision/filter.h>
#include <kouten/collision/manifold.h>
#include <kouten/collision/shape.h>

namespace kouten {

/// Two parts of an assembly that meet or nest. `a` has the lower index.
struct Clash {
    std::uint32_t a = 0;
    std::uint32_t b = 0;
    Manifold manifold;
};

struct ClashOptions {
    /// Leaves out the pairs that only touch, or overlap by no more than this, as snug fits do.
    std::optional<double> max_depth = {};

    /// One for each part, or none.
    std::span<const PairFilter> filters = {};

    /// 0 for all. Results do not depend on it.
    int threads = 0;
};

/// Relates the parts through a broad phase. Nested pairs come first, and then the deepest. Throws
/// Error for a shape or an option that is not valid.
std::vector<Clash> findClashes(std::span<const Shape> parts, const ClashOptions& options = {});

}  // namespace kouten
