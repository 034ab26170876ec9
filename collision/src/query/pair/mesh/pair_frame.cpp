#include "collision/src/query/pair/mesh/pair_frame.h"

namespace kouten::detail {
namespace {

Vec3 bvhCenterOf(const PlacedMesh& mesh) {
    return mesh.placement().pointToWorld(mesh.model().bvh.frame.center);
}

}  // namespace

PairSide::PairSide(const PlacedMesh& own, const PlacedMesh& other, const PlacedMesh& first)
    : mesh(own), records(own.model().bvh.records()), above_root{} {
    const BvhFrame& frame = own.model().bvh.frame;
    const BvhFrame& other_frame = other.model().bvh.frame;

    above_root.setSlot(0, frame.toBvh(own.model().bounds), Bvh::root());

    to_pair = own.placement().linear() / frame.scale;
    origin = bvhCenterOf(own) - bvhCenterOf(first);
    origin_in_other = other_frame.toBvh(other.placement().pointToLocal(bvhCenterOf(own)));
    for (int axis = 0; axis < 3; ++axis) {
        to_other[axis] = other.placement().directionToLocal(to_pair[axis]) * other_frame.scale;
        abs_to_other[axis] = magnitudesOf(to_other[axis]);
        steps[axis] = glm::length(to_pair[axis]);
    }
    metric = glm::transpose(to_pair) * to_pair;
    weights = leastStretch(own.placement().linear()) / frame.scale;
}

BoxFrame PairSide::frameOf(const OrientedBoxes* own, const OrientedBoxes* other) const {
    BoxFrame frame = *this;
    if (own != nullptr) {
        // The axes are floats, so their transpose is not quite their inverse.
        const Mat3 to_bvh = glm::inverse(glm::transpose(Mat3(own->axes)));
        frame.to_pair = to_pair * to_bvh;
        frame.to_other = to_other * to_bvh;
        frame.metric = glm::transpose(frame.to_pair) * frame.to_pair;
        frame.weights = leastStretch(frame.to_pair);
    }
    if (other != nullptr) {
        const Mat3 from_bvh = glm::transpose(Mat3(other->axes));
        frame.to_other = from_bvh * frame.to_other;
        frame.origin_in_other = from_bvh * origin_in_other;
    }
    for (int axis = 0; axis < 3; ++axis) {
        frame.abs_to_other[axis] = magnitudesOf(frame.to_other[axis]);
    }
    return frame;
}

}  // namespace kouten::detail
