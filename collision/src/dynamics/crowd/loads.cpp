#include "collision/src/dynamics/crowd/loads.h"

#include <algorithm>

namespace kouten::detail {

void Loads::clear() {
    for (std::vector<Load>& list : lists_) {
        list.clear();
    }
}

void Loads::add(const PileContact& contact, double force) {
    lists_[contact.a].push_back({contact.b, contact.normal, force});
}

double Loads::forceAt(const PileContact& contact) const {
    // A contact that has turned by more than about 8 degrees is another one.
    constexpr double kLeastCosine = 0.99;

    double force = 0;
    double best_cosine = kLeastCosine;
    for (const Load& load : lists_[contact.a]) {
        const double cosine = glm::dot(load.normal, contact.normal);
        if (load.b == contact.b && cosine > best_cosine) {
            force = load.force;
            best_cosine = cosine;
        }
    }
    return force;
}

bool Loads::joins(std::uint32_t a, std::uint32_t b) const {
    return std::ranges::any_of(lists_[a], [&](const Load& load) { return load.b == b; });
}

}  // namespace kouten::detail
