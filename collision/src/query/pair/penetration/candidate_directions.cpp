#include "collision/src/query/pair/penetration/candidate_directions.h"

#include <algorithm>

#include "core/src/geometry/predicates.h"
#include "core/src/geometry/vectors.h"

namespace kouten::detail {

void CandidateDirections::addFace(const PlacedMesh& mesh, std::uint32_t triangle,
                                  const Vec3& other_center, double sign) {
    const Triangle corners = mesh.outwardTriangle(triangle);
    Vec3 normal = unitNormal(corners);
    if (mesh.outwardSide(triangle) == 0) {
        normal = glm::dot(other_center - corners[0], normal) < 0 ? -normal : normal;
        through_sheets_.add(normal * -sign);
    }
    forward_.add(normal * sign);
}

void CandidateDirections::addAxes(const Placement& placement) {
    for (int axis = 0; axis < 3; ++axis) {
        const Vec3 normal = placement.normalToWorld(Mat3(1)[axis]);
        forward_.add(normal);
        forward_.add(-normal);
    }
}

void CandidateDirections::suggest(std::vector<Vec3>& directions) const {
    forward_.suggest(directions);
    through_sheets_.suggest(directions);
}

void CandidateDirections::Clusters::add(const Vec3& normal) {
    // Within 25 degrees, of which there are a few dozen over the sphere.
    constexpr double kMinCosine = 0.9;

    sum_ += normal;
    const auto near = std::ranges::find_if(clusters_, [&](const Cluster& cluster) {
        return glm::dot(cluster.first, normal) > kMinCosine;
    });
    if (near != clusters_.end()) {
        near->sum += normal;
    } else if (normal != Vec3(0)) {
        clusters_.push_back({normal, normal});
    }
}

void CandidateDirections::Clusters::suggest(std::vector<Vec3>& directions) const {
    constexpr std::size_t kMaxAlone = 8;
    constexpr std::size_t kMaxInCorners = 4;
    constexpr double kShortestSum = 1e-3;
    constexpr double kSameDirection = 1e-6;

    const auto suggest = [&](const Vec3& sum) {
        if (glm::length(sum) < kShortestSum) {
            return;
        }
        const Vec3 direction = unitVector(sum);
        if (std::ranges::none_of(directions, [&](const Vec3& other) {
                return glm::distance(other, direction) < kSameDirection;
            })) {
            directions.push_back(direction);
        }
    };

    std::vector<Cluster> commonest = clusters_;
    std::ranges::stable_sort(commonest, std::greater(),
                             [](const Cluster& cluster) { return lengthSquared(cluster.sum); });
    commonest.resize(std::min(commonest.size(), kMaxAlone));

    suggest(sum_);
    Vec3 between_all(0);
    for (std::size_t i = 0; i < commonest.size(); ++i) {
        const Vec3 normal = unitVector(commonest[i].sum);
        suggest(normal);
        between_all += normal;
        for (std::size_t j = 0; j < i && i < kMaxInCorners; ++j) {
            suggest(normal + unitVector(commonest[j].sum));
        }
    }
    suggest(between_all);
}

}  // namespace kouten::detail
