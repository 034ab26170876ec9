#include "bench/fcl_pair.h"

#include <limits>

#include <fcl/geometry/bvh/BVH_model.h>
#include <fcl/math/bv/OBBRSS.h>
#include <fcl/math/motion/interp_motion.h>
#include <fcl/narrowphase/collision_request.h>
#include <fcl/narrowphase/collision_result.h>
#include <fcl/narrowphase/detail/traversal/distance/mesh_conservative_advancement_traversal_node.h>
#include <fcl/narrowphase/detail/traversal/traversal_recurse.h>
#include <fcl/narrowphase/distance_request.h>
#include <fcl/narrowphase/distance_result.h>

// libfcl holds these two for double. Their headers would add a minute to every build and check.
namespace fcl {

template <typename S>
std::size_t collide(const CollisionGeometry<S>* a, const Transform3<S>& pose_a,
                    const CollisionGeometry<S>* b, const Transform3<S>& pose_b,
                    const CollisionRequest<S>& request, CollisionResult<S>& result);

template <typename S>
S distance(const CollisionGeometry<S>* a, const Transform3<S>& pose_a,
           const CollisionGeometry<S>* b, const Transform3<S>& pose_b,
           const DistanceRequest<S>& request, DistanceResult<S>& result);

}  // namespace fcl

namespace kouten::bench {
namespace {

fcl::Transform3d toFclPose(const Placement& pose) {
    fcl::Transform3d result = fcl::Transform3d::Identity();
    for (int row = 0; row < 3; ++row) {
        result.translation()[row] = pose.translation()[row];
        for (int column = 0; column < 3; ++column) {
            result.linear()(row, column) = pose.linear()[column][row];
        }
    }
    return result;
}

}  // namespace

struct FclPair::Model : fcl::BVHModel<fcl::OBBRSSd> {
    explicit Model(const Workload& mesh);
};

FclPair::Model::Model(const Workload& mesh) {
    std::vector<fcl::Vector3d> points;
    points.reserve(mesh.positions.size());
    for (const Vec3& position : mesh.positions) {
        points.emplace_back(position.x, position.y, position.z);
    }
    std::vector<fcl::Triangle> triangles;
    triangles.reserve(mesh.triangles.size());
    for (const auto& [a, b, c] : mesh.triangles) {
        triangles.emplace_back(a, b, c);
    }
    beginModel();
    addSubModel(points, triangles);
    endModel();
}

FclPair::FclPair(const Workload& a, const Workload& b)
    : a_(std::make_unique<Model>(a)), b_(std::make_unique<Model>(b)) {}

FclPair::~FclPair() = default;

bool FclPair::collides(const Placement& pose) const {
    fcl::CollisionResultd result;
    return fcl::collide<double>(a_.get(), fcl::Transform3d::Identity(), b_.get(), toFclPose(pose),
                                fcl::CollisionRequestd(), result) > 0;
}

double FclPair::distance(const Placement& pose) const {
    fcl::DistanceResultd result;
    return fcl::distance<double>(a_.get(), fcl::Transform3d::Identity(), b_.get(), toFclPose(pose),
                                 fcl::DistanceRequestd(true), result);
}

// FCL 0.7's continuousCollide builds both trees again at every step, which takes seconds. This
// drives its traversal for oriented boxes instead, which does not.
std::optional<double> FclPair::timeOfImpact(const Placement& from, const Placement& to) const {
    const fcl::Transform3d still = fcl::Transform3d::Identity();
    fcl::Transform3d pose = toFclPose(from);
    const fcl::InterpMotion<double> rest(still, still);
    const fcl::InterpMotion<double> motion(pose, toFclPose(to));

    fcl::detail::MeshConservativeAdvancementTraversalNodeOBBRSSd node;
    fcl::detail::initialize<double>(node, *a_, still, *b_, pose);
    node.motion1 = &rest;
    node.motion2 = &motion;
    double time = 0;
    while (time < 1) {
        motion.integrate(time);
        motion.getCurrentTransform(pose);
        node.R = pose.linear();
        node.T = pose.translation();
        node.delta_t = 1;
        node.min_distance = std::numeric_limits<double>::max();
        fcl::detail::distanceRecurse<double>(&node, 0, 0, nullptr);
        if (node.delta_t <= node.t_err) {
            return time;
        }
        time += node.delta_t;
    }
    return std::nullopt;
}

}  // namespace kouten::bench
