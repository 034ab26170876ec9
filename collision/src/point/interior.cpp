#include "collision/src/point/interior.h"

#include <algorithm>
#include <cmath>

#include "collision/src/bounds/boxes.h"
#include "collision/src/point/topology.h"
#include "collision/src/ray/crossing.h"
#include "collision/src/ray/kernels.h"

namespace kouten::detail {
namespace {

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

/// Whether the signed volume is above what rounding makes of zero.
bool hasPositiveVolume(std::span<const Triangle> triangles, const Vec3& origin) {
    constexpr double kRoundingsOfATerm = 16;

    double volume = 0;
    double magnitude = 0;
    for (const auto& [a, b, c] : triangles) {
        const Vec3 normal = glm::cross(b - a, c - a);
        volume += glm::dot(a - origin, normal);
        magnitude += glm::dot(magnitudesOf(a - origin), Vec3(largestMagnitude(normal)));
    }
    const double roundings = kRoundingsOfATerm + std::sqrt(static_cast<double>(triangles.size()));
    return volume > roundings * kRoundoff * magnitude;
}

}  // namespace

bool Interior::contains(const ColliderData& model, const Vec3& point, const Mat3& linear) const {
    if (!detail::contains(model.bounds, point)) {
        return false;
    }
    if (isClosed(model)) {
        return wholeWindingNumber(model, point) > 0;
    }
    const WindingTree& tree =
        tree_.get([&] { return WindingTree(model.tree, model.triangles.span()); });
    return windsMoreThanHalf(tree, point, linear);
}

bool Interior::isClosed(const ColliderData& model) const {
    return is_closed_.get([&] { return !hasBorder(model.triangles.span()); });
}

bool Interior::isSolid(const ColliderData& model) const {
    return isClosed(model) && has_volume_.get([&] {
        return hasPositiveVolume(model.triangles.span(), centerOf(model.bounds));
    });
}

std::span<const Vec3> Interior::shellCorners(const ColliderData& model) const {
    return shell_corners_.get([&] { return cornerOfEachShell(model.triangles.span()); });
}

std::size_t Interior::bytes() const {
    const WindingTree* tree = tree_.peek();
    const std::vector<Vec3>* corners = shell_corners_.peek();
    return (tree != nullptr ? tree->bytes() : 0) +
           (corners != nullptr ? corners->capacity() * sizeof(Vec3) : 0);
}

}  // namespace kouten::detail
