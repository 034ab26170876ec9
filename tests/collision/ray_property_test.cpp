// Every way of casting a ray against brute force in exact arithmetic.

#include <cmath>

#include "collision/src/scene/collider_data.h"
#include "tests/collision/exact_oracle.h"
#include "tests/support/expectations.h"

namespace kouten::test {
namespace {

void expectExact(const Hit& hit, const Hit& exact, const Triangle& corners) {
    EXPECT_EQ(hit.triangle, exact.triangle);
    EXPECT_EQ(hit.front_face, exact.front_face);
    EXPECT_EQ(hit.distance, exact.distance);
    EXPECT_TRUE(isNear(hit.normal, exact.normal, 4e-15));
    for (int axis = 0; axis < 3; ++axis) {
        // A coordinate that nearly cancels is promised only to a share of the ray's length.
        const double last_bit = std::abs(exact.point[axis]) * 0x1p-52;
        const double cancelled = exact.distance * 0x1p-70;
        EXPECT_NEAR(hit.point[axis], exact.point[axis],
                    cancelled + (cancelled > last_bit * 0x1p-12 ? last_bit : 0));
    }

    // The weights are as good as the triangle's shape and the ray's length allow.
    const double longest =
        glm::distance(corners[0], corners[1]) + glm::distance(corners[0], corners[2]);
    const double height =
        glm::length(glm::cross(corners[1] - corners[0], corners[2] - corners[0])) / longest;
    const double tolerance = (1e-15 * longest + 1e-22 * exact.distance) / height;
    EXPECT_NEAR(hit.u, exact.u, tolerance);
    EXPECT_NEAR(hit.v, exact.v, tolerance);
}

/// The single forms must match `exact`, and every other form must match them bit for bit.
void expectEveryPathGives(const std::vector<std::vector<Hit>>& exact, const TestMesh& mesh,
                          const Collider& collider, const std::vector<Ray>& rays,
                          const QueryOptions& options) {
    std::vector<std::optional<Hit>> nearest(rays.size());
    std::vector<std::uint8_t> any(rays.size());
    std::vector<std::vector<Hit>> all(rays.size());
    getModelIntersection(collider, rays, nearest, options);
    hasIntersection(collider, rays, any, options);
    getAllIntersections(collider, rays, all, options);

    for (std::size_t i = 0; i < rays.size() && !::testing::Test::HasFailure(); ++i) {
        SCOPED_TRACE(fmt::format("ray {}", i));
        ASSERT_EQ(all[i].size(), exact[i].size());
        for (std::size_t k = 0; k < all[i].size(); ++k) {
            expectExact(all[i][k], exact[i][k], mesh.corners(exact[i][k].triangle));
        }

        const std::optional<Hit> first = all[i].empty() ? std::nullopt : std::optional(all[i][0]);
        EXPECT_EQ(nearest[i], first);
        EXPECT_EQ(any[i] != 0, first.has_value());
        EXPECT_EQ(getModelIntersection(collider, rays[i], options), first);
        EXPECT_EQ(hasIntersection(collider, rays[i], options), first.has_value());
        EXPECT_EQ(getAllIntersections(collider, rays[i], options), all[i]);
    }
}

/// Returns how many rays hit, so that a test can tell that it has tried something.
int expectAgreesWithBruteForce(const TestMesh& mesh, const std::vector<Ray>& rays,
                               bool cull_back_faces = false) {
    std::vector<std::vector<Hit>> exact;
    int hitting = 0;
    for (const Ray& ray : rays) {
        exact.push_back(exactHits(mesh, ray, cull_back_faces));
        hitting += exact.back().empty() ? 0 : 1;
    }

    for (const TreeQuality quality : {TreeQuality::Standard, TreeQuality::High}) {
        SCOPED_TRACE(quality == TreeQuality::High ? "high tree" : "standard tree");
        const Collider collider = mesh.collider({.quality = quality});
        onEveryInstructionSet([&] {
            expectEveryPathGives(exact, mesh, collider, rays, {.cull_back_faces = cull_back_faces});
        });
    }
    return hitting;
}

/// A corner, a point of an edge or an inner point of some triangle, as nearly as rounding allows.
Vec3 seamOrInnerPoint(const TestMesh& mesh, Random& random) {
    const auto [a, b, c] =
        mesh.corners(random.integer(0, static_cast<int>(mesh.triangles.size()) - 1));
    switch (random.integer(0, 3)) {
        case 0:
            return a;
        case 1:
            return (b + c) / 2.0;
        case 2:
            return a + (b - a) * random.uniform(0, 1) +
                   (c - a) * std::pow(10, random.uniform(-8, -3));
        default:
            return a + (b - a) * random.uniform(0, 0.5) + (c - a) * random.uniform(0, 0.5);
    }
}

/// Rays at seams: from nearby, from afar, from the surface itself, and along an axis.
std::vector<Ray> awkwardRays(const TestMesh& mesh, double size, Random& random, int count) {
    std::vector<Ray> rays;
    while (std::ssize(rays) < count) {
        const Vec3 target = seamOrInnerPoint(mesh, random);
        Vec3 origin = target;
        switch (rays.size() % 4) {
            case 0:
                origin += random.inCube(2 * size);
                break;
            case 1:
                origin += random.direction() * size * std::pow(10, random.uniform(0, 9));
                break;
            case 2:
                origin = seamOrInnerPoint(mesh, random);
                break;
            default:
                origin[random.integer(0, 2)] += random.uniform(-3, 3) * size;
        }
        if (origin != target) {
            rays.push_back({origin, target - origin});
        }
    }
    return rays;
}

/// Runs of 64 rays that share an origin and a narrow cone, and so take the packet path.
std::vector<Ray> packetsAtSeams(const TestMesh& mesh, double size, Random& random, int packets) {
    std::vector<Ray> rays;
    for (int packet = 0; packet < packets; ++packet) {
        const Vec3 target = seamOrInnerPoint(mesh, random);
        const Vec3 origin =
            target + random.direction() * size * std::pow(10, random.uniform(-1, 3));
        const double spread = std::min(0.03 * glm::distance(origin, target), 0.3 * size);
        for (int ray = 0; ray < 64; ++ray) {
            const Vec3 seam = seamOrInnerPoint(mesh, random);
            const Vec3 aside = random.inCube(spread * std::pow(10, -random.integer(0, 2) * 3));
            rays.push_back(
                {origin, (glm::distance(seam, target) < spread ? seam : target + aside) - origin});
        }
    }
    return rays;
}

struct Frame {
    double scale;
    double offset;

