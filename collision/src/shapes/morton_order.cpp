#include "collision/src/shapes/morton_order.h"

#include <array>
#include <limits>
#include <numeric>

#include "collision/src/shapes/boxes.h"

namespace kouten::detail {
namespace {

/// Puts two zeros between the bits of a byte.
std::uint32_t spreadBits(std::uint32_t byte) {
    const std::uint32_t nibbles = (byte | byte << 8) & 0x00f00f;
    const std::uint32_t pairs = (nibbles | nibbles << 4) & 0x0c30c3;
    return (pairs | pairs << 2) & 0x249249;
}

}  // namespace

std::vector<std::uint32_t> mortonOrder(std::span<const Vec3> points) {
    const Aabb box = boxOfPoints(points);
    const Vec3 size = glm::max(box.max - box.min, std::numeric_limits<double>::min());

    std::vector<std::uint32_t> codes(points.size());
    for (std::size_t point = 0; point < points.size(); ++point) {
        const glm::uvec3 cell((points[point] - box.min) / size * 255.0);
        codes[point] = spreadBits(cell.x) | spreadBits(cell.y) << 1 | spreadBits(cell.z) << 2;
    }

    // A radix sort, from the lowest byte.
    std::vector<std::uint32_t> order(points.size());
    std::vector<std::uint32_t> sorted(points.size());
    std::iota(order.begin(), order.end(), 0);
    for (const int shift : {0, 8, 16}) {
        std::array<std::uint32_t, 257> starts{};
        for (const std::uint32_t code : codes) {
            ++starts[((code >> shift) & 255) + 1];
        }
        std::partial_sum(starts.begin(), starts.end(), starts.begin());
        for (const std::uint32_t point : order) {
            sorted[starts[(codes[point] >> shift) & 255]++] = point;
        }
        order.swap(sorted);
    }
    return order;
}

}  // namespace kouten::detail
