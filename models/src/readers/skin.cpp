#include "models/src/readers/skin.h"

#include <utility>

#include <glm/matrix.hpp>

namespace kouten::readers {

Vec3 Skin::movePosition(std::size_t vertex, const Vec3& position) const {
    return Vec3(transformOf(vertex) * glm::dvec4(position, 1));
}

Vec3 Skin::moveNormal(std::size_t vertex, const Vec3& normal) const {
    return normal * glm::inverse(Mat3(transformOf(vertex)));
}

void Skin::keepOutward(Mesh& mesh) const {
    std::size_t mirrored = 0;
    for (std::size_t vertex = 0; vertex < sums_.size(); ++vertex) {
        mirrored += glm::determinant(Mat3(transformOf(vertex))) < 0 ? 1 : 0;
    }
    if (2 * mirrored <= sums_.size()) {
        return;
    }
    for (auto* list :
         {&mesh.triangles, &mesh.triangle_normals, &mesh.triangle_texture_coordinates}) {
        for (TriangleIndices& triangle : *list) {
            std::swap(triangle[1], triangle[2]);
        }
    }
}

Mat4 Skin::transformOf(std::size_t vertex) const {
    const double weight = sums_[vertex][3][3];
    return weight > 0 ? sums_[vertex] / weight : unweighted_;
}

}  // namespace kouten::readers
