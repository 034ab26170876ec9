#pragma once

#include <cstdint>
#include <random>

#include <kouten/core/geometry.h>

namespace kouten::test {

/// Seeded random geometry. The same seed gives the same values with every standard library.
class Random {
public:
    explicit Random(std::uint64_t seed) : engine_(seed) {}

    double uniform(double low, double high) {
        return low + (high - low) * static_cast<double>(engine_() >> 11) * 0x1p-53;
    }

    /// From `low` to `high`, both included.
    int integer(int low, int high) {
        return low + static_cast<int>(engine_() % static_cast<std::uint64_t>(high - low + 1));
    }

    Vec3 inCube(double half_edge) {
        return {uniform(-half_edge, half_edge), uniform(-half_edge, half_edge),
                uniform(-half_edge, half_edge)};
    }

    Vec3 direction() {
        for (;;) {
            const Vec3 point = inCube(1);
            const double length = glm::length(point);
            if (length > 0.1 && length <= 1) {
                return point / length;
            }
        }
    }

private:
    std::mt19937_64 engine_;
};

}  // namespace kouten::test
