#include "collision/src/dynamics/crowd/warm_start.h"

#include <algorithm>

namespace kouten::detail {

void WarmStartCache::clear() {
    for (std::vector<CachedContact>& list : lists_) {
        list.clear();
    }
}

void WarmStartCache::add(const PileContact& contact, double force) {
    lists_[contact.a].push_back({contact.b, contact.normal, force});
}

double WarmStartCache::forceAt(const PileContact& contact) const {
    // A contact that has rotated by more than about 8 degrees is another one.
    constexpr double kMinCosine = 0.99;

    double force = 0;
    double best_cosine = kMinCosine;
    for (const CachedContact& cached : lists_[contact.a]) {
        const double cosine = glm::dot(cached.normal, contact.normal);
        if (cached.b == contact.b && cosine > best_cosine) {
            force = cached.force;
            best_cosine = cosine;
        }
    }
    return force;
}

bool WarmStartCache::joins(std::uint32_t a, std::uint32_t b) const {
    return std::ranges::any_of(lists_[a],
                               [&](const CachedContact& cached) { return cached.b == b; });
}

}  // namespace kouten::detail
