// An ear is a convex corner whose triangle, with its two neighbours, the rest of the outline stays
// out of. Every sound outline has one, and is still sound without it (Meisters, 1975).
//
// Three things keep this fast. An outline that enters a triangle has a corner there that is not
// convex, so only those are searched for, in a tree. Clipping an ear can make new ears only of its
// two neighbours. And small ears go first, so that the triangles searched stay small. Where
// they cannot, as in a thicket of long spikes, a sweep takes over.

#include "core/src/geometry/polygon/ear_clipping.h"

#include <algorithm>
#include <cmath>
#include <limits>
#include <queue>
#include <tuple>

#include "core/src/geometry/polygon/outline_sweep.h"
#include "core/src/geometry/polygon/point_tree.h"
#include "core/src/geometry/predicates.h"

namespace kouten {
namespace {

/// How many nodes of the tree may be visited before the sweep is tried: enough to finish any small
/// face, and then an allowance for each ear, of a few descents from the root to a leaf.
constexpr std::size_t kMinSearchBudget = 1'000'000;
constexpr std::size_t kSearchBudgetOfEar = 100;

/// turnSign, without its slow path where points coincide.
int turnOf(const Vec2& a, const Vec2& b, const Vec2& c) {
    return a == b || b == c || c == a ? 0 : turnSign(a, b, c);
}

class EarClipper {
public:
    EarClipper(std::span<const Vec2> points, double spike_angle,
               std::vector<TriangleIndices>& triangles)
        : points_(points),
          spike_angle_(spike_angle),
          triangles_(triangles),
          remaining_(points.size()),
          tree_(points) {
        const auto count = static_cast<std::uint32_t>(points.size());
        corners_.reserve(count);
        for (std::uint32_t corner = 0; corner < count; ++corner) {
            corners_.push_back({(corner + count - 1) % count, (corner + 1) % count});
        }
    }

    bool clipAll() {
        // Where an outline touches itself, a clipping can free an ear far along it. So a round that
        // gets somewhere is repeated, but not without end.
        constexpr int kMaxRounds = 16;

        for (const Rule rule : {Rule::CertainEars, Rule::Ears, Rule::ConvexCorners, Rule::Any}) {
            for (int round = 0; round < kMaxRounds && clipRound(rule); ++round) {
            }
            if (remaining_ < 3) {
                return rule <= Rule::Ears;
            }
        }
        return false;
    }

private:
    /// What may be clipped. Each rule is used only when those before it have run dry.
    enum class Rule { CertainEars, Ears, ConvexCorners, Any };

    /// `Folded` is a repeated corner or the tip of a spike of no width: clipping it changes no
    /// area.
    enum class Shape { Folded, Convex, NotConvex, Clipped };

    struct Corner {
        std::uint32_t previous;
        std::uint32_t next;
        Shape shape = Shape::NotConvex;

        /// Rises with each change, which makes the corner's earlier entries in the queue stale.
        std::uint32_t version = 0;
    };

    struct Candidate {
        double cost;
        std::uint32_t corner;
        std::uint32_t version;

        bool operator>(const Candidate& other) const {
            return std::tie(cost, corner) > std::tie(other.cost, other.corner);
        }
    };

    PointTree::Region triangleAt(std::uint32_t corner) const {
        return {points_[corners_[corner].previous], points_[corner],
                points_[corners_[corner].next]};
    }

    /// Says whether it clipped anything and left anything.
    bool clipRound(Rule rule) {
        rule_ = rule;
        const std::size_t remaining_before = remaining_;
        for (std::uint32_t corner = 0; corner < corners_.size(); ++corner) {
            if (corners_[corner].shape != Shape::Clipped) {
                reconsider(corner);
            }
        }
        while (!queue_.empty() && remaining_ >= 3) {
            if (tree_.nodesVisited() > search_budget_ && sweepTheRest()) {
                return false;
            }
            const auto [cost, corner, version] = queue_.top();
            queue_.pop();
            if (version == corners_[corner].version && mayClip(corner)) {
                clip(corner);
            }
        }
        return remaining_ >= 3 && remaining_ < remaining_before;
    }

    /// If it fails, it is tried again only when the search has cost far more than it does.
    bool sweepTheRest() {
        search_budget_ = 2 * search_budget_ + kSearchBudgetOfEar * remaining_;
        std::vector<std::uint32_t> rest;
        std::vector<Vec2> outline;
        for (std::uint32_t corner = 0; corner < corners_.size(); ++corner) {
            if (corners_[corner].shape != Shape::Clipped) {
                rest.push_back(corner);
                outline.push_back(points_[corner]);
            }
        }

        const auto swept = sweepOutline(outline);
        if (swept) {
            for (const auto& [a, b, c] : *swept) {
                triangles_.push_back({rest[a], rest[b], rest[c]});
            }
            remaining_ = 0;
        }
        return swept.has_value();
    }

