#include "graphics3d/src/motion.h"

#include <cmath>

#include "core/src/geometry/vectors.h"

namespace kouten::graphics3d {
namespace {

/// Below this sine of the angle between the first and the last axis of turning, rounding hides how
/// a turn is shared between them. The first then takes it all.
constexpr double kGimbalLockSine = 1e-12;

Mat3 withUnitColumns(Mat3 basis) {
    for (int column = 0; column < 3; ++column) {
        if (basis[column] != Vec3(0)) {
            basis[column] = unitVector(basis[column]);
        }
    }
    return basis;
}

Mat3 turnAbout(const Call& call, const Vec3& axis, double angle) {
    return rotation(call, angle, axis).linear;
}

}  // namespace

Affine translation(const Call& call, const Vec3& offset) {
    return {.origin = call.finite(offset, "the offset")};
}

Affine scaling(const Call& call, const Vec3& factors) {
    call.finite(factors, "the scale");
    return {.linear = Mat3(factors.x, 0, 0, 0, factors.y, 0, 0, 0, factors.z)};
}

Affine rotation(const Call& call, double angle, const Vec3& axis, const Vec3& pivot) {
    call.finite(angle, "the angle");
    call.finite(axis, "the axis");
    call.finite(pivot, "the pivot");
    if (angle == 0) {
        return {};
    }
    if (axis == Vec3(0)) {
        call.fail("the axis must not be zero");
    }
    const Mat3 turn = Placement().rotated(axis, angle).linear();
    return {turn, pivot - turn * pivot};
}

Mat3 fromZxzAngles(const Call& call, const Vec3& angles) {
    return turnAbout(call, kAxisZ, angles.x) * turnAbout(call, kAxisX, angles.y) *
           turnAbout(call, kAxisZ, angles.z);
}

Vec3 toZxzAngles(const Mat3& basis) {
    const Mat3 m = withUnitColumns(basis);
    const double sine = std::hypot(m[2].x, m[2].y);
    const double beta = std::atan2(sine, m[2].z);
    if (sine < kGimbalLockSine) {
        return {std::atan2(m[0].y, m[0].x), beta, 0};
    }

    // Gamma is read from what is left once alpha is undone, so that near the lock it makes up for
    // alpha's rounding. The node is the X axis after the first turn.
    const double alpha = std::atan2(m[2].x, -m[2].y);
    const Vec3 node(std::cos(alpha), std::sin(alpha), 0);
    return {alpha, beta, std::atan2(0 - glm::dot(node, m[1]), glm::dot(node, m[0]))};
}

Mat3 fromXyzAngles(const Call& call, const Vec3& angles) {
    return turnAbout(call, kAxisZ, angles.z) * turnAbout(call, kAxisY, angles.y) *
           turnAbout(call, kAxisX, angles.x);
}

Affine& worldOf(const Call& call, int renderer) {
    return call.get<CoordinateObject>(call.get<RendererObject>(renderer).world).to_parent;
}

}  // namespace kouten::graphics3d
