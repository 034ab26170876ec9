#include <algorithm>
#include <cmath>

#include <kouten/collision/relate.h>
#include <kouten/models/obj.h>

#include "app/viewer/inspector/overlays.h"
#include "tests/support/expectations.h"
#include "tests/support/random.h"
#include "tests/viewer/driven_viewer.h"

namespace kouten::test {
namespace {

app::ViewerSetup setupWithRay(const Vec3& origin, const Vec3& direction) {
    return {.ray = app::RayQuery{{origin, direction}}};
}

const app::RayReport& rayOf(const DrivenViewer& driven) {
    static const app::RayReport none;
    const std::optional<app::RayReport>& report = driven.viewer.inspector().ray();
    return report ? *report : none;
}

TEST(InspectedRay, LightsTheWholeFaceAndOnlyItsBorder) {
    const DrivenViewer driven({makeRedCube()}, setupWithRay({0.1, 0.2, 4}, {0, 0, -2}));
    const app::HitFace& face = rayOf(driven).face;
    EXPECT_EQ(face.mesh->triangles.size(), 2);
    ASSERT_EQ(face.border.size(), 4);
    for (const auto& [from, to] : face.border) {
        EXPECT_EQ(glm::distance(from, to), 1);
        EXPECT_EQ(from.z, 0.5);
    }
    EXPECT_EQ(driven.viewer.frame().surfaces.back().mesh, face.mesh);
}

TEST(InspectedRay, FollowsTheSceneAndSeesNothingHidden) {
    DrivenViewer driven({makeRedCube(), makeRedCube({.offset = {0, 0, -3}})},
                        setupWithRay({0.1, 0.2, 4}, {0, 0, -1}));
    EXPECT_EQ(rayOf(driven).hits.size(), 4);

    driven.viewer.editItem(0, [](app::Item& item) { item.pose.offset.z = 1; });
    EXPECT_EQ(rayOf(driven).hits.at(0).distance, 2.5);

    driven.viewer.editItem(0, [](app::Item& item) { item.is_visible = false; });
    EXPECT_EQ(rayOf(driven).hits.at(0).object, 1);
    EXPECT_EQ(rayOf(driven).traversal.brute_force_tests, 12);

    driven.viewer.edit([](app::EditableScene& scene) { scene.remove(1); });
    EXPECT_TRUE(rayOf(driven).hits.empty());
}

TEST(Measuring, OutlastsEveryEditThatLeavesItsSurfaceAlone) {
    DrivenViewer driven({makeRedCube(), makeRedCube({.offset = {3, 0, 0}})});
    driven.click(driven.pixelOf({-0.3, 0, 0.5}));
    driven.click(driven.pixelOf({0.1, 0.3, 0.5}));
    const auto length_after = [&](const std::function<void(app::EditableScene&)>& change) {
        driven.viewer.edit(change);
        return driven.viewer.inspector().measurement().value_or(app::Measurement()).length();
    };
    EXPECT_NEAR(length_after([](auto& scene) { scene.select(0); }), 0.5, 1e-9);
    EXPECT_NEAR(length_after([](auto& scene) { scene.remove(1); }), 0.5, 1e-9);

    const app::Item grown = makeRedCube({.scale = Vec3(1.1)});
    EXPECT_EQ(length_after([&](auto& scene) { scene.replaceAll({grown}); }), 0);
}

TEST(InspectedBounds, OutlastAMoveButNotATurn) {
    DrivenViewer driven({makeRedCube()}, {.switches = {.box = true, .hull = true}});
    const app::Inspector& inspector = driven.viewer.inspector();
    const auto pose = [&](const app::Pose& new_pose) {
        driven.viewer.editItem(0, [&](app::Item& item) { item.pose = new_pose; });
    };
    pose({.offset = {4, 0, 0}});
    EXPECT_FALSE(driven.viewer.isBusy());
    EXPECT_NE(inspector.proxiesOf(0), nullptr);

    pose({.degrees = 45});
    EXPECT_EQ(inspector.proxiesOf(0), nullptr);
    driven.viewer.finishWork();
    ASSERT_NE(inspector.proxiesOf(0), nullptr);
    EXPECT_TRUE(
        isNear(inspector.proxiesOf(0)->box.max, {std::sqrt(0.5), 0.5, std::sqrt(0.5)}, 1e-12));
}

TEST(InspectedBounds, DrawOnlySoManyBoxesOfATree) {
    const app::Item ball = makeItem("ball.obj", makeSphere(Vec3(1), 96, 48));
    const DrivenViewer driven(std::vector(8, ball), {.look = {.axes = false},
                                                     .switches = {.tree = true, .tree_depth = 99}});
    EXPECT_EQ(driven.viewer.frame().lines.size(), 12 * app::kMostDrawnBoxes);
}

TEST(InspectedPairs, AreAllThatMeetAndTheNearestOfTheRest) {
    Random random(3);
    std::vector<app::Item> items(14, makeRedCube());
    for (app::Item& item : items) {
        item.pose = {.axis = {1, 2, 3},
                     .degrees = random.uniform(0, 90),
                     .offset = {random.uniform(0, 5), random.uniform(0, 5), random.uniform(0, 3)}};
    }
    std::vector<double> gaps;
    for (std::size_t a = 0; a < items.size(); ++a) {
        for (std::size_t b = 0; b < a; ++b) {
            gaps.push_back(relate(Placed(items[b].collider, items[b].pose.placement()),
                                  Placed(items[a].collider, items[a].pose.placement()))
                               .gap);
        }
    }
    std::ranges::sort(gaps);

    const app::PairSurvey survey = app::surveyPairs(items, std::nullopt);
    const auto meeting = static_cast<std::size_t>(std::ranges::count(gaps, 0.0));
    ASSERT_GT(meeting, 0);
    ASSERT_EQ(survey.pairs.size(), meeting + app::kMostGaps);
    EXPECT_EQ(survey.distant, gaps.size() - survey.pairs.size());
    for (std::size_t i = 0; i < survey.pairs.size(); ++i) {
        EXPECT_EQ(survey.pairs[i].manifold.gap, gaps[i]);
        EXPECT_EQ(survey.pairs[i].crossings.empty(), i >= meeting);
    }
}

TEST(InspectedPairs, HeedTheSelectionTheMasksAndWhatIsHidden) {
    std::vector<app::Item> items(4, makeRedCube());
    items[0].pose.scale = Vec3(3);
    items[2].filter.mask = 2;
    items[3].is_visible = false;
    const app::PairSurvey survey = app::surveyPairs(items, 0);
    ASSERT_EQ(survey.pairs.size(), 1);
    EXPECT_EQ(survey.pairs[0].manifold.relation, Relation::Contains);
    EXPECT_EQ(survey.pairs[0].manifold.gap, 1);
    EXPECT_EQ(survey.filtered, 1);
}

TEST(InspectedPairs, NeverTellOfAnItemThatWasRemovedWhileTheyWereWorkedOut) {
    DrivenViewer driven(
        {makeRedCube(), makeRedCube({.offset = {2, 0, 0}}), makeRedCube({.offset = {5, 0, 0}})});
    app::Inspector& inspector = driven.viewer.inspector();
    driven.viewer.editItem(2, [](app::Item& item) { item.is_visible = false; });
    inspector.setSwitches({.pairs = true});
    driven.viewer.edit([](app::EditableScene& scene) { scene.remove(1); });

    ASSERT_TRUE(inspector.isRelating());
    while (inspector.isRelating()) {
        inspector.collect(60);
        EXPECT_TRUE(inspector.pairs().pairs.empty());
    }
}

/// Lets the ball play out, and returns where it ends.
Vec3 playOut(app::Viewer& viewer) {
    for (int second = 0; second < 100 && viewer.isMoving(); ++second) {
        viewer.advance(1);
    }
    EXPECT_FALSE(viewer.isMoving());
    const std::optional<app::BouncePlayer>& ball = viewer.ball();
    return ball ? ball->position() - viewer.camera().upward() * ball->settings().radius : Vec3(NAN);
}

TEST(DroppedBall, ComesToRestWhereItWasAimedAtAnySizeAndPlace) {
    for (const app::Pose& pose : extremePoses()) {
        for (const app::UpAxis up : {app::UpAxis::Y, app::UpAxis::Z}) {
            DrivenViewer driven({makeRedCube(pose)}, {.look = {.up = up}});
            const Vec3 spot =
                pose.placement().pointToWorld(app::uprightFor(up) * Vec3(0.2, 0.5, 0.1));
            driven.controls.handle(PointerMoveEvent{driven.pixelOf(spot)});
            driven.press(Key::B);
            EXPECT_TRUE(driven.viewer.isMoving());
            EXPECT_TRUE(isNear(playOut(driven.viewer), spot, 1e-4 * pose.scale.x));
        }
    }
}

TEST(DroppedBall, StartsClearOfAWallThatItIsAimedAt) {
    DrivenViewer driven({makeRedCube()});
    driven.viewer.dropBall(driven.pixelOf({0, -0.3, 0.5}));
    const std::optional<app::BouncePlayer>& ball = driven.viewer.ball();
    EXPECT_GT(ball ? ball->position().z - ball->settings().radius : 0, 0.5);

    driven.viewer.edit([](app::EditableScene& scene) { scene.remove(0); });
    EXPECT_LT(playOut(driven.viewer).y, -1);
}

TEST(DroppedBall, LandsOnTheFloorThatASectionShows) {
    DrivenViewer driven({makeItem("hut.obj", parseObj(hutObj(), "hut"))},
                        {.view_angles = Vec2(0.2, 1.3), .section = app::Section{{0, 1, 0}, 1}});
    const Vec3 spot(0.5, 0, 0.3);
    driven.viewer.dropBall(driven.pixelOf(spot));
    EXPECT_TRUE(isNear(playOut(driven.viewer), spot, 1e-3));
}

TEST(DroppedBall, StartsUnderARoofAndStopsOnceItIsLost) {
    DrivenViewer driven({makeRedCube(), makeRedCube({.offset = {0, 1.2, 0}})});
    const Vec3 spot(0.3, 0.5, 0.3);
    driven.viewer.dropBall(driven.pixelOf(spot));
    EXPECT_TRUE(isNear(playOut(driven.viewer), spot, 1e-4));

    driven.viewer.dropBall({5, 5});
    EXPECT_LT(playOut(driven.viewer).y, -5);
    EXPECT_NE(driven.notice().find("fallen out of the scene"), std::string::npos);
}

}  // namespace
}  // namespace kouten::test
