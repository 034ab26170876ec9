// Building a hull.

#include <kouten/collision/hull.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <limits>
#include <numeric>
#include <utility>

#include "collision/src/fitting/hull_surface.h"
#include "collision/src/shapes/boxes.h"
#include "collision/src/shapes/hull_data.h"
#include "collision/src/shapes/spread.h"
#include "core/src/threads/float_mode.h"

namespace kouten {
namespace {

using HullEdge = std::array<std::uint32_t, 2>;

/// The most of a hull's diagonal that is put down to rounding. Points that lie so far off that they
/// are rounded more coarsely are taken at their word.
constexpr double kCoarsestHullRounding = 1e-7;

/// Points have no extent along an axis where it is at most this many times their rounding.
constexpr double kFlatHullRoundings = 6;

/// A point within this many roundings of the surface lies in it: one for the point, one for the
/// surface's corners, and one for measuring.
constexpr double kHullToleranceRoundings = 3;

/// How far rounding may have moved a point: once where it stands, and a few times when it was
/// rotated. Faces that are flat to within this get no corners in their middle.
double roundingOfPoints(const Aabb& bounds) {
    const auto length = [](const Vec3& v) { return std::hypot(v.x, v.y, v.z); };  // No underflow.
    const double diagonal = length(bounds.max - bounds.min);
    const double rounding = std::min(kRoundoff * (length(detail::reachOf(bounds)) + 6 * diagonal),
                                     kCoarsestHullRounding * diagonal);
    return std::max(rounding, std::numeric_limits<double>::denorm_min());
}

/// The edges round flat points, all one way. They are those that face the apex of a pyramid over
/// the points.
std::vector<HullEdge> outlineOfFlatPoints(std::span<const Vec3> points,
                                          const detail::Spread& spread, double tolerance) {
    std::vector<Vec3> pyramid;
    pyramid.reserve(points.size() + 1);
    for (const Vec3& point : points) {
        pyramid.push_back((point - points[spread.first_end]) * spread.axes * Vec3(1, 1, 0));
    }
    const std::size_t apex = pyramid.size();
    pyramid.emplace_back(0, 0, spread.reach.x);

    std::vector<HullEdge> outline;
    for (const TriangleIndices& triangle : detail::hullSurface(pyramid, tolerance)) {
        for (int i = 0; i < 3; ++i) {
            if (triangle[i] == apex) {
                outline.push_back({triangle[(i + 1) % 3], triangle[(i + 2) % 3]});
            }
        }
    }
    return outline;
}

/// Makes vertices of the points that the facets name, in their order, and renumbers the facets.
template <typename Facet>
void adoptCorners(detail::HullData& hull, std::span<const Vec3> points,
                  std::vector<Facet>& facets) {
    std::vector<bool> is_corner(points.size());
    for (const Facet& facet : facets) {
        for (const std::uint32_t corner : facet) {
            is_corner[corner] = true;
        }
    }

    std::vector<std::uint32_t> numbers(points.size());
    hull.vertices.reserve(std::count(is_corner.begin(), is_corner.end(), true));
    for (std::size_t i = 0; i < points.size(); ++i) {
        if (is_corner[i]) {
            numbers[i] = static_cast<std::uint32_t>(hull.vertices.size());
            hull.vertices.push_back(points[i]);
        }
    }

    for (Facet& facet : facets) {
        for (std::uint32_t& corner : facet) {
            corner = numbers[corner];
        }
    }
}

/// The volume is summed in the frame of the spread, where that of a needle does not cancel.
double volumeOfSolid(const detail::HullData& hull, const Mat3& axes) {
    const auto offset = [&](std::uint32_t vertex) {
        return (hull.vertices[vertex] - hull.vertices[0]) * axes;
    };
    double six_volumes = 0;
    for (const auto& [a, b, c] : hull.triangles) {
        six_volumes += glm::dot(glm::cross(offset(a), offset(b)), offset(c));
    }
    return std::abs(six_volumes) / 6;
}

/// Both sides of a polygon, each a fan from vertex 0.
void addFlatSurface(detail::HullData& hull, std::span<const HullEdge> outline) {
    for (const auto& [from, to] : outline) {
        if (from != 0 && to != 0) {
            hull.triangles.push_back({0, from, to});
            hull.triangles.push_back({0, to, from});
        }
    }
}

/// Each edge of a closed boundary is run once each way, so it is listed once at each of its ends.
template <typename Facet>
void linkNeighbours(detail::HullData& hull, const std::vector<Facet>& facets) {
    hull.first_neighbour.assign(hull.vertices.size() + 1, 0);
    for (const Facet& facet : facets) {
        for (const std::uint32_t corner : facet) {
            ++hull.first_neighbour[corner];
        }
    }
    std::partial_sum(hull.first_neighbour.begin(), hull.first_neighbour.end(),
                     hull.first_neighbour.begin());

    hull.neighbours.resize(hull.first_neighbour.back());
    for (const Facet& facet : facets) {
        for (std::size_t i = 0; i < facet.size(); ++i) {
            hull.neighbours[--hull.first_neighbour[facet[i]]] = facet[(i + 1) % facet.size()];
        }
    }
}

void buildHull(detail::HullData& hull, std::span<const Vec3> points) {
    hull.bounds = boundingBox(points);
    const double rounding = roundingOfPoints(hull.bounds);
    const double flat = kFlatHullRoundings * rounding;
    const detail::Spread spread = detail::spreadOf(points);

    if (spread.reach.x == 0) {
        hull.vertices = {points[0]};
        linkNeighbours(hull, std::vector<HullEdge>{});
        return;
    }
    if (spread.reach.y <= flat) {
        const auto [first, second] = std::minmax(spread.first_end, spread.second_end);
        hull.vertices = {points[first], points[second]};
        linkNeighbours(hull, std::vector{HullEdge{0, 1}});
        return;
    }

    const double tolerance = kHullToleranceRoundings * rounding;
    hull.dent = 2 * tolerance + 2 * flat;
    if (spread.reach.z <= flat) {
        std::vector<HullEdge> outline = outlineOfFlatPoints(points, spread, tolerance);
        adoptCorners(hull, points, outline);
        addFlatSurface(hull, outline);
        linkNeighbours(hull, outline);
        return;
    }

    hull.triangles = detail::hullSurface(points, tolerance);
    adoptCorners(hull, points, hull.triangles);
    hull.volume = volumeOfSolid(hull, spread.axes);
    linkNeighbours(hull, hull.triangles);
}

}  // namespace

Hull::Hull(std::span<const Vec3> points) {
    const DefaultFloatMode float_mode;
    auto data = std::make_shared<detail::HullData>();
    buildHull(*data, points);
    data_ = std::move(data);
}

std::span<const Vec3> Hull::vertices() const {
    return data_->vertices;
}

std::span<const TriangleIndices> Hull::triangles() const {
    return data_->triangles;
}

double Hull::volume() const {
    return data_->volume;
}

}  // namespace kouten
