#pragma once

#include <cstdint>
#include <cstdlib>
#include <vector>

#include <kouten/collision/primitives.h>

namespace kouten::bench {

/// Boxes that each move up to 0.05 along each axis in a frame. They go straight on for 50 frames
/// and then back the same way, so that a long run does not change the scene.
struct BoxScene {
    static constexpr int kFramesEachWay = 50;

    struct Mover {
        Vec3 start{0};
        Vec3 velocity{0};
        Vec3 half_size{0};

        Vec3 centerAt(int frame) const {
            const int time =
                kFramesEachWay - std::abs(frame % (2 * kFramesEachWay) - kFramesEachWay);
            return start + velocity * static_cast<double>(time);
        }

        Aabb boxAt(int frame) const {
            const Vec3 center = centerAt(frame);
            return {center - half_size, center + half_size};
        }
    };

    std::vector<Mover> boxes;

    /// The boxes from this one on stand still, and are never updated.
    std::uint32_t moving_count = 0;
};

/// N boxes with edges from 0.5 to 1.5, in a cube of volume 4N.
BoxScene evenBoxes(std::uint32_t count);

/// The same in 20 such cubes, which stand on one slab 20 cubes wide. One box in 100 is 30 times
/// as large.
BoxScene mixedBoxes(std::uint32_t count);

}  // namespace kouten::bench
