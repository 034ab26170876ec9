#include "bench/workloads.h"

#include <algorithm>
#include <cstdint>
#include <numbers>
#include <unordered_map>

#include <glm/gtc/quaternion.hpp>

#include <kouten/collision/bounds.h>
#include <kouten/core/placement.h>
#include <kouten/models/obj.h>

namespace kouten::bench {
namespace {

Workload loadWorkload(const char* path) {
    Mesh mesh = loadObj(path, {.read_materials = false});
    return {std::move(mesh.positions), std::move(mesh.triangles)};
}

Placement houseTilt() {
    return Placement().rotated({1, 2, 3}, 0.7);
}

class Subdivider {
public:
    Subdivider(const Workload& mesh, int cuts) : cuts_(cuts), result_{mesh.positions, {}} {
        for (const TriangleIndices& triangle : mesh.triangles) {
            cut(triangle);
        }
    }

    Workload take() { return std::move(result_); }

private:
    std::uint32_t add(const Vec3& position) {
        result_.positions.push_back(position);
        return static_cast<std::uint32_t>(result_.positions.size() - 1);
    }

    /// The corner that lies some steps along an edge. An edge's corners are made once, together.
    std::uint32_t onEdge(std::uint32_t from, std::uint32_t to, int steps) {
        if (steps == 0 || steps == cuts_) {
            return steps == 0 ? from : to;
        }
        if (from > to) {
            return onEdge(to, from, cuts_ - steps);
        }
        const auto [edge, is_new] =
            edges_.try_emplace(std::uint64_t{from} << 32 | to, result_.positions.size());
        for (int step = 1; is_new && step < cuts_; ++step) {
            add(glm::mix(result_.positions[from], result_.positions[to], 1.0 * step / cuts_));
        }
        return edge->second + steps - 1;
    }

    /// The corner that lies i steps toward the second corner and j toward the third.
    std::uint32_t cornerAt(const TriangleIndices& triangle, int i, int j) {
        const auto [a, b, c] = triangle;
        if (i == 0 || j == 0) {
            return onEdge(a, j == 0 ? b : c, i + j);
        }
        if (i + j == cuts_) {
            return onEdge(b, c, j);
        }
        const std::vector<Vec3>& at = result_.positions;
        return add(at[a] +
                   ((at[b] - at[a]) * (1.0 * i) + (at[c] - at[a]) * (1.0 * j)) / (1.0 * cuts_));
    }

    void cut(const TriangleIndices& triangle) {
        std::vector<std::uint32_t> below;
        for (int j = 0; j <= cuts_; ++j) {
            std::vector<std::uint32_t> row;
            for (int i = 0; i + j <= cuts_; ++i) {
                row.push_back(cornerAt(triangle, i, j));
            }
            for (std::size_t i = 0; j > 0 && i < row.size(); ++i) {
                result_.triangles.push_back({below[i], below[i + 1], row[i]});
                if (i + 1 < row.size()) {
                    result_.triangles.push_back({below[i + 1], row[i + 1], row[i]});
                }
            }
            below = row;
        }
    }

