#include "tests/collision/contact/brute_force.h"

#include <algorithm>
#include <cmath>
#include <limits>
#include <utility>

namespace kouten::test {
namespace {

using LongMat = glm::mat<3, 3, long double>;

constexpr long double kLongInfinity = std::numeric_limits<long double>::infinity();

Skeleton withAllFeatures(std::vector<LongVec> vertices, double radius) {
    Skeleton skeleton{.vertices = std::move(vertices), .radius = radius};
    for (std::size_t third = 0; third < skeleton.vertices.size(); ++third) {
        for (std::size_t second = 0; second < third; ++second) {
            skeleton.edges.push_back({second, third});
            for (std::size_t first = 0; first < second; ++first) {
                skeleton.faces.push_back({first, second, third});
            }
        }
    }
    if (skeleton.edges.empty()) {
        skeleton.edges.push_back({0, 0});
    }
    return skeleton;
}

Skeleton skeletonOfBox(const Obb& box, const LongVec& origin) {
    Skeleton skeleton;
    for (std::size_t corner = 0; corner < 8; ++corner) {
        const LongVec signs(corner & 1 ? 1 : -1, corner & 2 ? 1 : -1, corner & 4 ? 1 : -1);
        skeleton.vertices.push_back(LongVec(box.center) - origin +
                                    LongMat(box.axes) * (signs * LongVec(box.half_extents)));
        for (const std::size_t bit : {1, 2, 4}) {
            if (corner & bit) {
                skeleton.edges.push_back({corner ^ bit, corner});
            }
            const std::size_t next_bit = bit == 4 ? 1 : 2 * bit;
            if (((corner & bit) == 0) == ((corner & next_bit) == 0)) {
                skeleton.faces.push_back({corner, corner ^ bit, corner ^ next_bit});
            }
        }
    }
    return skeleton;
}

/// Of the polytopes alone.
long double projectedGap(const Skeleton& a, const Skeleton& b, const LongVec& direction) {
    long double end_of_a = -kLongInfinity;
    long double start_of_b = kLongInfinity;
    for (const LongVec& vertex : a.vertices) {
        end_of_a = std::max(end_of_a, glm::dot(direction, vertex));
    }
    for (const LongVec& vertex : b.vertices) {
        start_of_b = std::min(start_of_b, glm::dot(direction, vertex));
    }
    return start_of_b - end_of_a;
}

/// a x b, with each product split so that its larger part is exact.
LongVec longCross(const LongVec& a, const LongVec& b) {
    const auto upper_half = [](const LongVec& v) {
        const LongVec spread = v * (0x1p32L + 1);
        return spread - (spread - v);
    };
    const LongVec a_high = upper_half(a);
    const LongVec b_high = upper_half(b);
    return glm::cross(a_high, b_high) +
           (glm::cross(a_high, b - b_high) + glm::cross(a - a_high, b));
}

LongVec faceNormal(const Skeleton& shape, const std::array<std::size_t, 3>& face) {
    return longCross(shape.vertices[face[1]] - shape.vertices[face[0]],
                     shape.vertices[face[2]] - shape.vertices[face[0]]);
}

/// The edges, and the world's axes, which give flat and thin shapes enough directions.
std::vector<LongVec> edgeDirections(const Skeleton& shape) {
    std::vector<LongVec> directions{{1, 0, 0}, {0, 1, 0}};
    for (const auto& [from, to] : shape.edges) {
        directions.push_back(shape.vertices[to] - shape.vertices[from]);
    }
    return directions;
}

long double widestProjectedGap(const Skeleton& a, const Skeleton& b) {
    long double widest = -kLongInfinity;
    const auto try_axis = [&](const LongVec& axis) {
        if (axis != LongVec(0) && widest <= 0) {
            const LongVec unit = axis / glm::length(axis);
            widest = std::max({widest, projectedGap(a, b, unit), projectedGap(a, b, -unit)});
        }
    };
    for (const Skeleton* shape : {&a, &b}) {
        for (const auto& face : shape->faces) {
            try_axis(faceNormal(*shape, face));
        }
    }
    const std::vector<LongVec> edges_of_b = edgeDirections(b);
    for (const LongVec& edge_of_a : edgeDirections(a)) {
        for (const LongVec& edge_of_b : edges_of_b) {
            try_axis(longCross(edge_of_a, edge_of_b));
        }
    }
    return widest;
}

long double distanceToEdge(const LongVec& point, const LongVec& from, const LongVec& to) {
    const LongVec edge = to - from;
    const long double along = from == to ? 0 : glm::dot(point - from, edge) / glm::dot(edge, edge);
    return glm::length(from - point + edge * std::clamp(along, 0.0L, 1.0L));
}

/// From the vertices of A to the edges and faces of B. Each is the distance to a point of B.
long double leastFromVertices(const Skeleton& a, const Skeleton& b) {
    long double least = kLongInfinity;
    for (const auto& [from, to] : b.edges) {
        for (const LongVec& point : a.vertices) {
            least = std::min(least, distanceToEdge(point, b.vertices[from], b.vertices[to]));
        }
    }
    for (const auto& face : b.faces) {
        const LongVec normal = faceNormal(b, face);
        const LongVec& tip = b.vertices[face[0]];
        const LongVec& from = b.vertices[face[1]];
        const LongVec& to = b.vertices[face[2]];
        for (const LongVec& point : a.vertices) {
            // The foot lies on a chord from the tip to the opposite edge.
            const LongVec across = longCross(normal, point - tip);
            const long double along = glm::dot(tip - from, across) / glm::dot(to - from, across);
            if (along >= 0 && along <= 1) {
                least = std::min(least, distanceToEdge(point, tip, from + (to - from) * along));
            }
        }
    }
    return least;
}

long double leastBetweenEdges(const Skeleton& a, const Skeleton& b) {
    long double least = kLongInfinity;
    for (const auto& [a_from, a_to] : a.edges) {
        const LongVec edge_of_a = a.vertices[a_to] - a.vertices[a_from];
        for (const auto& [b_from, b_to] : b.edges) {
            const LongVec edge_of_b = b.vertices[b_to] - b.vertices[b_from];
            const LongVec across = glm::cross(edge_of_b, longCross(edge_of_a, edge_of_b));
            const long double along = glm::dot(b.vertices[b_from] - a.vertices[a_from], across) /
                                      glm::dot(edge_of_a, across);
            if (along >= 0 && along <= 1) {
                least = std::min(least, distanceToEdge(a.vertices[a_from] + edge_of_a * along,
                                                       b.vertices[b_from], b.vertices[b_to]));
            }
        }
    }
    return least;
}

}  // namespace

Skeleton skeletonOf(const Shape& shape, const Vec3& origin) {
    const auto local = [&](const Vec3& point) { return LongVec(point) - LongVec(origin); };
    if (const auto* sphere = std::get_if<Sphere>(&shape)) {
        return withAllFeatures({local(sphere->center)}, sphere->radius);
    }
    if (const auto* capsule = std::get_if<Capsule>(&shape)) {
        return withAllFeatures({local(capsule->from), local(capsule->to)}, capsule->radius);
    }
    if (const auto* corners = std::get_if<Triangle>(&shape)) {
        return withAllFeatures({local((*corners)[0]), local((*corners)[1]), local((*corners)[2])},
                               0);
    }
    if (const auto* box = std::get_if<Obb>(&shape)) {
        return skeletonOfBox(*box, LongVec(origin));
    }

    const auto& hull = std::get<Placed<Hull>>(shape);
    std::vector<LongVec> vertices;
    for (const Vec3& vertex : hull.model.vertices()) {
        vertices.push_back(LongMat(hull.placement.linear()) * LongVec(vertex) +
                           local(hull.placement.translation()));
    }
    if (vertices.size() <= 8) {
        return withAllFeatures(std::move(vertices), 0);
    }

    Skeleton skeleton{.vertices = std::move(vertices)};
    for (const auto& [first, second, third] : hull.model.triangles()) {
        skeleton.faces.push_back({first, second, third});
        for (const auto& [from, to] : {std::pair(first, second), {second, third}, {third, first}}) {
            if (from < to) {
                skeleton.edges.push_back({from, to});
            }
        }
    }
    return skeleton;
}

double clearanceAlong(const Skeleton& a, const Skeleton& b, const Vec3& direction) {
    return static_cast<double>(projectedGap(a, b, LongVec(direction)) - a.radius - b.radius);
}

double signedDistance(const Skeleton& a, const Skeleton& b) {
    long double reach = 0;
    for (const Skeleton* shape : {&a, &b}) {
        for (const LongVec& vertex : shape->vertices) {
            reach = std::max(reach, glm::length(vertex));
        }
    }

    // Flat shapes that are apart may yet overlap by a rounding on every axis.
    long double distance = widestProjectedGap(a, b);
    if (distance >= -0x1p-56L * reach) {
        distance =
            std::min({leastFromVertices(a, b), leastFromVertices(b, a), leastBetweenEdges(a, b)});
    }
    return static_cast<double>(distance - a.radius - b.radius);
}

}  // namespace kouten::test
