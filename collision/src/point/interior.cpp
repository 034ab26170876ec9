#include "collision/src/point/interior.h"

#include <algorithm>
#include <bit>
#include <cmath>

#include "collision/src/bounds/boxes.h"
#include "collision/src/ray/crossing.h"
#include "collision/src/ray/kernels.h"

namespace kouten::detail {
namespace {

/// Spreads every bit of its input over all of its output, by SplitMix64's finishing step.
std::uint64_t scrambled(std::uint64_t bits) {
    bits = (bits ^ (bits >> 30)) * 0xbf58476d1ce4e5b9;
    bits = (bits ^ (bits >> 27)) * 0x94d049bb133111eb;
    return bits ^ (bits >> 31);
}

std::uint64_t hashOf(const Vec3& position) {
    std::uint64_t hash = 1;
    for (int axis = 0; axis < 3; ++axis) {
        hash = scrambled(hash + std::bit_cast<std::uint64_t>(position[axis] + 0.0));
    }
    return hash;
}

/// Whether some edge is run along more often one way than the other. Each edge adds a hash that its
/// reverse takes away again, so a border goes unnoticed once in 2^64 models.
bool hasBorder(std::span<const Triangle> triangles) {
    std::uint64_t balance = 0;
    for (const auto& [a, b, c] : triangles) {
        const std::array corners{hashOf(a), hashOf(b), hashOf(c)};
        for (int corner = 0; corner < 3; ++corner) {
            const std::uint64_t from = corners[corner];
            const std::uint64_t to = corners[(corner + 1) % 3];
            balance += scrambled(from + std::rotl(to, 21)) - scrambled(to + std::rotl(from, 21));
        }
    }
    return balance != 0;
}

/// How many more times a ray leaves the surface than it enters; 0 if it starts on the surface.
/// Nothing if it meets an edge or a corner, where it may only touch.
std::optional<int> netCrossings(const ColliderData& model, const Ray& ray) {
    std::vector<std::uint32_t> candidates;
    findCandidates({model, false}, LocalRays::of({&ray, &ray}), {&candidates, 1});

    int net = 0;
    bool meets_border = false;
    for (const std::uint32_t triangle : candidates) {
        const Passage passage = passageThrough(model.triangles[triangle], ray);
        if (passage.at_origin) {
            return 0;
        }
        meets_border = meets_border || passage.kind == Passage::Kind::Border;
        if (passage.kind == Passage::Kind::Interior) {
            net += passage.front_face ? -1 : 1;
        }
    }
    return meets_border ? std::nullopt : std::optional(net);
}

int wholeWindingNumber(const ColliderData& model, const Vec3& point) {
    // Only so many directions meet an edge, and these are nothing special, so the first nearly
    // always serves.
    for (int attempt = 1;; ++attempt) {
        const Vec3 direction(std::sin(attempt), std::cos(2 * attempt), std::sin(7 * attempt));
        if (const std::optional<int> net = netCrossings(model, {point, direction})) {
            return *net;
        }
    }
}

/// A coarse sum settles most points. Those too near a half to tell are summed again, more finely.
bool windsMoreThanHalf(const WindingTree& tree, const Vec3& point, const Mat3& linear) {
    std::optional<WindingEstimate> winding;
    for (const double remoteness : {2.0, 5.0, 15.0, 100.0}) {
        winding = tree.windingNumber(point, linear, remoteness);
        if (!winding || std::abs(winding->value - 0.5) > winding->error) {
            break;
        }
    }
    return winding && winding->value > 0.5;
}

}  // namespace

bool Interior::contains(const ColliderData& model, const Vec3& point, const Mat3& linear) const {
    if (!detail::contains(model.bounds, point)) {
        return false;
    }
    if (!is_prepared_.load(std::memory_order_acquire)) {
        prepare(model);
    }
    return tree_ ? windsMoreThanHalf(*tree_, point, linear) : wholeWindingNumber(model, point) > 0;
}

void Interior::prepare(const ColliderData& model) const {
    const std::scoped_lock lock(preparing_);
    if (!is_prepared_ && hasBorder(model.triangles.span())) {
        tree_.emplace(model.tree, model.triangles.span());
    }
    is_prepared_ = true;
}

}  // namespace kouten::detail
