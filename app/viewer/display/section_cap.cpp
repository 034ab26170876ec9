#include "app/viewer/display/section_cap.h"

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <span>
#include <utility>

#include <glm/matrix.hpp>

#include <kouten/collision/point_queries.h>

#include "core/src/geometry/vectors.h"

namespace kouten::app {
namespace {

/// As a share of the model's size. A trapezoid thinner than this cannot be seen.
constexpr double kThinnest = 1e-7;

/// A piece of the outline that is not level, in the plane's coordinates.
struct CutEdge {
    Vec2 low;
    Vec2 high;

    /// The edge on its right, with which it has bounded a trapezoid since a height.
    const CutEdge* neighbor = nullptr;
    double since = 0;

    double xAt(double y) const { return std::lerp(low.x, high.x, (y - low.y) / (high.y - low.y)); }
};

/// Anticlockwise from the bottom left.
using Trapezoid = std::array<Vec2, 4>;

/// Sweeps a line up the plane. A trapezoid lasts while its two edges stay neighbours, so there are
/// about as many as edges and crossings.
class TrapezoidSweep {
public:
    TrapezoidSweep(std::vector<CutEdge> edges, double thinnest)
        : edges_(std::move(edges)), thinnest_(thinnest) {}

    std::vector<Trapezoid> run() && {
        std::ranges::sort(edges_, {}, [](const CutEdge& edge) { return edge.low.y; });
        auto next = edges_.begin();
        double y = edges_.empty() ? 0 : next->low.y;
        while (next != edges_.end() || !active_.empty()) {
            retire(y);
            for (; next != edges_.end() && next->low.y <= y; ++next) {
                active_.push_back(&*next);
            }
            double top = kInfinity;
            if (next != edges_.end()) {
                top = next->low.y;
            }
            for (const CutEdge* edge : active_) {
                top = std::min(top, edge->high.y);
            }
            top = sortBetween(y, top);
            pairUp(y);
            y = top;
        }
        return std::move(trapezoids_);
    }

private:
    void retire(double y) {
        for (CutEdge* edge : active_) {
            if (edge->high.y <= y) {
                close(*edge, y);
            }
        }
        std::erase_if(active_, [&](const CutEdge* edge) { return edge->high.y <= y; });
    }

    /// Orders the edges from left to right, and returns the height up to which that holds.
    double sortBetween(double bottom, double top) {
        for (double tried = -kInfinity; tried != top;) {
            tried = top;
            const double middle = bottom / 2 + top / 2;
            std::ranges::sort(active_, {}, [&](const CutEdge* edge) { return edge->xAt(middle); });
            for (std::size_t i = 1; i < active_.size(); ++i) {
                const double below = active_[i]->xAt(bottom) - active_[i - 1]->xAt(bottom);
                const double above = active_[i]->xAt(tried) - active_[i - 1]->xAt(tried);
                const double crossing = std::lerp(bottom, tried, below / (below - above));
                if (std::min(below, above) < -thinnest_ && crossing > bottom + thinnest_ &&
                    crossing < tried - thinnest_) {
                    top = std::min(top, crossing);
                }
            }
        }
        return top;
    }

    void pairUp(double y) {
        for (std::size_t i = 0; i < active_.size(); ++i) {
            const CutEdge* right = i + 1 < active_.size() ? active_[i + 1] : nullptr;
            if (CutEdge& edge = *active_[i]; edge.neighbor != right) {
                close(edge, y);
                edge.neighbor = right;
                edge.since = y;
            }
        }
    }

    void close(const CutEdge& left, double top) {
        if (left.neighbor == nullptr) {
            return;
        }
        const CutEdge& right = *left.neighbor;
        const double bottom = left.since;
        const Trapezoid corners{{{left.xAt(bottom), bottom},
                                 {right.xAt(bottom), bottom},
                                 {right.xAt(top), top},
                                 {left.xAt(top), top}}};
        if (std::max(corners[1].x - corners[0].x, corners[2].x - corners[3].x) > thinnest_) {
            trapezoids_.push_back(corners);
        }
    }

    std::vector<CutEdge> edges_;
    double thinnest_;
    std::vector<CutEdge*> active_;
    std::vector<Trapezoid> trapezoids_;
};

/// The two ends of each triangle's cut through z = 0. Neighbours agree on theirs to the bit.
std::vector<std::array<Vec2, 2>> cutTriangles(std::span<const Triangle> triangles,
                                              const Placement& to_plane) {
    std::vector<std::array<Vec2, 2>> cuts;
    for (const Triangle& triangle : triangles) {
        Triangle corners;
        std::ranges::transform(triangle, corners.begin(),
                               [&](const Vec3& corner) { return to_plane.pointToWorld(corner); });
        std::array<Vec2, 2> ends{};
        std::size_t count = 0;
        for (std::size_t i = 0; i < 3; ++i) {
            const Vec3& a = corners[i];
            const Vec3& b = corners[(i + 1) % 3];
            if ((a.z > 0) != (b.z > 0)) {
                const Vec3& kept = a.z > 0 ? b : a;
                const Vec3& gone = a.z > 0 ? a : b;
                ends.at(count++) = Vec2(kept + (gone - kept) * (kept.z / (kept.z - gone.z)));
            }
        }
        if (count == 2 && ends[0] != ends[1]) {
            cuts.push_back(ends);
        }
    }
    return cuts;
}

}  // namespace

Mat3 axesOf(const Section& section) {
    const Vec3& normal = section.normal;
    const Vec3 u = glm::normalize(
        glm::cross(std::abs(normal.y) < 0.9 ? Vec3(0, 1, 0) : Vec3(0, 0, 1), normal));
    return {u, glm::cross(normal, u), normal};
}

void addToCap(const Placed<Collider>& model, const Section& section, SectionCap& cap) {
    const Aabb box = placed(model.model.bounds(), model.placement);
    const double thinnest = kThinnest * glm::distance(box.min, box.max);
    const Mat3 axes = axesOf(section);
    const Vec3 origin = section.footOf((box.min + box.max) / 2.0);
    const auto in_world = [&](const Vec2& point) { return origin + axes * Vec3(point, 0); };

    // The cut is made a hair above the plane, so that a face which lies in it is kept.
    const Placement to_plane =
        model.placement.moved(-origin).then({glm::transpose(axes), Vec3(0, 0, -thinnest)});
    std::vector<CutEdge> edges;
    for (const auto& [from, to] : cutTriangles(model.model.triangles(), to_plane)) {
        cap.outline.push_back({in_world(from), in_world(to)});
        if (from.y != to.y) {
            edges.push_back(from.y < to.y ? CutEdge{from, to} : CutEdge{to, from});
        }
    }
    if (model.model.isHollow()) {
        return;
    }

    const std::vector<Trapezoid> trapezoids = TrapezoidSweep(std::move(edges), thinnest).run();
    std::vector<Vec3> centers;
    centers.reserve(trapezoids.size());
    for (const auto& [a, b, c, d] : trapezoids) {
        centers.push_back(to_plane.pointToLocal({(a + b + c + d) / 4.0, 0}));
    }
    std::vector<std::uint8_t> is_solid(centers.size());
    isInside(model.model, centers, is_solid);
    for (std::size_t i = 0; i < trapezoids.size(); ++i) {
        for (const std::size_t corner : {0U, 1U, 2U, 0U, 2U, 3U}) {
            if (is_solid[i] != 0) {
                cap.corners.push_back(in_world(trapezoids[i][corner]));
            }
        }
    }
}

}  // namespace kouten::app
