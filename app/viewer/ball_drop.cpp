#include "app/viewer/ball_drop.h"

#include <kouten/collision/point_queries.h>
#include <kouten/collision/sweep.h>
#include <kouten/core/error.h>

#include "app/viewer/picking.h"

namespace kouten::app {
namespace {

// In heights of the picture, and seconds.
constexpr double kDropRadius = 0.016;
constexpr double kDropHeight = 0.25;
constexpr double kDropGravity = 1.4;

/// How many times the ball may halve to fit a narrow place.
constexpr int kMostHalvings = 8;

}  // namespace

BounceSettings ballOver(const EditableScene& scene, const OrbitCamera& camera, const Vec2& pixel,
                        double restitution) {
    const Stage& stage = scene.stage();
    const std::optional<Pick> pick = pickSurface(scene, camera.rayThrough(pixel));
    const Vec3 spot = pick ? pick->point : camera.pointUnder(pixel);
    const Vec3 outward = pick ? pick->normal : Vec3(0);
    const double height = pictureHeightAt(camera.camera(), spot);

    double radius = kDropRadius * height;
    for (int halvings = 0; halvings <= kMostHalvings; ++halvings, radius /= 2) {
        const Vec3 low = spot + outward * (1.5 * radius);
        const auto nearest = getClosestPoint(stage.scene(), low);
        if (nearest && nearest->distance <= radius) {
            continue;
        }

        // A ball that meets nothing under the pointer starts there.
        const Vec3 rise = camera.upward() * (pick ? kDropHeight * height : 0);
        const auto roof = sweepSphere(stage.scene(), {low, radius}, low + rise);
        return {.from = low + rise * (roof ? 0.9 * roof->fraction : 1),
                .radius = radius,
                .gravity = camera.upward() * (-kDropGravity * height) + 0.0,
                .restitution = restitution,
                .dt = 0.02};
    }
    throw Error("there is no room for a ball there");
}

}  // namespace kouten::app
