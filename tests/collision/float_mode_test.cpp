// The floating-point mode of the calling program must change no result.

#include <cfenv>
#include <tuple>

#include <gtest/gtest.h>

#include "tests/collision/test_meshes.h"

namespace kouten::test {
namespace {

/// Rounds upward while it lives, and on x86 flushes subnormal numbers as -ffast-math does.
class HostileFloatMode {
public:
    HostileFloatMode() {
        std::fesetround(FE_UPWARD);
#if defined(__x86_64__)
        __builtin_ia32_ldmxcsr(__builtin_ia32_stmxcsr() | 0x8040);
#endif
    }

    ~HostileFloatMode() {
        std::fesetenv(FE_DFL_ENV);
    }
};

/// It does no arithmetic of its own.
auto queryEverything(const TestMesh& mesh, const std::vector<Ray>& rays) {
    const Collider model = mesh.collider();
    const Placement aside = Placement().scaled(0.7).rotated({1, 2, 3}, 0.4).moved({2.1, 0.3, 0});
    const Scene scene({{model}, {model, aside}});

    std::vector<std::optional<Hit>> hits(rays.size());
    getModelIntersection(scene, rays, hits);
    std::vector<double> numbers{
        getVolume(model).value(), relate(model, Placed(model, aside)).gap,
        Hull(mesh.positions).volume(), boundingSphere(mesh.positions).radius,
        sweepSphere(scene, {{0.1, 9, 0.2}, 0.3}, {0, 0, 0}).value().fraction};
    for (const Ray& ray : std::span(rays).first(50)) {
        hits.push_back(getModelIntersection(scene, ray));
        hits.push_back(getShapeIntersection(Sphere{.radius = 1.3}, ray));
        numbers.push_back(getSignedDistance(scene, ray.origin));
        const Sphere other{{0.1, 0.2, 0.3}, 0.7};
        numbers.push_back(sweepSpheres(other, {0.3, 0.1, 0.2}, {{9, 1, 2}, 3.3}, ray.origin)
                              .value_or(SweepHit())
                              .fraction);
    }
    return std::pair(hits, numbers);
}

TEST(FloatMode, NoResultDependsOnItAndItIsLeftAsItWas) {
    const TestMesh mesh = globe(6, 0.2);
    Random random(1);
    std::vector<Ray> rays{{{0.1, 3, 0.2}, {0, -5e-324, 0}}};
    while (rays.size() < 10'000) {
        rays.push_back({random.inCube(2), random.direction()});
    }

    const auto expected = queryEverything(mesh, rays);
    const auto hostile = [&] {
        const HostileFloatMode mode;
        auto results = queryEverything(mesh, rays);
        const volatile double tiny = 0x1p-60;
        EXPECT_GT(1 + tiny, 1);
        return results;
    }();
    EXPECT_TRUE(expected.first[0]);
    EXPECT_TRUE(hostile.first == expected.first);
    EXPECT_EQ(hostile.second, expected.second);
}

}  // namespace
}  // namespace kouten::test
