#pragma once

// The contests that can be held on anything that both libraries cast rays at.

#include <optional>
#include <string>
#include <vector>

#include <kouten/collision.h>

#include "bench/benchmark.h"
#include "bench/embree_scene.h"

namespace kouten::bench {

inline constexpr QueryOptions kOneThread{.threads = 1};

/// Each member takes the name of its case. Kouten's time includes making a grid's rays, and Embree
/// is handed them ready.
class RayContests {
public:
    /// `rays` have directions of length 1.
    RayContests(const Benchmark& benchmark, const Target& ours, const EmbreeScene& embree,
                std::string peer_name, std::vector<Ray> rays);

    void single(const std::string& name);
    void batch(const std::string& name);
    void any(const std::string& name) const;

    /// Whole hits.
    void camera(const std::string& name, const RayGrid& grid) const;

    /// Distances only.
    void depth(const std::string& name, const RayGrid& grid) const;

    /// Casts the rays in both, and throws Error if they disagree.
    void check(TargetView ours);

private:
    void againstEmbree(const std::string& name, const std::function<void()>& ours);
    std::string packetPeer() const;

    const Benchmark& benchmark_;
    Target ours_;
    const EmbreeScene& embree_;
    std::string peer_name_;
    std::vector<Ray> rays_;
    std::vector<FloatRay> float_rays_;
    std::vector<std::optional<Hit>> hits_;
    std::vector<EmbreeHit> embree_hits_;
};

}  // namespace kouten::bench
