#include "collision/src/dynamics/crowd/neighbour_list.h"

namespace kouten::detail {
namespace {

bool areWithin(const Vec3& a, const Vec3& b, double distance) {
    return lengthSquared(a - b) <= distance * distance;
}

}  // namespace

void NeighbourList::find(std::span<const CrowdBall> balls, std::span<const double> travels) {
    reaches_.resize(balls.size());
    sizes_.resize(balls.size());
    filters_.resize(balls.size());
    lists_.resize(balls.size());
    for (std::size_t index = 0; index < balls.size(); ++index) {
        sizes_[index] = (1 + kPileMargin) * workingRadiusOf(balls[index]);
        reaches_[index] = {balls[index].position, sizes_[index] + travels[index]};
        filters_[index] = balls[index].filter;
        lists_[index].clear();
    }
    updateBoxes();

    const std::span<const KeyPair> candidates = broad_phase_.findPairs();
    candidate_count_ = candidates.size();
    distant_count_ = 0;
    for (const auto [a, b] : candidates) {
        const Sphere& first = reaches_[a];
        const Sphere& second = reaches_[b];
        if (areWithin(first.center, second.center, first.radius + second.radius)) {
            link(a, b);
            distant_count_ += areWithin(first.center, second.center, sizes_[a] + sizes_[b]) ? 0 : 1;
        }
    }
}

void NeighbourList::cover(std::uint32_t ball, const Vec3& center) {
    // Spares a ball that has been struck a search at each of its next impacts.
    constexpr double kGrowth = 1.5;

    Sphere& reach = reaches_[ball];
    if (areWithin(center, reach.center, reach.radius - sizes_[ball])) {
        return;
    }

    const double radius = sizes_[ball] + kGrowth * glm::distance(center, reach.center);
    for (std::uint32_t index = 0; index < reaches_.size(); ++index) {
        const Sphere& other = reaches_[index];
        if (areWithin(reach.center, other.center, radius + other.radius) &&
            !areWithin(reach.center, other.center, reach.radius + other.radius) &&
            filters_[ball].admits(filters_[index])) {
            link(ball, index);
        }
    }
    reach.radius = radius;
}

void NeighbourList::updateBoxes() {
    while (broad_phase_.size() > reaches_.size()) {
        broad_phase_.remove(static_cast<std::uint32_t>(broad_phase_.size() - 1));
    }
    for (std::uint32_t key = 0; key < reaches_.size(); ++key) {
        const auto& [center, radius] = reaches_[key];
        const Aabb box{glm::clamp(center - radius, -kMaxCoordinate, kMaxCoordinate),
                       glm::clamp(center + radius, -kMaxCoordinate, kMaxCoordinate)};
        if (key < broad_phase_.size()) {
            broad_phase_.move(key, box);
            broad_phase_.setFilter(key, filters_[key]);
        } else {
            broad_phase_.add(key, box, filters_[key]);
        }
    }
}

void NeighbourList::link(std::uint32_t a, std::uint32_t b) {
    lists_[a].push_back(b);
    lists_[b].push_back(a);
}

}  // namespace kouten::detail
