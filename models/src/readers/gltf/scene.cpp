// The nodes of a glTF's scene, with their transforms in doubles.

#include <algorithm>
#include <functional>
#include <map>
#include <utility>

#include <fmt/format.h>
#include <glm/gtc/quaternion.hpp>
#include <glm/gtc/type_ptr.hpp>

#include "models/src/readers/assemblies.h"
#include "models/src/readers/gltf/attributes.h"
#include "models/src/readers/gltf/primitive.h"

namespace kouten::readers {
namespace gltf {
namespace {

/// The rotation is x, y, z, w, and is seldom of length 1 to more than a float's precision.
Mat4 composed(const Vec3& translation, const glm::dvec4& rotation, const Vec3& scale) {
    const Mat3 turn =
        glm::mat3_cast(glm::normalize(Quaternion(rotation.w, rotation.x, rotation.y, rotation.z)));
    Mat4 transform(Mat3(turn[0] * scale.x, turn[1] * scale.y, turn[2] * scale.z));
    transform[3] = {translation, 1};
    return transform;
}

class SceneReader {
public:
    SceneReader(std::string_view bytes, Reading& reading)
        : reading_(reading),
          document_(bytes, reading),
          model_(document_.model()),
          builder_(reading),
          placed_(model_.nodes.size()) {}

    Assembly read() {
        const std::vector<int> parentless = parentlessNodes();
        const std::vector<int>& roots =
            model_.scenes.empty()
                ? parentless
                : document_.at(model_.scenes, std::max(model_.defaultScene, 0), "scene").nodes;

        // A skin's joints may come after its mesh, or be outside the scene.
        if (!model_.skins.empty()) {
            placeNodes(parentless);
        }
        placeNodes(roots);
        visitNodes(roots, [&](int node, int /*parent*/) {
            if (model_.nodes[node].mesh >= 0) {
                addNode(node);
            }
        });

        // A file may be a library of meshes, without nodes.
        for (int mesh = 0; model_.nodes.empty() && std::cmp_less(mesh, model_.meshes.size());
             ++mesh) {
            addInstance(mesh, -1, model_.meshes[mesh].name, Mat4(1));
        }
        Assembly assembly = builder_.finish();
        assembly.material_files = document_.files();
        return assembly;
    }

private:
    struct PlacedNode {
        Mat4 transform = Mat4(1);

        /// Its own, or else that of its nearest ancestor that has one.
        std::string_view name;
    };

    /// Depth first, each before its children. A root's parent is -1.
    void visitNodes(const std::vector<int>& roots,
                    const std::function<void(int node, int parent)>& visit) const {
        std::vector<std::pair<int, int>> stack;
        const auto push = [&](const std::vector<int>& nodes, int parent) {
            std::for_each(nodes.rbegin(), nodes.rend(),
                          [&](int node) { stack.emplace_back(node, parent); });
        };
        push(roots, -1);

        std::vector<bool> is_visited(model_.nodes.size());
        while (!stack.empty()) {
            const auto [index, parent] = stack.back();
            stack.pop_back();
            const tinygltf::Node& node = document_.at(model_.nodes, index, "node");
            if (is_visited[index]) {
                document_.refuse(
                    fmt::format("node {} has two parents, or is its own ancestor", index));
            }
            is_visited[index] = true;

            visit(index, parent);
            push(node.children, index);
        }
    }

    void placeNodes(const std::vector<int>& roots) {
        visitNodes(roots, [&](int index, int parent) {
            const tinygltf::Node& node = model_.nodes[index];
            const PlacedNode above = parent >= 0 ? placed_[parent] : PlacedNode();
            placed_[index] = {above.transform * transformOf(node),
                              node.name.empty() ? above.name : node.name};
        });
    }

    std::vector<int> parentlessNodes() const {
        std::vector<bool> is_child(model_.nodes.size());
        for (const tinygltf::Node& node : model_.nodes) {
            for (const int child : node.children) {
                document_.at(model_.nodes, child, "node");
                is_child[child] = true;
            }
        }
        std::vector<int> roots;
        for (int node = 0; std::cmp_less(node, is_child.size()); ++node) {
            if (!is_child[node]) {
                roots.push_back(node);
            }
        }
        return roots;
    }

