#include "collision/src/shapes/spread.h"

#include "core/src/geometry/vectors.h"

namespace kouten::detail {
namespace {

template <typename Measure>
std::size_t indexOfGreatest(std::span<const Vec3> points, const Measure& measure) {
    std::size_t best = 0;
    double greatest = -kInfinity;
    for (std::size_t i = 0; i < points.size(); ++i) {
        if (const double value = measure(points[i]); value > greatest) {
            best = i;
            greatest = value;
        }
    }
    return best;
}

}  // namespace

Mat3 frameAlong(const Vec3& axis) {
    const Vec3 other = std::abs(axis.x) > std::abs(axis.y) ? Vec3(0, 1, 0) : Vec3(1, 0, 0);
    const Vec3 third = unitVector(glm::cross(axis, other));
    return {axis, glm::cross(third, axis) + 0.0, third};
}

Spread spreadOf(std::span<const Vec3> points) {
    Spread spread;
    spread.first_end = indexOfGreatest(
        points, [&](const Vec3& point) { return largestMagnitude(point - points[0]); });
    const Vec3 base = points[spread.first_end];
    const double unit = largestMagnitude(base - points[0]);
    if (unit == 0) {
        return spread;
    }

    // In this unit no square underflows.
    const auto offset = [&](const Vec3& point) { return (point - base) / unit; };
    spread.second_end =
        indexOfGreatest(points, [&](const Vec3& point) { return lengthSquared(offset(point)); });
    const Mat3 frame = frameAlong(unitVector(points[spread.second_end] - base));

    // Turning this frame about its first axis keeps it square, however thin the points are.
    const auto aside = [&](const Vec3& point) { return offset(point) * frame * Vec3(0, 1, 1); };
    const Vec3 widest = aside(points[indexOfGreatest(
        points, [&](const Vec3& point) { return lengthSquared(aside(point)); })]);
    const Vec3 second = widest == Vec3(0) ? frame[1] : frame * unitVector(widest);
    spread.axes = {frame[0], second, glm::cross(frame[0], second)};

    for (const Vec3& point : points) {
        spread.reach = glm::max(spread.reach, magnitudesOf((point - base) * spread.axes));
    }
    return spread;
}

}  // namespace kouten::detail