    int cuts_;
    Workload result_;
    std::unordered_map<std::uint64_t, std::uint32_t> edges_;
};

Workload icosahedron() {
    Workload mesh;
    for (int corner = 0; corner < 12; ++corner) {
        Vec3 position(0);
        position[corner % 3] = corner / 3 % 2 == 0 ? 1 : -1;
        position[(corner + 1) % 3] = corner / 6 == 0 ? std::numbers::phi : -std::numbers::phi;
        mesh.positions.push_back(position);
    }

    // Its faces are the triples of corners that are an edge, of length 2, from each other.
    const std::vector<Vec3>& at = mesh.positions;
    const auto are_joined = [&](auto a, auto b) { return glm::distance(at[a], at[b]) < 2.1; };
    for (std::uint32_t a = 0; a < at.size(); ++a) {
        for (std::uint32_t b = a + 1; b < at.size(); ++b) {
            for (std::uint32_t c = a + 1; c < at.size(); ++c) {
                const bool faces_out = b != c && glm::dot(glm::cross(at[a], at[b]), at[c]) > 0;
                if (faces_out && are_joined(a, b) && are_joined(b, c) && are_joined(c, a)) {
                    mesh.triangles.push_back({a, b, c});
                }
            }
        }
    }
    return mesh;
}

}  // namespace

Workload bunny() {
    return loadWorkload(KOUTEN_BUNNY);
}

Workload big() {
    return subdivided(subdivided(bunny(), 2), 2);
}

Workload house() {
    Workload mesh = loadWorkload(KOUTEN_HOUSE);
    for (Vec3& position : mesh.positions) {
        position = houseTilt().pointToWorld(position);
    }
    return mesh;
}

Workload cylinder(double radius, double half_height, std::uint32_t sides, double bore) {
    const Placement tilt = Placement().rotated({1, 0.3, 1}, 50 * std::numbers::pi / 180);
    const std::array<Vec2, 4> profile{
        {{bore, -half_height}, {radius, -half_height}, {radius, half_height}, {bore, half_height}}};

    Workload mesh;
    for (std::uint32_t side = 0; side < sides; ++side) {
        const double angle = 2 * std::numbers::pi * side / sides;
        for (const Vec2& point : profile) {
            mesh.positions.push_back(
                tilt.pointToWorld({point.x * std::sin(angle), point.y, point.x * std::cos(angle)}));
        }

        // Without a bore, the quads that reach the axis are triangles.
        const std::uint32_t here = 4 * side;
        const std::uint32_t next = 4 * ((side + 1) % sides);
        for (std::uint32_t from = 0; from < 4; ++from) {
            const std::uint32_t to = (from + 1) % 4;
            if (profile[from].x > 0) {
                mesh.triangles.push_back({here + from, next + from, next + to});
            }
            if (profile[to].x > 0) {
                mesh.triangles.push_back({here + from, next + to, here + to});
            }
        }
    }
    return mesh;
}

Workload shaft() {
    return cylinder(0.99, 12, 1024);
}

Workload sphere() {
    Workload mesh = subdivided(icosahedron(), 32);
    for (Vec3& position : mesh.positions) {
        position = glm::normalize(position);
    }
    return mesh;
}

Workload subdivided(const Workload& mesh, int cuts) {
    return Subdivider(mesh, cuts).take();
}

std::vector<Ray> chords(const Aabb& box, std::size_t count) {
    const Vec3 center = (box.min + box.max) / 2.0;
    const Vec3 half_size = box.max - center;

    test::Random random(1);
    std::vector<Ray> rays(count);
    for (Ray& ray : rays) {
        ray.origin = center + random.direction() * glm::length(half_size);
        ray.direction = glm::normalize(center + random.inCube(1) * half_size - ray.origin);
    }
    return rays;
}

PinholeCamera cameraOn(const Aabb& box) {
    const Vec3 center = (box.min + box.max) / 2.0;
    const Vec3 from =
        center - glm::normalize(Vec3(-0.4, -0.3, -1)) * glm::distance(box.min, box.max);
    return {{.from = from, .at = center}, 40 * std::numbers::pi / 180, 1024, 1024};
}

Lidar lidarIn(const Aabb& box) {
    const Vec3 center = (box.min + box.max) / 2.0;
    return {{.from = center,
             .at = center + houseTilt().directionToWorld({1, 0, 0}),
             .up = houseTilt().directionToWorld({0, 1, 0})},
            64,
            2048};
}

Mat3 uniformRotation(test::Random& random) {
    // A direction in four dimensions, as a quaternion.
    for (;;) {
        const glm::dquat turn(random.uniform(-1, 1), random.inCube(1));
        if (const double length = glm::length(turn); length > 0.1 && length <= 1) {
            return glm::mat3_cast(turn / length);
        }
    }
}

}  // namespace kouten::bench
