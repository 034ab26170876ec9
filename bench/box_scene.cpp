#include "bench/box_scene.h"

#include <cmath>
#include <random>

namespace kouten::bench {
namespace {

constexpr double kVolumePerBox = 4;

class BoxSource {
public:
    Vec3 between(const Vec3& low, const Vec3& high) {
        return low + (high - low) * Vec3{fraction(), fraction(), fraction()};
    }

    BoxScene::Mover boxInCube(const Vec3& corner, double side) {
        return {.start = between(corner, corner + side),
                .velocity = between(Vec3(-0.05), Vec3(0.05)),
                .half_size = between(Vec3(0.5), Vec3(1.5)) / 2.0};
    }

private:
    double fraction() { return static_cast<double>(engine_() >> 11) * 0x1p-53; }

    std::mt19937_64 engine_{1};
};

}  // namespace

BoxScene evenBoxes(std::uint32_t count) {
    const double side = std::cbrt(kVolumePerBox * count);
    BoxSource source;
    BoxScene scene{.moving_count = count};
    for (std::uint32_t i = 0; i < count; ++i) {
        scene.boxes.push_back(source.boxInCube(Vec3(0), side));
    }
    return scene;
}

BoxScene mixedBoxes(std::uint32_t count) {
    constexpr std::uint32_t kClusters = 20;
    const double side = std::cbrt(kVolumePerBox * count / kClusters);
    const double reach = kClusters * side / 2;

    BoxSource source;
    BoxScene scene{.moving_count = count};
    for (std::uint32_t cluster = 0; cluster < kClusters; ++cluster) {
        const Vec3 corner = source.between({-reach, 0, -reach}, {reach - side, 0, reach - side});
        while (scene.boxes.size() < std::size_t{count} * (cluster + 1) / kClusters) {
            BoxScene::Mover& box = scene.boxes.emplace_back(source.boxInCube(corner, side));
            box.half_size *= scene.boxes.size() % 100 == 0 ? 30 : 1;
        }
    }
    scene.boxes.push_back({.start = {0, -0.5, 0}, .half_size = {reach, 0.5, reach}});
    return scene;
}

}  // namespace kouten::bench