    void reconsider(std::uint32_t index) {
        const auto [a, b, c] = triangleAt(index);
        const int turn = turnOf(a, b, c);
        const bool is_folded = turn == 0 ? a == b || b == c || precedes(a, b) != precedes(b, c)
                                         : isSharperThan(spike_angle_, a, b, c);

        Corner& corner = corners_[index];
        corner.shape = is_folded ? Shape::Folded : (turn > 0 ? Shape::Convex : Shape::NotConvex);
        ++corner.version;
        tree_.setOn(index, corner.shape == Shape::NotConvex);
        if (corner.shape != Shape::NotConvex || rule_ == Rule::Any) {
            queue_.push({is_folded ? -1 : costOfEar(a, b, c), index, corner.version});
        }
    }

    /// The squared length of the cut, raised for a corner that is nearly straight. Such a corner
    /// may be convex by rounding alone, and its sliver would have a normal that means nothing.
    static double costOfEar(const Vec2& a, const Vec2& b, const Vec2& c) {
        const Vec2 in = b - a;
        const Vec2 out = c - b;
        const double cotangent = glm::dot(in, out) / std::abs(in.x * out.y - in.y * out.x);
        const double cost = glm::dot(c - a, c - a) * std::max(cotangent, 1.0);
        return std::isnan(cost) ? std::numeric_limits<double>::max() : cost;
    }

    bool mayClip(std::uint32_t ear) {
        if (corners_[ear].shape == Shape::Folded || rule_ >= Rule::ConvexCorners) {
            return true;
        }
        const PointTree::Region triangle = triangleAt(ear);
        return !tree_.anyNear(triangle, [&](std::uint32_t other) {
            return other != corners_[ear].previous && other != corners_[ear].next &&
                   intrudes(other, triangle);
        });
    }

    /// Whether the outline, at this corner, enters the ear's triangle or touches its cut.
    bool intrudes(std::uint32_t corner, const PointTree::Region& ear) const {
        const auto& [a, b, c] = ear;
        const auto [before, point, after] = triangleAt(corner);
        const int first_side = turnOf(a, b, point);
        const int second_side = first_side < 0 ? -1 : turnOf(b, c, point);
        const int cut_side = second_side < 0 ? -1 : turnOf(c, a, point);
        if (cut_side < 0) {
            return false;
        }
        if (first_side > 0 && second_side > 0) {
            return true;
        }

        // An outline that runs back along both of the ear's edges is a slit in the face or a thread
        // outside it, and nothing nearby tells which.
        if (rule_ == Rule::CertainEars && point == b && turnOf(b, c, before) == 0 &&
            turnOf(a, b, after) == 0) {
            return true;
        }

        // The point is on the ear's border, as a bridge's ends are. It matters where its edges go.
        const auto leads_in = [&](const Vec2& end) {
            return (first_side > 0 || turnOf(ear[0], ear[1], end) > 0) &&
                   (second_side > 0 || turnOf(ear[1], ear[2], end) > 0) &&
                   (cut_side > 0 || turnOf(ear[2], ear[0], end) > 0);
        };
        return leads_in(before) || leads_in(after);
    }

    void clip(std::uint32_t ear) {
        Corner& corner = corners_[ear];
        triangles_.push_back({corner.previous, ear, corner.next});
        corner.shape = Shape::Clipped;
        ++corner.version;
        tree_.setOn(ear, false);
        --remaining_;
        search_budget_ += kSearchBudgetOfEar;

        corners_[corner.previous].next = corner.next;
        corners_[corner.next].previous = corner.previous;
        reconsider(corner.previous);
        reconsider(corner.next);
    }

    std::span<const Vec2> points_;
    double spike_angle_;
    std::vector<TriangleIndices>& triangles_;
    std::vector<Corner> corners_;
    std::size_t remaining_;
    std::size_t search_budget_ = kMinSearchBudget;
    Rule rule_ = Rule::CertainEars;
    PointTree tree_;
    std::priority_queue<Candidate, std::vector<Candidate>, std::greater<>> queue_;
};

}  // namespace

bool clipEars(std::span<const Vec2> points, double spike_angle,
              std::vector<TriangleIndices>& triangles) {
    triangles.clear();
    return EarClipper(points, spike_angle, triangles).clipAll();
}

}  // namespace kouten
