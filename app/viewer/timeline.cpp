#include "app/viewer/timeline.h"

#include <algorithm>
#include <cstdint>

#include <fmt/format.h>

#include <kouten/collision/time_of_impact.h>

#include "app/viewer/pieces.h"

namespace kouten::app {
namespace {

std::string nameAtContact(const Item& item, std::uint32_t triangle) {
    const std::string part = partNameAt(*item.mesh, triangle);
    return part.empty() ? nameOf(item) : fmt::format("{} ({})", nameOf(item), part);
}

std::optional<FirstContact> findFirstContact(const Bodies& bodies) {
    const Path still;
    std::optional<FirstContact> first;
    for (auto a = bodies.items.begin(); a != bodies.items.end(); ++a) {
        for (auto b = a + 1; b != bodies.items.end(); ++b) {
            if (!(a->motion || b->motion) || !a->isBody() || !b->isBody() ||
                !a->filter.admits(b->filter)) {
                continue;
            }
            const TimeOfImpact impact = getFirstContact(
                Placed(a->collider, a->pose.placement()), a->motion ? *a->motion : still,
                Placed(b->collider, b->pose.placement()), b->motion ? *b->motion : still,
                {.max_gap = 0});
            if (impact.hit && (!first || impact.time < first->time)) {
                first = {impact.time, impact.point_a,
                         nameAtContact(*a, impact.triangle_a) + " and " +
                             nameAtContact(*b, impact.triangle_b)};
            }
        }
    }
    return first;
}

}  // namespace

void Timeline::follow() {
    exists_ = false;
    start_ = end_ = 0;
    for (const Item& item : scene_.items()) {
        if (item.motion && !item.motion->waypoints().empty()) {
            const double first = item.motion->waypoints().front().time;
            const double last = item.motion->waypoints().back().time;
            start_ = exists_ ? std::min(start_, first) : first;
            end_ = exists_ ? std::max(end_, last) : last;
            exists_ = true;
        }
    }
    if (exists_) {
        contact_.want({scene_.state().items}, findFirstContact);
    } else {
        contact_.forget();
    }
}

const FirstContact* Timeline::contact() const {
    const std::optional<FirstContact>* known = contact_.current();
    if (known == nullptr) {
        return nullptr;
    }
    const std::optional<FirstContact>& first = *known;
    return first ? &*first : nullptr;
}

bool Timeline::isAtContact() const {
    const FirstContact* first = contact();
    return first != nullptr && first->time == scene_.time();
}

double Timeline::nextStop() const {
    const FirstContact* first = contact();
    return first != nullptr && first->time > scene_.time() ? first->time : end_;
}

}  // namespace kouten::app
