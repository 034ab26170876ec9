#include <algorithm>
#include <cstdlib>
#include <functional>

#include <gtest/gtest.h>

#include <kouten/collision/relate.h>

#include "collision/src/shapes/convex/convex_pair.h"
#include "collision/src/shapes/convex/nearest.h"
#include "collision/src/shapes/convex/separation.h"
#include "collision/src/shapes/tolerance.h"
#include "core/src/geometry/vectors.h"
#include "tests/collision/contact/brute_force.h"
#include "tests/collision/contact/random_shapes.h"
#include "tests/support/expectations.h"

namespace kouten::test {
namespace {

/// Of a hull's vertices by the linear part of its placement.
double roundingOfPlacing(const Shape& shape) {
    const auto* hull = std::get_if<Placed<Hull>>(&shape);
    if (hull == nullptr) {
        return 0;
    }
    return detail::roundingOfShape(Placed<Hull>(hull->model, {hull->placement.linear(), Vec3(0)}));
}

/// A pair, with what relateConvex makes of it.
struct Trial {
    explicit Trial(const ShapePair& pair) : a(pair.a), b(pair.b) {
        const Aabb box_a = boundingBox(a);
        const Aabb box_b = boundingBox(b);
        origin = box_a.min;
        size = glm::distance(glm::min(box_a.min, box_b.min), glm::max(box_a.max, box_b.max));
        precision = 1e-13 * size + roundingOfPlacing(a) + roundingOfPlacing(b);
        world_precision = precision + 16 * kRoundoff * largestMagnitude(origin);
        tolerance = world_precision + 1e-9 * std::min(glm::distance(box_a.min, box_a.max),
                                                      glm::distance(box_b.min, box_b.max));
        manifold = detail::relateConvex(a, b, tolerance);
    }

    /// The gap, or minus the depth. Touching hides a gap within the tolerance.
    double distance() const { return manifold.gap - manifold.depth.value_or(kInfinity); }

    double hiddenGap() const { return distance() == 0 ? tolerance : 0; }

    double distanceToSurface(const Shape& shape, const Vec3& point) const {
        return std::abs(
            signedDistance(skeletonOf(Sphere{point, 0}, origin), skeletonOf(shape, origin)));
    }

    Shape a;
    Shape b;
    Vec3 origin;
    double size;

    /// Of a length, and of a point in world space.
    double precision;
    double world_precision;

