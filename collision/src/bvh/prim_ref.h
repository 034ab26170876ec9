#pragma once

#include <bit>
#include <cstdint>

#include "collision/src/bvh/float_box.h"

namespace kouten::detail {

/// A primitive reference, which is what the builder sorts: the box of a triangle, of a part of one,
/// or of a scene's object. The item's index rides in a spare lane, which keeps a reference to half
/// a cache line.
class PrimRef {
public:
    PrimRef(const FloatBox& box, std::uint32_t item) : box_(box) {
        box_.min[3] = std::bit_cast<float>(item + kOrdinaryFloat);
        box_.max[3] = 0;
    }

    const FloatBox& box() const { return box_; }

    std::uint32_t item() const {
        const float lane = box_.min[3];
        return std::bit_cast<std::uint32_t>(lane) - kOrdinaryFloat;
    }

private:
    /// Keeps the lane from reading as a subnormal number, which would slow the arithmetic down.
    static constexpr std::uint32_t kOrdinaryFloat = 0x20000000;

    FloatBox box_;
};

}  // namespace kouten::detail
