// Building a hull.

#include <kouten/collision/hull.h>

#include <algorithm>
#include <numeric>
#include <utility>

#include "collision/src/bounds/boxes.h"
#include "collision/src/bounds/hull_data.h"
#include "collision/src/bounds/qhull_run.h"
#include "collision/src/bounds/spread.h"

namespace kouten {
namespace {

/// The most of a hull's diagonal that is put down to rounding. Points that lie so far off that they
/// are rounded more coarsely are taken at their word.
constexpr double kCoarsestHullRounding = 1e-7;

/// Points have no extent along an axis where it is at most this many times their rounding.
constexpr double kFlatHullRoundings = 6;

/// Qhull loses precision at sharp rims, so points that are thinner than this share of their length
/// are stretched to it. That does not change which of them are corners.
constexpr double kThinnestForQhull = 1.0 / 256;

/// How far rounding may have moved a point: once where it stands, and a few times when it was
/// turned. Faces that are flat to within this get no corners in their middle.
double roundingOfPoints(const Aabb& bounds) {
    const double diagonal = glm::distance(bounds.min, bounds.max);
    return std::min(kRoundoff * (glm::length(detail::reachOf(bounds)) + 6 * diagonal),
                    kCoarsestHullRounding * diagonal);
}

/// The hull's boundary in the first two or three axes of the spread.
detail::HullBoundary boundaryOfPoints(std::span<const Vec3> points, const detail::Spread& spread,
                                      int dimensions, double rounding) {
    const double length = spread.reach.x;
    const Vec3 units = glm::min(spread.reach / kThinnestForQhull, length);
    const bool is_stout = dimensions == 3 && units == Vec3(length);
    const Mat3 axes = is_stout ? Mat3(1) : spread.axes;
    const Vec3 middle = (points[spread.first_end] + points[spread.second_end]) / 2.0;

    std::vector<double> coordinates;
    coordinates.reserve(points.size() * dimensions);
    for (const Vec3& point : points) {
        const Vec3 local = (point - middle) * axes;
        for (int axis = 0; axis < dimensions; ++axis) {
            coordinates.push_back(local[axis] / units[axis]);
        }
    }

    detail::HullBoundary boundary = detail::runQhull(coordinates, dimensions, rounding / length);
    boundary.dent *= length;
    return boundary;
}

/// Makes vertices of the points that `corners` names, in their order, and renumbers `corners`.
void adoptCorners(detail::HullData& hull, std::span<const Vec3> points,
                  std::vector<std::uint32_t>& corners) {
    std::vector<bool> is_corner(points.size());
    for (const std::uint32_t corner : corners) {
        is_corner[corner] = true;
    }
    std::vector<std::uint32_t> numbers(points.size());
    for (std::size_t i = 0; i < points.size(); ++i) {
        if (is_corner[i]) {
            numbers[i] = static_cast<std::uint32_t>(hull.vertices.size());
            hull.vertices.push_back(points[i]);
        }
    }
    for (std::uint32_t& corner : corners) {
        corner = numbers[corner];
    }
}

/// The volume is summed in the frame of the spread, where that of a needle does not cancel.
void addSolidSurface(detail::HullData& hull, std::span<const std::uint32_t> corners,
                     const Mat3& axes) {
    const auto offset = [&](std::size_t i) {
        return (hull.vertices[corners[i]] - hull.vertices[0]) * axes;
    };
    double six_volumes = 0;
    for (std::size_t i = 0; i < corners.size(); i += 3) {
        hull.triangles.push_back({corners[i], corners[i + 1], corners[i + 2]});
        six_volumes += glm::dot(glm::cross(offset(i), offset(i + 1)), offset(i + 2));
    }
    hull.volume = std::abs(six_volumes) / 6;
}

/// Both sides of a polygon, each a fan from vertex 0.
void addFlatSurface(detail::HullData& hull, std::span<const std::uint32_t> edge_ends) {
    for (std::size_t i = 0; i < edge_ends.size(); i += 2) {
        const std::uint32_t from = edge_ends[i];
        const std::uint32_t to = edge_ends[i + 1];
        if (from != 0 && to != 0) {
            hull.triangles.push_back({0, from, to});
            hull.triangles.push_back({0, to, from});
        }
    }
}

/// Each edge of a closed boundary is run once each way, so it is listed once at each of its ends.
void linkNeighbours(detail::HullData& hull, std::span<const std::uint32_t> corners,
                    std::size_t facet_size) {
    hull.first_neighbour.assign(hull.vertices.size() + 1, 0);
    for (const std::uint32_t corner : corners) {
        ++hull.first_neighbour[corner];
    }
    std::partial_sum(hull.first_neighbour.begin(), hull.first_neighbour.end(),
                     hull.first_neighbour.begin());

    hull.neighbours.resize(corners.size());
    for (std::size_t facet = 0; facet < corners.size(); facet += facet_size) {
        for (std::size_t i = 0; i < facet_size; ++i) {
            hull.neighbours[--hull.first_neighbour[corners[facet + i]]] =
                corners[facet + (i + 1) % facet_size];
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
        linkNeighbours(hull, {}, 1);
        return;
    }
    if (spread.reach.y <= flat) {
        const auto [first, second] = std::minmax(spread.first_end, spread.second_end);
        hull.vertices = {points[first], points[second]};
        linkNeighbours(hull, std::array{0U, 1U}, 2);
        return;
    }

    const int dimensions = spread.reach.z <= flat ? 2 : 3;
    detail::HullBoundary boundary = boundaryOfPoints(points, spread, dimensions, rounding);
    adoptCorners(hull, points, boundary.corners);
    if (dimensions == 2) {
        addFlatSurface(hull, boundary.corners);
    } else {
        addSolidSurface(hull, boundary.corners, spread.axes);
    }
    linkNeighbours(hull, boundary.corners, dimensions);
    hull.dent = boundary.dent + 2 * flat;
}

}  // namespace

Hull::Hull(std::span<const Vec3> points) {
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
