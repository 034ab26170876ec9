#include "collision/src/query/pair/contact_collector.h"

#include <algorithm>
#include <limits>
#include <set>
#include <tuple>

#include "core/src/geometry/vectors.h"

namespace kouten::detail {
namespace {

/// So many are gathered for each that is wanted, before they are reduced.
constexpr std::size_t kGatheredPerContact = 4096;
constexpr std::size_t kKeptPerContact = 8;

/// Places are compared on a grid of this many tolerances, whose lines then seldom part two.
constexpr double kTolerancesPerCell = 64;

Vec3 positionOf(const Contact& contact) {
    return (contact.point_a + contact.point_b) / 2.0;
}

}  // namespace

void ContactCollector::add(const Manifold& pair, NormalQuality quality, std::uint32_t triangle_a,
                           std::uint32_t triangle_b) {
    converged_ = converged_ && pair.converged;
    for (const Contact& contact : pair.contacts) {
        addEntry(
            {{contact.point_a, contact.point_b, pair.normal, contact.depth, triangle_a, triangle_b},
             quality});
    }
}

void ContactCollector::add(const Contact& contact) {
    addEntry({contact, NormalQuality::Face});
}

void ContactCollector::addEntry(const Entry& entry) {
    entries_.push_back(entry);
    if (entries_.size() / kGatheredPerContact >= max_contacts_) {
        reduce(kKeptPerContact * max_contacts_);
    }
}

Manifold ContactCollector::toManifold(Relation relation) {
    reduce(max_contacts_);

    const Contact& first = entries_.front().contact;
    Manifold manifold{.relation = relation,
                      .gap = 0,
                      .depth = first.depth,
                      .point_a = first.point_a,
                      .point_b = first.point_b,
                      .normal = first.normal,
                      .converged = converged_};
    for (const Entry& entry : entries_) {
        manifold.contacts.push_back(entry.contact);
    }
    return manifold;
}

bool ContactCollector::isBetter(const Entry& a, const Entry& b) const {
    const auto rank = [&](const Entry& entry) {
        return std::tuple(-std::max(entry.contact.depth, tolerance_), entry.quality,
                          entry.contact.triangle_a, entry.contact.triangle_b);
    };
    return rank(a) < rank(b);
}

void ContactCollector::reduce(std::size_t count) {
    std::ranges::stable_sort(entries_,
                             [&](const Entry& a, const Entry& b) { return isBetter(a, b); });
    weldDuplicates();
    dropGhosts();
    keepSpreadOut(count);
}

void ContactCollector::dropGhosts() {
    const auto is_ghost = [&](const Entry& entry) {
        return entry.quality == NormalQuality::Ghost ||
               (entry.quality != NormalQuality::Face && is_ghost_(entry.contact));
    };
    if (entries_.size() == 1) {
        return;
    }

    const double least_depth = entries_.front().contact.depth - tolerance_;
    const auto is_deep_and_real = [&](const Entry& entry) {
        return entry.contact.depth >= least_depth && !is_ghost(entry);
    };
    if (std::ranges::any_of(entries_, is_deep_and_real)) {
        std::erase_if(entries_, is_ghost);
    } else if (entries_.front().quality != NormalQuality::Ghost) {
        std::erase_if(entries_,
                      [](const Entry& entry) { return entry.quality == NormalQuality::Ghost; });
    }
}

void ContactCollector::weldDuplicates() {
    const Vec3 origin = positionOf(entries_.front().contact);
    const double cell =
        std::max(kTolerancesPerCell * tolerance_, std::numeric_limits<double>::min());
    std::set<Vec3, decltype(&isPointBefore)> cells(isPointBefore);
    std::erase_if(entries_, [&](const Entry& entry) {
        return !cells.insert(glm::round((positionOf(entry.contact) - origin) / cell)).second;
    });
}

const ContactCollector::Entry& ContactCollector::outermostOfTheBest() const {
    const Entry& best = entries_.front();
    return *std::ranges::max_element(entries_, {}, [&](const Entry& entry) {
        const bool is_as_good =
            entry.quality <= best.quality && entry.contact.depth >= best.contact.depth - tolerance_;
        return is_as_good ? lengthSquared(positionOf(entry.contact) - positionOf(best.contact))
                          : -1;
    });
}

void ContactCollector::keepSpreadOut(std::size_t count) {
    if (entries_.size() <= count) {
        return;
    }

    std::vector<Entry> kept{outermostOfTheBest()};
    std::vector<double> clearances(entries_.size(), kInfinity);
    while (kept.size() < count) {
        const Vec3 latest = positionOf(kept.back().contact);
        for (std::size_t index = 0; index < entries_.size(); ++index) {
            clearances[index] = std::min(
                clearances[index], lengthSquared(positionOf(entries_[index].contact) - latest));
        }
        kept.push_back(entries_[std::ranges::max_element(clearances) - clearances.begin()]);
    }
    entries_ = std::move(kept);
}

}  // namespace kouten::detail
