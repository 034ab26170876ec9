#include "bench/ray_contests.h"

#include <cmath>
#include <limits>
#include <utility>

#include <fmt/format.h>

namespace kouten::bench {
namespace {

/// Embree answers for a mesh and rays rounded to float, so it may differ for the few rays that
/// graze an outline. Distances agree to this share of themselves for all but that share of rays.
constexpr double kAgreement = 1e-3;
constexpr double kMaxDisagreement = 1e-4;

void checkAgreement(std::size_t count, const std::function<bool(std::size_t)>& agrees) {
    std::size_t differing = 0;
    for (std::size_t ray = 0; ray < count; ++ray) {
        differing += agrees(ray) ? 0 : 1;
    }
    if (millions(differing) > kMaxDisagreement * millions(count)) {
        throw Error(fmt::format("the answers differ for {} of {} rays", differing, count));
    }
}

bool distancesAgree(double ours, double theirs) {
    return std::isinf(ours) ? std::isinf(theirs) : std::abs(ours - theirs) <= kAgreement * ours;
}

void checkHits(std::span<const std::optional<Hit>> ours, std::span<const EmbreeHit> theirs) {
    constexpr Hit kMiss{.distance = std::numeric_limits<double>::infinity()};
    checkAgreement(ours.size(), [&](std::size_t ray) {
        return distancesAgree(ours[ray].value_or(kMiss).distance, theirs[ray].distance);
    });
}

}  // namespace

RayContests::RayContests(const Benchmark& benchmark, const Target& ours, const EmbreeScene& embree,
                         std::string peer_name, std::vector<Ray> rays)
    : benchmark_(benchmark),
      ours_(ours),
      embree_(embree),
      peer_name_(std::move(peer_name)),
      rays_(std::move(rays)),
      float_rays_(toFloat(rays_)),
      hits_(rays_.size()),
      embree_hits_(rays_.size()) {}

void RayContests::single(const std::string& name) {
    againstEmbree(name, [&] {
        for (std::size_t ray = 0; ray < rays_.size(); ++ray) {
            hits_[ray] = getModelIntersection(ours_, rays_[ray]);
        }
    });
}

void RayContests::batch(const std::string& name) {
    againstEmbree(name, [&] { getModelIntersection(ours_, rays_, hits_, kOneThread); });
}

void RayContests::any(const std::string& name) const {
    std::vector<std::uint8_t> ours(rays_.size());
    std::vector<std::uint8_t> theirs(rays_.size());
    benchmark_.run({
        name,
        peer_name_,
        millions(rays_.size()),
        "Mray/s",
        [&] { hasIntersection(ours_, rays_, ours, kOneThread); },
        [&] { embree_.castAny(float_rays_, theirs); },
        [&] { checkAgreement(ours.size(), [&](auto ray) { return ours[ray] == theirs[ray]; }); },
    });
}

void RayContests::camera(const std::string& name, const RayGrid& grid) const {
    const std::vector<FloatRay> rays = toFloat(grid);
    std::vector<std::optional<Hit>> ours(grid.size());
    std::vector<EmbreeHit> theirs(grid.size());
    benchmark_.run({
        name,
        packetPeer(),
        millions(grid.size()),
        "Mray/s",
        [&] { getModelIntersection(ours_, grid, ours, kOneThread); },
        [&] { embree_.castPackets(rays, grid.width(), theirs); },
        [&] { checkHits(ours, theirs); },
    });
}

void RayContests::depth(const std::string& name, const RayGrid& grid) const {
    const std::vector<FloatRay> rays = toFloat(grid);
    std::vector<double> ours(grid.size());
    std::vector<float> theirs(grid.size());
    benchmark_.run({
        name,
        packetPeer(),
        millions(grid.size()),
        "Mray/s",
        [&] { getModelIntersection(ours_, grid, {.distance = ours}, kOneThread); },
        [&] { embree_.castPackets(rays, grid.width(), theirs); },
        [&] {
            checkAgreement(ours.size(),
                           [&](auto ray) { return distancesAgree(ours[ray], theirs[ray]); });
        },
    });
}

void RayContests::check(TargetView ours) {
    getModelIntersection(ours, rays_, hits_, kOneThread);
    embree_.castNearest(float_rays_, embree_hits_);
    checkHits(hits_, embree_hits_);
}

void RayContests::againstEmbree(const std::string& name, const std::function<void()>& ours) {
    benchmark_.run({
        name,
        peer_name_,
        millions(rays_.size()),
        "Mray/s",
        ours,
        [&] { embree_.castNearest(float_rays_, embree_hits_); },
        [&] { checkHits(hits_, embree_hits_); },
    });
}

std::string RayContests::packetPeer() const {
    return fmt::format("{}, packets of {}", peer_name_, embree_.packetWidth());
}

}  // namespace kouten::bench