    Placement placement() const {
        return Placement().rotated({1, 2, 3}, 0.7).scaled(scale).moved(Vec3(1, -0.7, 0.3) * offset);
    }
};

class RaysInFrame : public ::testing::TestWithParam<Frame> {};

INSTANTIATE_TEST_SUITE_P(ScalesAndOffsets, RaysInFrame,
                         ::testing::Values(Frame{1, 0}, Frame{1e-7, 0}, Frame{1e7, 0},
                                           Frame{1, 1e7}, Frame{1e-7, 1}, Frame{1e-4, 1e7},
                                           Frame{1e7, 1e7}),
                         [](const auto& frame) { return std::to_string(frame.index); });

TEST_P(RaysInFrame, AgreeWithBruteForceOnAClosedSurface) {
    Random random(1);
    const TestMesh mesh = globe(7, 0.3).placed(GetParam().placement());
    EXPECT_GT(expectAgreesWithBruteForce(mesh, awkwardRays(mesh, GetParam().scale, random, 300)),
              250);
    EXPECT_GT(expectAgreesWithBruteForce(mesh, packetsAtSeams(mesh, GetParam().scale, random, 6)),
              250);
}

TEST_P(RaysInFrame, AgreeWithBruteForceOnSlivers) {
    Random random(2);
    const TestMesh mesh = soup(random, 400).placed(GetParam().placement());
    EXPECT_GT(expectAgreesWithBruteForce(mesh, awkwardRays(mesh, GetParam().scale, random, 300)),
              150);
    EXPECT_GT(expectAgreesWithBruteForce(mesh, packetsAtSeams(mesh, GetParam().scale, random, 6)),
              100);
}

TEST_P(RaysInFrame, NeverLeakThroughASeam) {
    const Placement placement = GetParam().placement();
    const TestMesh mesh = globe(16, 0.1).placed(placement);
    const Collider collider = mesh.collider();
    const Vec3 origin = placement.pointToWorld({0.1, -0.2, 0.15});

    std::vector<Ray> rays;
    for (std::size_t triangle = 0; triangle < mesh.triangles.size(); ++triangle) {
        const auto [a, b, c] = mesh.corners(triangle);
        for (const Vec3& target : {a, (a + b) / 2.0, (b + c) / 2.0, (c + a) / 2.0}) {
            rays.push_back({origin, target - origin});
        }
    }

    onEveryInstructionSet([&] {
        std::vector<std::optional<Hit>> nearest(rays.size());
        std::vector<std::vector<Hit>> all(rays.size());
        getModelIntersection(collider, rays, nearest);
        getAllIntersections(collider, rays, all);
        for (std::size_t i = 0; i < rays.size(); ++i) {
            ASSERT_TRUE(nearest[i] && !nearest[i]->front_face) << "ray " << i;
            ASSERT_EQ(all[i].size(), 1U) << "ray " << i;
        }
    });
}

TEST(RayProperties, LatticeRaysMeetEdgesCornersAndPlanesExactly) {
    Random random(3);
    TestMesh mesh = cube(4);
    mesh.add(cube(2).placed(Placement().moved({1, 0.5, 0})));
    const auto lattice = [&](int reach) {
        return Vec3(random.integer(-reach, reach), random.integer(-reach, reach),
                    random.integer(-reach, reach));
    };

    std::vector<Ray> rays;
    while (rays.size() < 1000) {
        const Ray ray{lattice(4) / 2.0, lattice(2)};
        if (ray.direction != Vec3(0)) {
            rays.push_back(ray);
        }
    }
    for (int packet = 0; packet < 4; ++packet) {
        const Vec3 corner = lattice(2) / 2.0;
        for (int ray = 0; ray < 64; ++ray) {
            rays.insert(rays.begin(), {{corner.x, corner.y, 33}, {ray / 8 - 4, ray % 8 - 4, -128}});
        }
    }
    EXPECT_GT(expectAgreesWithBruteForce(mesh, rays), 400);
    EXPECT_GT(expectAgreesWithBruteForce(mesh, rays, true), 300);
}

TEST(RayProperties, RangesAndCullingAgreeWithBruteForce) {
    Random random(4);
    TestMesh mesh = soup(random, 200);
    mesh.add(globe(4, 0.2));
    std::vector<Ray> rays = packetsAtSeams(mesh, 1, random, 8);
    for (const Ray& ray : awkwardRays(mesh, 1, random, 400)) {
        rays.push_back(ray);
    }

    // Ranges end on a hit's own distance, or one double to either side of it.
    for (Ray& ray : rays) {
        const std::vector<Hit> hits = exactHits(mesh, ray);
        if (!hits.empty()) {
            const double distance =
                hits[random.integer(0, static_cast<int>(hits.size()) - 1)].distance;
            const double end = std::nextafter(distance, distance * random.integer(0, 2));
            (random.integer(0, 1) == 0 ? ray.min_distance : ray.max_distance) = end;
        }
    }
    EXPECT_GT(expectAgreesWithBruteForce(mesh, rays), 500);
    EXPECT_GT(expectAgreesWithBruteForce(mesh, rays, true), 300);
}

TEST(RayProperties, LayersCloserThanRoundingKeepTheirOrder) {
    Random random(5);
    TestMesh mesh;
    for (const double scale : {1.0, 1 + 1e-15, 1 - 1e-12, 1 + 1e-7, 1.0}) {
        mesh.add(cube(2).placed(Placement().scaled(scale).rotated({3, 1, 2}, 1)));
    }
    EXPECT_GT(expectAgreesWithBruteForce(mesh, awkwardRays(mesh, 1, random, 150)), 100);
    EXPECT_GT(expectAgreesWithBruteForce(mesh, packetsAtSeams(mesh, 1, random, 2)), 60);
}

TEST(RayProperties, PartsOfVeryDifferentSizesShareAModel) {
    Random random(6);
    const TestMesh speck = globe(3).placed(Placement().scaled(1e-9).moved({1e3, 0, 0}));
    TestMesh mesh = globe(4);
    mesh.add(speck);
    mesh.add(Triangle{{{-1e12, -5, 1e12}, {1e12, -5, 1e12}, {0, -7, -1e12}}});
    EXPECT_GT(expectAgreesWithBruteForce(mesh, awkwardRays(speck, 1e-9, random, 100)), 50);
    EXPECT_GT(expectAgreesWithBruteForce(mesh, awkwardRays(mesh, 1, random, 200)), 100);
}

TEST(RayProperties, ExtremeSizesNeitherOverflowNorVanish) {
    Random random(7);
    for (const double scale : {1e-150, 1e-40, 1e40}) {
        const TestMesh mesh = globe(2)
                                  .placed(Placement().scaled(std::cbrt(scale)))
                                  .placed(Placement().scaled(std::cbrt(scale)))
                                  .placed(Placement().scaled(std::cbrt(scale)));
        std::vector<Ray> rays = awkwardRays(mesh, scale, random, 60);
        for (std::size_t i = 0; i < rays.size(); ++i) {
            rays[i].direction = rays[i].direction / scale * std::array{1e-280, 1.0, 1e280}[i % 3];
        }
        rays.push_back({{1e49, 0.1 * scale, 0.2 * scale}, {-1, 0, 0}});
        rays.push_back({{1e49, 1e49, 0}, {-1, -1, 0}});
        EXPECT_GT(expectAgreesWithBruteForce(mesh, rays), 40);
    }
}

TEST(RayProperties, ResultsDependOnNeitherThreadsNorInstructionSet) {
    Random random(8);
    TestMesh mesh = globe(80, 0.3);
    mesh.add(soup(random, 100));
    const std::vector<Ray> rays = awkwardRays(mesh, 1, random, 10000);
    std::vector<std::optional<Hit>> expected(rays.size());
    getModelIntersection(mesh.collider({.threads = 1}), rays, expected, {.threads = 1});

    for (const int threads : {0, 2, 7}) {
        const Collider collider = mesh.collider({.threads = threads});
        onEveryInstructionSet([&] {
            std::vector<std::optional<Hit>> hits(rays.size());
            getModelIntersection(collider, rays, hits, {.threads = threads});
            EXPECT_TRUE(hits == expected) << threads << " threads";
        });
    }
}

TEST(RayProperty, OrientedBoxesLoseNoHitOnTiltedSlivers) {
    Random random(11);
    for (const double offset : {0.0, 3e6}) {
        const TestMesh mesh =
            tiltedCylinders(random, 2, 160).placed(Placement().moved(Vec3(offset)));
        EXPECT_FALSE(detail::Access::dataOf(mesh.collider()).bvh.oriented.empty());
        EXPECT_GT(expectAgreesWithBruteForce(mesh, awkwardRays(mesh, 1, random, 120)), 60);
    }
}

}  // namespace
}  // namespace kouten::test
