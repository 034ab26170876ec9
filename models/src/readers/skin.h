#pragma once

#include <cstddef>
#include <vector>

#include <kouten/core/placement.h>
#include <kouten/models/mesh.h>

namespace kouten::readers {

/// Linear blend skinning: a vertex is moved by the weighted mean of its joints' transforms, each of
/// which takes the mesh as it is stored to the scene.
class Skin {
public:
    /// A vertex that no joint moves gets the transform `unweighted`.
    Skin(std::size_t vertices, const Mat4& unweighted)
        : sums_(vertices, Mat4(0)), unweighted_(unweighted) {}

    void addWeight(std::size_t vertex, const Mat4& joint, double weight) {
        sums_[vertex] += weight * joint;
    }

    Vec3 movePosition(std::size_t vertex, const Vec3& position) const;

    /// The result may have any length.
    Vec3 moveNormal(std::size_t vertex, const Vec3& normal) const;

    /// Reverses the finished mesh's triangles if most vertices are mirrored.
    void keepOutward(Mesh& mesh) const;

private:
    Mat4 transformOf(std::size_t vertex) const;

    /// The last element of each is the sum of its weights.
    std::vector<Mat4> sums_;
    Mat4 unweighted_;
};

}  // namespace kouten::readers
