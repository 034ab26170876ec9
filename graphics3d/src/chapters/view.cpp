#include <kouten/graphics3d/view.h>

#include <algorithm>
#include <cmath>
#include <numbers>

#include <fmt/format.h>
#include <glm/matrix.hpp>

#include "graphics3d/src/coordinate_tree.h"
#include "graphics3d/src/motion.h"

namespace kouten::graphics3d {
namespace {

/// Far outside any picture, and still far from overflowing a sum of two ints.
constexpr double kOffScreenPixel = 1e9;

// The opposite of a motion in the world's terms comes before that map, and of one in the camera's
// terms after it.

void moveEye(const Call& call, int renderer, const Vec3& offset) {
    Affine& world = worldOf(call, renderer);
    world = translation(call, -offset).then(world);
}

void walkEye(const Call& call, int renderer, const Vec3& offset) {
    Affine& world = worldOf(call, renderer);
    world = world.then(translation(call, -offset));
}

void rotEye(const Call& call, int renderer, double angle, const Vec3& axis,
            const Vec3& pivot = Vec3(0)) {
    Affine& world = worldOf(call, renderer);
    world = rotation(call, -angle, axis, pivot).then(world);
}

void spinEye(const Call& call, int renderer, double angle, const Vec3& axis,
             const Vec3& pivot = Vec3(0)) {
    Affine& world = worldOf(call, renderer);
    world = world.then(rotation(call, -angle, axis, pivot));
}

void placeEye(const Call& call, int renderer, const Vec3& location) {
    Affine& world = worldOf(call, renderer);
    world.origin = 0.0 - world.linear * call.finite(location, "the location");
}

double clipDepth(const Call& call, double z) {
    if (std::isnan(z)) {
        call.fail("a clip plane's depth must be a number");
    }
    return std::abs(z);
}

int projectedPixel(const Call& call, int vector, int renderer, int axis) {
    const auto& point = call.get<VectorObject>(vector);
    const auto& camera = call.get<RendererObject>(renderer);
    const Vec3 seen = mapInto(call, point, camera.view)(point.value);
    const double pixel = camera.center()[axis] + camera.magnification * seen[axis] / -seen.z;
    if (seen.z >= 0 || std::isnan(pixel)) {
        return static_cast<int>(-kOffScreenPixel);
    }
    return static_cast<int>(std::round(std::clamp(pixel, -kOffScreenPixel, kOffScreenPixel)));
}

}  // namespace

void moveView(int renderer, double dx, double dy, double dz) {
    moveEye(Call(), renderer, {dx, dy, dz});
}

void moveView(int renderer, int offset) {
    const Call call;
    moveEye(call, renderer, call.vector(offset));
}

void walkView(int renderer, double dx, double dy, double dz) {
    walkEye(Call(), renderer, {dx, dy, dz});
}

void walkView(int renderer, int offset) {
    const Call call;
    walkEye(call, renderer, call.vector(offset));
}

void rotViewX(int renderer, double angle) {
    rotEye(Call(), renderer, angle, kAxisX);
}

void rotViewY(int renderer, double angle) {
    rotEye(Call(), renderer, angle, kAxisY);
}

void rotViewZ(int renderer, double angle) {
    rotEye(Call(), renderer, angle, kAxisZ);
}

void rotView(int renderer, double angle, double ax, double ay, double az) {
    rotEye(Call(), renderer, angle, {ax, ay, az});
}

void rotView(int renderer, double angle, double ax, double ay, double az, double px, double py,
             double pz) {
    rotEye(Call(), renderer, angle, {ax, ay, az}, {px, py, pz});
}

void rotView(int renderer, double angle, int axis) {
    const Call call;
    rotEye(call, renderer, angle, call.vector(axis));
}

void rotView(int renderer, double angle, int axis, int pivot) {
    const Call call;
    rotEye(call, renderer, angle, call.vector(axis), call.vector(pivot));
}

void spinViewX(int renderer, double angle) {
    spinEye(Call(), renderer, angle, kAxisX);
}

void spinViewY(int renderer, double angle) {
    spinEye(Call(), renderer, angle, kAxisY);
}

void spinViewZ(int renderer, double angle) {
    spinEye(Call(), renderer, angle, kAxisZ);
}

void spinView(int renderer, double angle, double ax, double ay, double az) {
    spinEye(Call(), renderer, angle, {ax, ay, az});
}

void spinView(int renderer, double angle, double ax, double ay, double az, double px, double py,
              double pz) {
    spinEye(Call(), renderer, angle, {ax, ay, az}, {px, py, pz});
}

void spinView(int renderer, double angle, int axis) {
    const Call call;
    spinEye(call, renderer, angle, call.vector(axis));
}

void spinView(int renderer, double angle, int axis, int pivot) {
    const Call call;
    spinEye(call, renderer, angle, call.vector(axis), call.vector(pivot));
}

void setViewLocation(int renderer, double x, double y, double z) {
    placeEye(Call(), renderer, {x, y, z});
}

void setViewLocation(int renderer, const std::vector<double>& xyz) {
    const Call call;
    placeEye(call, renderer, call.triple(xyz));
}

void setViewLocation(int renderer, int vector) {
    const Call call;
    placeEye(call, renderer, call.vector(vector));
}

void setViewAngle(int renderer, double alpha, double beta, double gamma) {
    const Call call;
    const Mat3 attitude = fromZxzAngles(call, {alpha, beta, gamma});
    Affine& world = worldOf(call, renderer);
    const std::optional<Affine> camera = world.inverse();
    if (!camera) {
        call.fail("the world's axes lie in one plane, so the camera has no place in it");
    }
    world.linear = glm::transpose(attitude);
    world.origin = 0.0 - world.linear * camera->origin;
}

void setGraphics3DDistance(int renderer, double distance) {
    const Call call;
    worldOf(call, renderer).origin = {0, 0, -call.finite(distance, "the distance")};
}

void setGraphics3DMagnification(int renderer, double magnification) {
    const Call call;
    auto& camera = call.get<RendererObject>(renderer);
    if (call.finite(magnification, "the magnification") <= 0) {
        call.fail(fmt::format("the magnification must be above 0, but is {}", magnification));
    }
    camera.magnification = magnification;
}

void setGraphics3DAngle(int renderer, double angle) {
    const Call call;
    auto& camera = call.get<RendererObject>(renderer);
    if (!(angle > 0 && angle < std::numbers::pi)) {
        call.fail(fmt::format("the angle must be between 0 and pi radians, but is {}", angle));
    }
    camera.magnification =
        call.finite(camera.size.height / (2 * std::tan(angle / 2)), "the magnification");
}

void setGraphics3DCenter(int renderer, int x, int y) {
    Call().get<RendererObject>(renderer).chosen_center = Vec2(x, y);
}

void setGraphics3DClip(int renderer, double near_z, double far_z) {
    const Call call;
    auto& camera = call.get<RendererObject>(renderer);
    const double near_depth = clipDepth(call, near_z);
    camera.far_depth = clipDepth(call, far_z);
    camera.near_depth = near_depth;
}

void setGraphics3DClipFront(int renderer, double near_z) {
    const Call call;
    call.get<RendererObject>(renderer).near_depth = clipDepth(call, near_z);
}

void setGraphics3DClipBack(int renderer, double far_z) {
    const Call call;
    call.get<RendererObject>(renderer).far_depth = clipDepth(call, far_z);
}

int projectVectorX(int vector, int renderer) {
    return projectedPixel(Call(), vector, renderer, 0);
}

int projectVectorY(int vector, int renderer) {
    return projectedPixel(Call(), vector, renderer, 1);
}

}  // namespace kouten::graphics3d