    Mat4 transformOf(const tinygltf::Node& node) const {
        const auto has = [&](const std::vector<double>& numbers, std::size_t count) {
            if (!numbers.empty() && numbers.size() != count) {
                document_.refuse(fmt::format("a node's transform has {} numbers in place of {}",
                                             numbers.size(), count));
            }
            return !numbers.empty();
        };
        if (has(node.matrix, 16)) {
            return glm::make_mat4(node.matrix.data());
        }
        return composed(
            has(node.translation, 3) ? glm::make_vec3(node.translation.data()) : Vec3(0),
            has(node.rotation, 4) ? glm::make_vec4(node.rotation.data()) : glm::dvec4(0, 0, 0, 1),
            has(node.scale, 3) ? glm::make_vec3(node.scale.data()) : Vec3(1));
    }

    void addNode(int index) {
        const tinygltf::Node& node = model_.nodes[index];
        const std::string& mesh_name = document_.at(model_.meshes, node.mesh, "mesh").name;
        std::string name(node.name.empty() && !mesh_name.empty() ? mesh_name : placed_[index].name);
        if (name.empty()) {
            name = fmt::format("node {}", index);
        }
        const bool is_deformed = node.skin >= 0 || !node.weights.empty();
        const Mat4 transform = node.skin >= 0 ? Mat4(1) : placed_[index].transform;
        for (const Mat4& copy : copiesOf(node)) {
            addInstance(node.mesh, is_deformed ? index : -1, name, transform * copy);
        }
    }

    Deformation deformationBy(int index) const {
        const tinygltf::Node& node = model_.nodes[index];
        Deformation deformation{node.weights.empty() ? model_.meshes[node.mesh].weights
                                                     : node.weights};
        if (node.skin < 0) {
            return deformation;
        }

        const tinygltf::Skin& skin = document_.at(model_.skins, node.skin, "skin");
        const std::vector<Mat4> inverse_binds =
            skin.inverseBindMatrices >= 0 ? readMatrices(document_, skin.inverseBindMatrices)
                                          : std::vector(skin.joints.size(), Mat4(1));
        for (int joint = 0; std::cmp_less(joint, skin.joints.size()); ++joint) {
            deformation.joints.push_back(
                document_.at(placed_, skin.joints[joint], "node").transform *
                document_.at(inverse_binds, joint, "inverse bind matrix"));
        }
        deformation.unweighted = placed_[index].transform;
        return deformation;
    }

    /// The transforms of EXT_mesh_gpu_instancing, or else the identity.
    std::vector<Mat4> copiesOf(const tinygltf::Node& node) const {
        const tinygltf::Value accessors =
            memberOf(memberOf(node.extensions, "EXT_mesh_gpu_instancing"), "attributes");
        std::optional<std::size_t> count;
        const auto read_list = [&](const std::string& name, const glm::dvec4& absent) {
            Attribute list{.at = [=](std::size_t) { return absent; }};
            if (const int accessor = indexOf(memberOf(accessors, name)); accessor >= 0) {
                list = readAccessor(document_, accessor);
                count = std::min(list.count, count.value_or(list.count));
            }
            return list.at;
        };
        const auto translation = read_list("TRANSLATION", glm::dvec4(0));
        const auto rotation = read_list("ROTATION", {0, 0, 0, 1});
        const auto scale = read_list("SCALE", glm::dvec4(1));

        std::vector<Mat4> copies(count.value_or(1));
        for (std::size_t i = 0; i < copies.size(); ++i) {
            copies[i] = composed(Vec3(translation(i)), rotation(i), Vec3(scale(i)));
        }
        return copies;
    }

    /// `deforming_node` is one with a skin or with morph weights of its own, or -1.
    void addInstance(int mesh_index, int deforming_node, const std::string& name,
                     const Mat4& transform) {
        const auto read_primitives = [&] {
            const tinygltf::Mesh& mesh = model_.meshes[mesh_index];
            const Deformation deformation =
                deforming_node >= 0 ? deformationBy(deforming_node) : Deformation{mesh.weights};
            std::vector<Mesh> pieces;
            for (const tinygltf::Primitive& primitive : mesh.primitives) {
                if (!shadings_.contains(primitive.material)) {
                    shadings_[primitive.material] = readShading(document_, primitive.material);
                }
                pieces.push_back(readPrimitive(document_, primitive, deformation,
                                               shadings_[primitive.material], reading_));
            }
            return pieces;
        };
        builder_.addInstance(
            {static_cast<std::size_t>(mesh_index), static_cast<std::size_t>(deforming_node)},
            read_primitives, name, transform);
    }

    Reading& reading_;
    Document document_;
    const tinygltf::Model& model_;
    AssemblyBuilder builder_;
    std::vector<PlacedNode> placed_;
    std::map<int, Shading> shadings_;
};

}  // namespace
}  // namespace gltf

Assembly readGltf(std::string_view bytes, Reading& reading) {
    return gltf::SceneReader(bytes, reading).read();
}

}  // namespace kouten::readers
