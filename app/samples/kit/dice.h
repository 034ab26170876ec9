#pragma once

#include <cstdint>

namespace kouten::app {

/// Random numbers that are the same in every run, and with every standard library.
class Dice {
public:
    double roll(double low, double high) {
        // Knuth's linear congruential generator, of which only the high bits are good.
        state_ = state_ * 6364136223846793005U + 1442695040888963407U;
        return low + (high - low) * static_cast<double>(state_ >> 32) * 0x1p-32;
    }

private:
    std::uint64_t state_ = 1;
};

}  // namespace kouten::app
