#include "app/viewer/inspector/pairs.h"

#include <algorithm>
#include <utility>

#include <kouten/collision/point_queries.h>
#include <kouten/collision/relate.h>

#include "app/stage/inside_out.h"
#include "app/viewer/pieces.h"
#include "core/src/geometry/vectors.h"

namespace kouten::app {
namespace {

struct NearPair {
    std::size_t a = 0;
    std::size_t b = 0;

    /// The gap between their boxes, which their own is no less than.
    double least_gap = 0;
};

std::string partAt(const Item& item, const Vec3& point) {
    const auto closest =
        getClosestPointOnShape(Placed(item.collider, item.pose.placement()), point);
    return closest ? partNameAt(*item.mesh, closest->triangle) : "";
}

void nameParts(const Item& a, const Item& b, PairReport& pair) {
    const Manifold& manifold = pair.manifold;
    if (manifold.contacts.empty()) {
        pair.part_a = partAt(a, manifold.point_a);
        pair.part_b = partAt(b, manifold.point_b);
    } else {
        pair.part_a = partNameAt(*a.mesh, manifold.contacts.front().triangle_a);
        pair.part_b = partNameAt(*b.mesh, manifold.contacts.front().triangle_b);
    }
}

}  // namespace

double gapBetween(const Aabb& a, const Aabb& b) {
    return glm::length(glm::max(glm::max(a.min - b.max, b.min - a.max), 0.0));
}

PairSurvey surveyPairs(std::span<const Item> items, std::optional<std::size_t> selection) {
    std::vector<Placed<Collider>> shapes;
    std::vector<Aabb> boxes;
    for (const Item& item : items) {
        boxes.push_back(boundingBox(shapes.emplace_back(item.collider, item.pose.placement())));
    }

    PairSurvey survey;
    std::vector<NearPair> candidates;
    for (std::size_t a = 0; a < items.size(); ++a) {
        for (std::size_t b = a + 1; b < items.size(); ++b) {
            if (!items[a].isBody() || !items[b].isBody() ||
                (selection && selection != a && selection != b)) {
                continue;
            }
            if (items[a].filter.admits(items[b].filter)) {
                candidates.push_back({a, b, gapBetween(boxes[a], boxes[b])});
            } else {
                ++survey.filtered;
            }
        }
    }
    std::ranges::stable_sort(candidates, {}, &NearPair::least_gap);

    std::vector<PairReport> apart;
    double widest = kInfinity;
    for (const auto& [a, b, least_gap] : candidates) {
        if (least_gap > widest) {
            break;
        }
        PairReport report{a, b, relate(shapes[a], shapes[b], {.max_gap = widest})};
        if (report.manifold.relation == Relation::Separate) {
            apart.push_back(std::move(report));
            std::ranges::stable_sort(apart, {}, [](const auto& pair) { return pair.manifold.gap; });
            if (apart.size() >= kMostGaps) {
                apart.resize(kMostGaps);
                widest = apart.back().manifold.gap;
            }
            continue;
        }
        if (report.manifold.relation == Relation::Intersecting) {
            report.crossings = getCrossings(shapes[a], shapes[b]);
        } else if (report.manifold.gap == kInfinity) {
            report.manifold = relate(shapes[a], shapes[b]);
        }
        if (liesInInsideOutSolid(shapes[b], shapes[a], report.manifold.relation)) {
            report.inside_out = a;
        } else if (liesInInsideOutSolid(shapes[a], shapes[b], report.manifold.relation)) {
            report.inside_out = b;
        }
        survey.pairs.push_back(std::move(report));
    }

    survey.pairs.insert(survey.pairs.end(), apart.begin(), apart.end());
    for (PairReport& pair : survey.pairs) {
        nameParts(items[pair.a], items[pair.b], pair);
    }
    survey.distant = candidates.size() - survey.pairs.size();
    return survey;
}

}  // namespace kouten::app
