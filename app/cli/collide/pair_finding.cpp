#include "app/cli/collide/pair_finding.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include <kouten/collision/relate.h>
#include <kouten/collision/time_of_impact.h>

#include "app/stage/inside_out.h"
#include "core/src/geometry/vectors.h"

namespace kouten::cli {
namespace {

PairFinding relateAtRest(const KeyPair& pair, const Shape& a, const Shape& b,
                         std::optional<double> min_gap) {
    Manifold manifold = relate(a, b, {.max_gap = min_gap.value_or(kInfinity)});
    if (manifold.relation == Relation::Separate) {
        if (min_gap && manifold.gap >= *min_gap - getTouchTolerance(a, b)) {
            return {.pair = pair, .converged = manifold.converged};
        }
    } else if (std::isinf(manifold.gap)) {
        // One model lies deep inside the other. As the pair is listed, so is its gap.
        manifold = relate(a, b);
    }
    return findingOf(pair, a, b, std::move(manifold));
}

/// It is not found again from the time, which as a clock's stamp may keep only microseconds.
Manifold manifoldOfImpact(const TimeOfImpact& impact, bool touches) {
    Manifold manifold{.relation = touches ? Relation::Touching : Relation::Separate,
                      .gap = touches ? 0 : impact.gap,
                      .depth = 0.0,
                      .point_a = impact.point_a,
                      .point_b = impact.point_b,
                      .normal = impact.normal,
                      .converged = impact.converged};
    if (touches) {
        manifold.contacts.push_back({impact.point_a, impact.point_b, impact.normal});
    }
    return manifold;
}

}  // namespace

PairFinding findingOf(const KeyPair& pair, const Shape& a, const Shape& b, Manifold manifold) {
    PairFinding finding{.pair = pair, .converged = manifold.converged};
    const auto* model_a = std::get_if<Placed<Collider>>(&a);
    const auto* model_b = std::get_if<Placed<Collider>>(&b);
    if (model_a != nullptr && model_b != nullptr) {
        finding.is_a_inside_out = app::liesInInsideOutSolid(*model_b, *model_a, manifold.relation);
        finding.is_b_inside_out = app::liesInInsideOutSolid(*model_a, *model_b, manifold.relation);
    }
    finding.manifold = std::move(manifold);
    return finding;
}

PairFinding relatePair(const CollideObjects& objects, const KeyPair& pair,
                       std::optional<double> min_gap) {
    const Shape& a = objects.shapes()[pair.a];
    const Shape& b = objects.shapes()[pair.b];
    const std::optional<double> start = objects.startTime();
    if (!start) {
        return relateAtRest(pair, a, b, min_gap);
    }

    const Path& path_a = objects.pathOf(pair.a);
    const Path& path_b = objects.pathOf(pair.b);
    const Shape first_a = placed(a, path_a.at(*start));
    const Shape first_b = placed(b, path_b.at(*start));
    const bool move_alike =
        &path_a == &path_b || std::max(path_a.waypoints().size(), path_b.waypoints().size()) < 2;
    PairFinding finding =
        relateAtRest(pair, first_a, first_b, move_alike ? min_gap : min_gap.value_or(0));
    finding.time = *start;
    if (move_alike || finding.manifold) {
        return finding;
    }

    // A gap of just the least that is asked for passes.
    const double tolerance = getTouchTolerance(first_a, first_b);
    const ImpactOptions options{.min_gap = std::max(min_gap.value_or(0) - 2 * tolerance, 0.0),
                                .max_gap = min_gap ? 0 : kInfinity};
    const TimeOfImpact impact = getFirstContact(a, path_a, b, path_b, options);
    finding.converged = impact.converged;
    if (impact.hit || !min_gap) {
        finding.manifold = manifoldOfImpact(impact, impact.hit && options.min_gap == 0);
        finding.time = std::max(impact.time, *start);
    }
    return finding;
}

}  // namespace kouten::cli
