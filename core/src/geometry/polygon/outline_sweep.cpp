// A line sweeps from left to right, and meets the face in intervals. Behind each interval lies a
// chain of corners, from its lower edge to its upper one, and all behind the chain is triangles
// already. A new corner joins a chain, and makes a triangle with each link of it that it can see.

#include "core/src/geometry/polygon/outline_sweep.h"

#include <algorithm>
#include <deque>
#include <numeric>
#include <set>

#include "core/src/geometry/predicates.h"

namespace kouten {
namespace {

class OutlineSweep {
public:
    explicit OutlineSweep(std::span<const Vec2> points)
        : points_(points), intervals_(IsBelow{this}), arrivals_(points.size()) {}

    std::optional<std::vector<TriangleIndices>> run() {
        std::vector<std::uint32_t> order(points_.size());
        std::iota(order.begin(), order.end(), 0);
        std::stable_sort(order.begin(), order.end(), [&](std::uint32_t a, std::uint32_t b) {
            return precedes(points_[a], points_[b]);
        });
        for (const std::uint32_t corner : order) {
            if (!pass(corner)) {
                return std::nullopt;
            }
        }
        return triangles_.size() == points_.size() - 2 ? std::optional(std::move(triangles_))
                                                       : std::nullopt;
    }

private:
    struct Link {
        std::uint32_t corner;
        Link* below = nullptr;
        Link* above = nullptr;
    };

    /// Its lower edge leaves the corner of `bottom`, and its upper edge arrives at that of `top`.
    struct Interval {
        Link* bottom;
        Link* top;
        Link* newest;
    };

    struct IsBelow {
        const OutlineSweep* sweep;

        bool operator()(const Interval* a, const Interval* b) const {
            const std::uint32_t first = a->bottom->corner;
            const std::uint32_t second = b->bottom->corner;
            return precedes(sweep->points_[first], sweep->points_[second])
                       ? sweep->turn(first, sweep->next(first), second) > 0
                       : sweep->turn(second, sweep->next(second), first) < 0;
        }
    };

    using Intervals = std::multiset<Interval*, IsBelow>;
    using Place = Intervals::iterator;

    /// The intervals whose lower and upper edges end at a corner that is still ahead.
    struct Arrivals {
        std::optional<Place> by_lower_edge;
        std::optional<Place> by_upper_edge;
    };

    std::uint32_t next(std::uint32_t corner) const { return (corner + 1) % points_.size(); }

    std::uint32_t previous(std::uint32_t corner) const {
        return (corner + points_.size() - 1) % points_.size();
    }

    int turn(std::uint32_t a, std::uint32_t b, std::uint32_t c) const {
        return turnSign(points_[a], points_[b], points_[c]);
    }

    /// False if the corner does not fit a simple outline.
    bool pass(std::uint32_t corner) {
        const auto [lower, upper] = arrivals_[corner];
        if (lower && upper) {
            return *lower == *upper ? close(*lower, corner) : merge(*upper, *lower, corner);
        }
        if (lower) {
            addAtBottom(***lower, corner);
            announce(*lower);
            return true;
        }
        if (upper) {
            addAtTop(***upper, corner);
            announce(*upper);
            return true;
        }

        Link* const link = newLink({corner});
        Interval* const opened = &storage_.emplace_back(Interval{link, link, link});
        if (turn(previous(corner), corner, next(corner)) > 0) {
            announce(intervals_.insert(opened));
            return true;
        }
        return split(*opened, corner);
    }

    /// The corner points back into an interval, whose newest corner it can always see.
    bool split(Interval& upper, std::uint32_t corner) {
        const Place above = intervals_.upper_bound(&upper);
        if (above == intervals_.begin()) {
            return false;
        }
        const Place place = std::prev(above);
        Interval& lower = **place;

        Link* const twin = newLink({lower.newest->corner, nullptr, lower.newest->above});
        if (twin->above != nullptr) {
            twin->above->below = twin;
        }
        upper = {twin, twin->above != nullptr ? lower.top : twin, twin};
        lower.top = lower.newest;

        addAtTop(lower, corner);
        addAtBottom(upper, corner);
        announce(place);
        announce(intervals_.insert(above, &upper));
        return true;
    }

    bool merge(Place lower_place, Place upper_place, std::uint32_t corner) {
        Interval& lower = **lower_place;
        Interval& upper = **upper_place;
        const bool are_neighbours = std::next(lower_place) == upper_place;
        addAtTop(lower, corner);
        addAtBottom(upper, corner);

        lower.top->above = upper.bottom->above;
        lower.top->above->below = lower.top;
        lower.top = upper.top;
        intervals_.erase(upper_place);
        announce(lower_place);
        return are_neighbours;
    }

    bool close(Place place, std::uint32_t corner) {
        Interval& interval = **place;
        intervals_.erase(place);
        addAtBottom(interval, corner);
        return interval.bottom->above == interval.top;
    }

    void addAtBottom(Interval& interval, std::uint32_t corner) {
        Link* link = interval.bottom;
        while (link->above != nullptr && cut({link->above->corner, link->corner, corner})) {
            link = link->above;
        }
        link->below = newLink({corner, nullptr, link});
        interval.bottom = interval.newest = link->below;
    }

    void addAtTop(Interval& interval, std::uint32_t corner) {
        Link* link = interval.top;
        while (link->below != nullptr && cut({corner, link->corner, link->below->corner})) {
            link = link->below;
        }
        link->above = newLink({corner, link, nullptr});
        interval.top = interval.newest = link->above;
    }

    /// Keeps the triangle if it runs anticlockwise.
    bool cut(const TriangleIndices& triangle) {
        const bool is_anticlockwise = turn(triangle[0], triangle[1], triangle[2]) > 0;
        if (is_anticlockwise) {
            triangles_.push_back(triangle);
        }
        return is_anticlockwise;
    }

    /// Tells the corners at the far ends of an interval's edges about it.
    void announce(Place place) {
        arrivals_[next((*place)->bottom->corner)].by_lower_edge = place;
        arrivals_[previous((*place)->top->corner)].by_upper_edge = place;
    }

    Link* newLink(const Link& link) { return &links_.emplace_back(link); }

    std::span<const Vec2> points_;
    std::deque<Link> links_;
    std::deque<Interval> storage_;
    Intervals intervals_;
    std::vector<Arrivals> arrivals_;
    std::vector<TriangleIndices> triangles_;
};

}  // namespace

std::optional<std::vector<TriangleIndices>> sweepOutline(std::span<const Vec2> points) {
    return OutlineSweep(points).run();
}

}  // namespace kouten