    double tolerance;
    Manifold manifold;
};

/// Tries every pair of kinds in every family. KOUTEN_CONVEX_ROUNDS sets the rounds of a long run.
void forEachTrial(std::uint64_t seed, int rounds, const std::function<void(const Trial&)>& check) {
    if (const char* wanted = std::getenv("KOUTEN_CONVEX_ROUNDS")) {
        rounds = std::stoi(wanted);
    }
    Random random(seed);
    for (int round = 0; round < rounds * kFamilies; ++round) {
        for (std::size_t kinds = 0; kinds < kConvexKinds * kConvexKinds; ++kinds) {
            const auto family = static_cast<Family>(round % kFamilies);
            const Trial trial(
                randomPair(random, family, kinds / kConvexKinds, kinds % kConvexKinds));
            check(trial);
            ASSERT_FALSE(::testing::Test::HasFailure())
                << "in round " << round / kFamilies << " of family " << round % kFamilies << "\n"
                << describe(trial.a) << "\n"
                << describe(trial.b);
        }
    }
}

TEST(ConvexProperties, AgreesWithBruteForce) {
    forEachTrial(1, 30, [](const Trial& trial) {
        const double expected =
            signedDistance(skeletonOf(trial.a, trial.origin), skeletonOf(trial.b, trial.origin));
        if (std::abs(expected) < trial.tolerance - trial.precision) {
            EXPECT_EQ(trial.manifold.relation, Relation::Touching);
            EXPECT_NEAR(trial.distance(), std::min(expected, 0.0), trial.precision);
        } else if (std::abs(expected) > trial.tolerance + trial.precision) {
            EXPECT_EQ(trial.manifold.relation,
                      expected > 0 ? Relation::Separate : Relation::Intersecting);
            EXPECT_NEAR(trial.distance(), expected, trial.precision);
        }
    });
}

TEST(ConvexProperties, ConvergesToANormalThatBearsOutTheDistance) {
    forEachTrial(2, 60, [](const Trial& trial) {
        const Manifold& manifold = trial.manifold;
        EXPECT_TRUE(manifold.converged);
        EXPECT_NEAR(glm::length(manifold.normal), 1, 1e-14);
        const double clearance = clearanceAlong(skeletonOf(trial.a, trial.origin),
                                                skeletonOf(trial.b, trial.origin), manifold.normal);
        EXPECT_GE(clearance, trial.distance() - trial.precision);
        EXPECT_LE(clearance, trial.distance() + trial.precision + trial.hiddenGap());
        EXPECT_TRUE(isNear(manifold.point_b, manifold.point_a + manifold.normal * clearance,
                           trial.tolerance + trial.world_precision));
    });
}

void checkContact(const Trial& trial, const Contact& contact) {
    EXPECT_EQ(contact.normal, trial.manifold.normal);
    EXPECT_GE(contact.depth, 0);
    EXPECT_LE(contact.depth, trial.manifold.depth);
    EXPECT_TRUE(isNear(contact.point_a, contact.point_b + contact.normal * contact.depth,
                       2 * trial.tolerance));

    // A hull's triangles make one face if they are flat to within the tolerance.
    const auto allowance = [&](const Shape& shape) {
        return std::holds_alternative<Placed<Hull>>(shape) ? 2 * trial.tolerance
                                                           : trial.world_precision;
    };
    EXPECT_LE(trial.distanceToSurface(trial.a, contact.point_a), allowance(trial.a));
    EXPECT_LE(trial.distanceToSurface(trial.b, contact.point_b), allowance(trial.b));
}

TEST(ConvexProperties, PointsLieOnTheirShapes) {
    forEachTrial(3, 30, [](const Trial& trial) {
        const Manifold& manifold = trial.manifold;
        if (manifold.relation == Relation::Separate) {
            EXPECT_TRUE(manifold.contacts.empty());
            EXPECT_LE(trial.distanceToSurface(trial.a, manifold.point_a), trial.world_precision);
            EXPECT_LE(trial.distanceToSurface(trial.b, manifold.point_b), trial.world_precision);
            EXPECT_TRUE(isNear(manifold.point_b, manifold.point_a + manifold.normal * manifold.gap,
                               trial.world_precision));
            return;
        }
        ASSERT_FALSE(manifold.contacts.empty());
        EXPECT_LE(manifold.contacts.size(), 4U);
        EXPECT_EQ(manifold.contacts[0].depth, manifold.depth);
        EXPECT_EQ(manifold.contacts[0].point_a, manifold.point_a);
        EXPECT_EQ(manifold.contacts[0].point_b, manifold.point_b);
        for (const Contact& contact : manifold.contacts) {
            checkContact(trial, contact);
        }
    });
}

TEST(ConvexProperties, CollidesAgreesWithTheRelation) {
    forEachTrial(9, 40, [](const Trial& trial) {
        EXPECT_EQ(detail::convexShapesCollide(trial.a, trial.b, trial.tolerance),
                  trial.manifold.relation != Relation::Separate);
    });
}

TEST(ConvexProperties, SwappingMirrorsBitForBit) {
    forEachTrial(4, 40, [](const Trial& trial) {
        const Manifold reversed = detail::relateConvex(trial.b, trial.a, trial.tolerance);
        if (reversed != swapped(trial.manifold)) {
            EXPECT_EQ(reversed, trial.manifold) << "Only equal shapes cannot be told apart.";
            EXPECT_EQ(boundingBox(trial.a).min, boundingBox(trial.b).min);
            EXPECT_EQ(boundingBox(trial.a).max, boundingBox(trial.b).max);
        }
    });
}

TEST(ConvexProperties, MovingBothChangesNothing) {
    Random random(50);
    forEachTrial(5, 30, [&](const Trial& trial) {
        const Placement rotation = randomTurn(random);
        const Placement motion = rotation.moved(random.inCube(10 * trial.size));
        const Trial moved({placed(trial.a, motion), placed(trial.b, motion)});
        const double rounding = trial.world_precision + moved.world_precision;
        EXPECT_NEAR(moved.distance(), trial.distance(),
                    rounding + trial.hiddenGap() + moved.hiddenGap());

        // Where directions tie, another may be picked. Across a gap none do.
        if (trial.manifold.gap > 1e6 * rounding) {
            EXPECT_TRUE(isNear(moved.manifold.normal,
                               rotation.directionToWorld(trial.manifold.normal), 1e-2));
        }
    });
}

TEST(ConvexProperties, ATouchSurvivesARotationWithinTheLibrarysTolerance) {
    Random random(90);
    int touches = 0;
    forEachTrial(9, 30, [&](const Trial& trial) {
        if (detail::relateConvex(trial.a, trial.b, 0).relation != Relation::Touching) {
            return;
        }
        ++touches;
        const Placement rotation = randomTurn(random);
        const Shape a = placed(trial.a, rotation);
        const Shape b = placed(trial.b, rotation);
        EXPECT_EQ(detail::relateConvex(a, b, detail::touchTolerance(a, b)).relation,
                  Relation::Touching);
    });
    EXPECT_GT(touches, 100);
}

TEST(ConvexProperties, MovingByTheDepthSeparatesAndNoShorterMoveDoes) {
    Random random(60);
    forEachTrial(6, 30, [&](const Trial& trial) {
        const auto relation_after = [&](const Vec3& move) {
            return detail::relateConvex(trial.a, movedBy(trial.b, move), trial.tolerance).relation;
        };
        if (trial.manifold.relation == Relation::Separate) {
            EXPECT_EQ(relation_after(trial.manifold.normal * -trial.manifold.gap),
                      Relation::Touching);
            return;
        }
        const double depth = -trial.distance();
        const double step = 4 * trial.tolerance;
        EXPECT_EQ(relation_after(trial.manifold.normal * depth), Relation::Touching);
        if (step > 0) {
            EXPECT_EQ(relation_after(trial.manifold.normal * (depth + step)), Relation::Separate);
        }
        if (depth > step) {
            EXPECT_EQ(relation_after(trial.manifold.normal * (depth - step)),
                      Relation::Intersecting);
            EXPECT_EQ(relation_after(random.direction() * (depth - step)), Relation::Intersecting);
        }
    });
}

TEST(ConvexProperties, ClosedFormsAndAxesAgreeWithGjkAndEpa) {
    forEachTrial(7, 60, [](const Trial& trial) {
        namespace convex = detail::convex;
        const convex::Core a = convex::coreOf(trial.a, trial.origin);
        const convex::Core b = convex::coreOf(trial.b, trial.origin);
        const convex::Separation general = convex::gjkEpaSeparation(a, b);
        const convex::Separation special =
            a.kind <= b.kind ? convex::separationOf(a, b) : convex::separationOf(b, a);
        EXPECT_TRUE(general.converged);
        EXPECT_NEAR(general.distance, special.distance, trial.precision);
    });
}

TEST(ConvexProperties, NearestPointAgreesWithBruteForce) {
    forEachTrial(8, 15, [](const Trial& trial) {
        const Aabb box = boundingBox(trial.b);
        const Vec3 query = (box.min + box.max) / 2.0;
        const detail::NearestOnConvex nearest = detail::nearestOnConvex(trial.a, query);
        EXPECT_NEAR(nearest.distance,
                    signedDistance(skeletonOf(trial.a, trial.origin),
                                   skeletonOf(Sphere{query, 0}, trial.origin)),
                    trial.precision);
        EXPECT_LE(trial.distanceToSurface(trial.a, nearest.point), trial.world_precision);
        EXPECT_TRUE(isNear(nearest.point + nearest.normal * nearest.distance, query,
                           trial.world_precision));
    });
}

}  // namespace
}  // namespace kouten::test
