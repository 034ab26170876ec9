#include <cmath>

#include <gmpxx.h>

#include "core/src/geometry/exact_number.h"
#include "core/src/geometry/predicates.h"
#include "tests/support/expectations.h"
#include "tests/support/random.h"

namespace kouten::test {
namespace {

/// Zero, small whole numbers, ordinary values, and values from the whole range of double.
double anyDouble(Random& random) {
    switch (random.integer(0, 3)) {
        case 0:
            return random.integer(-2, 2);
        case 1:
            return std::ldexp(random.uniform(-1, 1), random.integer(-1074, 1023));
        default:
            return std::ldexp(random.uniform(-1, 1), random.integer(-70, 70));
    }
}

TEST(ExactNumber, MatchesRationalsUpToDegreeSix) {
    Random random(1);
    for (int trial = 0; trial < 3000; ++trial) {
        ExactNumber value(1);
        mpq_class expected = 1;
        for (int degree = random.integer(1, 6); degree > 0; --degree) {
            const double a = anyDouble(random);
            const double b = trial % 5 == 0 ? std::nextafter(a, 0.0) : anyDouble(random);
            const double c = anyDouble(random);
            value = value * (ExactNumber(a) - ExactNumber(b)) + ExactNumber(c);
            expected = expected * (mpq_class(a) - b) + c;
        }
        ASSERT_EQ(value.sign(), sgn(expected));
        ASSERT_EQ((value - ExactNumber(value)).sign(), 0);

        const auto [high, low, exponent] = value.approximate();
        mpq_class approximation = mpq_class(high) + low;
        exponent >= 0 ? approximation <<= exponent : approximation >>= -exponent;
        ASSERT_TRUE(abs(approximation - expected) <= abs(expected) * 0x1p-103);
    }
}

int rationalVolumeSign(const Vec3& base, const Vec3& a, const Vec3& b, const Vec3& c,
                       const Vec3& base_of_c) {
    mpq_class volume = 0;
    for (int i = 0; i < 3; ++i) {
        const int j = (i + 1) % 3;
        const int k = (i + 2) % 3;
        volume += ((mpq_class(a[j]) - base[j]) * (mpq_class(b[k]) - base[k]) -
                   (mpq_class(a[k]) - base[k]) * (mpq_class(b[j]) - base[j])) *
                  (mpq_class(c[i]) - base_of_c[i]);
    }
    return sgn(volume);
}

TEST(Predicates, AreExactForPointsWithinRoundingOfAPlane) {
    Random random(2);
    for (int trial = 0; trial < 3000; ++trial) {
        const double scale = std::pow(10, random.integer(-150, 50));
        const Vec3 a = random.inCube(scale);
        const Vec3 b = random.inCube(scale);
        const Vec3 c = random.inCube(scale);
        const Vec3 d = a + (b - a) * random.uniform(-1, 1) + (c - a) * random.uniform(-1, 1);
        ASSERT_EQ(sideOfPlane({a, b, c}, d), rationalVolumeSign(a, b, c, d, a));
        ASSERT_EQ(sideOfEdge(a, d - a, b, c), rationalVolumeSign(a, b, c, d - a, Vec3(0)));

        const Vec3 e = a + (b - a) * random.uniform(-1, 1);
        ASSERT_EQ(turnSign(a, b, e), rationalVolumeSign(a, b, e, {0, 0, 1}, Vec3(0)));
    }
}

TEST(Predicates, ASliverHasAreaAndItsTrueNormal) {
    const Triangle line{{{0, 0, 0}, {1, 2, 3}, {3, 6, 9}}};
    EXPECT_FALSE(hasArea(line));
    EXPECT_EQ(unitNormal(line), Vec3(0));

    const Triangle sliver{{{0, 0, 0}, {0.3, 0.4, 0.1}, {0.6, 0.8, std::nextafter(0.2, 1.0)}}};
    EXPECT_TRUE(hasArea(sliver));
    EXPECT_TRUE(isNear(unitNormal(sliver), {0.8, -0.6, 0}, 1e-15));
}

}  // namespace
}  // namespace kouten::test
