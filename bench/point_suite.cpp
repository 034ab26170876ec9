#include "bench/point_suite.h"

#include <algorithm>
#include <cmath>
#include <numeric>

#include <fmt/format.h>

#include "bench/ray_contests.h"

namespace kouten::bench {
namespace {

/// Embree works in float, so its distances agree only to this share of the diagonal.
constexpr double kDistanceAgreement = 1e-4;

/// One mesh in both libraries.
class PointContests {
public:
    PointContests(const Benchmark& benchmark, const Workload& mesh, std::size_t count)
        : benchmark_(benchmark),
          collider_(mesh.positions, mesh.triangles),
          diagonal_(glm::distance(collider_.bounds().min, collider_.bounds().max)),
          float_mesh_(mesh),
          embree_(float_mesh_, EmbreeScene::Mode::Robust),
          count_(benchmark.quick() ? count / 4 : count),
          closest_(count_) {}

    std::vector<Vec3> pointsInBox() const {
        test::Random random(1);
        std::vector<Vec3> points(count_);
        for (Vec3& point : points) {
            point =
                glm::mix(collider_.bounds().min, collider_.bounds().max, 0.5 + random.inCube(0.5));
        }
        return points;
    }

    /// Uniform over the surface, and then 0.002 diagonals away in any direction.
    std::vector<Vec3> pointsNearSurface() const {
        std::vector<double> areas;
        for (const auto& [a, b, c] : collider_.triangles()) {
            areas.push_back(glm::length(glm::cross(b - a, c - a)));
        }
        std::partial_sum(areas.begin(), areas.end(), areas.begin());

        test::Random random(1);
        std::vector<Vec3> points(count_);
        for (Vec3& point : points) {
            const auto chosen = std::ranges::lower_bound(areas, random.uniform(0, areas.back()));
            const auto& [a, b, c] = collider_.triangles()[chosen - areas.begin()];
            const Vec3 on_edge = glm::mix(b, c, random.uniform(0, 1));
            point = glm::mix(a, on_edge, std::sqrt(random.uniform(0, 1)));
            point += random.direction() * (0.002 * diagonal_);
        }
        return points;
    }

    void closest(const std::string& name, const std::vector<Vec3>& points) {
        const std::vector<glm::vec3> float_points(points.begin(), points.end());
        std::vector<EmbreeClosestPoint> theirs(count_);
        benchmark_.run({
            name,
            "Embree's point query",
            millions(count_),
            "Mpt/s",
            [&] { getClosestPoint(collider_, points, closest_, kOneThread); },
            [&] { embree_.findClosest(float_points, theirs); },
            [&] { checkDistances(kDistanceAgreement, [&](auto i) { return theirs[i].distance; }); },
        });
    }

    void signedDistance(const std::string& name, const std::vector<Vec3>& points) {
        std::vector<double> distances(count_);
        benchmark_.run({
            name,
            "Kouten's closest point",
            millions(count_),
            "Mpt/s",
            [&] { getSignedDistance(collider_, points, distances, kOneThread); },
            [&] { getClosestPoint(collider_, points, closest_, kOneThread); },
            [&] { checkDistances(0, [&](auto i) { return std::abs(distances[i]); }); },
        });
    }

private:
    /// No other distance may be less than ours. A float test fails on slivers, so a few may be
    /// more.
    void checkDistances(double share, const std::function<double(std::size_t)>& other) const {
        constexpr double kMaxShareFarther = 1e-3;

        std::size_t farther = 0;
        for (std::size_t point = 0; point < count_; ++point) {
            const double excess = other(point) - closest_[point].value().distance;
            farther += excess > share * diagonal_ ? 1 : 0;
            if (!(excess >= -share * diagonal_)) {
                throw Error(fmt::format("the peer is nearer to point {}, by {}", point, -excess));
            }
        }
        if (millions(farther) > kMaxShareFarther * millions(count_)) {
            throw Error(fmt::format("the distances differ for {} of {} points", farther, count_));
        }
    }

    const Benchmark& benchmark_;
    Collider collider_;
    double diagonal_;
    FloatMesh float_mesh_;
    EmbreeScene embree_;
    std::size_t count_;
    std::vector<std::optional<ClosestPoint>> closest_;
};

}  // namespace

void runPointSuite(const Benchmark& benchmark) {
    PointContests on_bunny(benchmark, bunny(), 100'000);
    on_bunny.closest("closest.bunny", on_bunny.pointsInBox());
    on_bunny.closest("near.bunny", on_bunny.pointsNearSurface());

    if (benchmark.wants("closest.big")) {
        PointContests on_big(benchmark, big(), 20'000);
        on_big.closest("closest.big", on_big.pointsInBox());
    }

    PointContests on_house(benchmark, house(), 100'000);
    on_house.closest("closest.house", on_house.pointsInBox());
    on_house.closest("near.house", on_house.pointsNearSurface());
    on_house.signedDistance("signed.house", on_house.pointsInBox());

    PointContests on_shaft(benchmark, shaft(), 20'000);
    on_shaft.closest("closest.shaft", on_shaft.pointsInBox());
}

}  // namespace kouten::bench
