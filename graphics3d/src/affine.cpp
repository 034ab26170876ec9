#include "graphics3d/src/affine.h"

#include <glm/matrix.hpp>

#include "core/src/geometry/vectors.h"

namespace kouten::graphics3d {
namespace {

/// The least determinant of a matrix whose columns have size 1. The inverse of a flatter one would
/// keep fewer than ten of its sixteen digits.
constexpr double kMinSoundDeterminant = 1e-6;

}  // namespace

std::optional<Placement> Affine::placement() const {
    Mat3 unscaled(1);
    for (int column = 0; column < 3; ++column) {
        const double scale = largestMagnitude(linear[column]);
        if (!isValidPoint(linear[column]) || scale < 1 / kMaxCoordinate) {
            return std::nullopt;
        }
        unscaled[column] = linear[column] / scale;
    }
    if (!isValidPoint(origin) || std::abs(glm::determinant(unscaled)) < kMinSoundDeterminant) {
        return std::nullopt;
    }
    return Placement(linear, origin);
}

std::optional<Affine> Affine::inverse() const {
    const std::optional<Placement> forward = placement();
    if (!forward) {
        return std::nullopt;
    }
    Affine backward{.origin = forward->pointToLocal(Vec3(0))};
    for (int column = 0; column < 3; ++column) {
        backward.linear[column] = forward->directionToLocal(Mat3(1)[column]);
    }
    return backward;
}

}  // namespace kouten::graphics3d
