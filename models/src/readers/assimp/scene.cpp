// DAE and FBX. None of assimp's steps is run on the scene: they would round the nodes' places
// to float, and lose the faces.

#include <algorithm>
#include <map>
#include <memory>
#include <optional>
#include <utility>

#include <assimp/config.h>
#include <assimp/scene.h>
#include <fmt/format.h>
#include <assimp/Importer.hpp>

#include "core/src/text/text.h"
#include "models/src/readers/assemblies.h"
#include "models/src/readers/assimp/dae.h"
#include "models/src/readers/mesh_builder.h"
#include "models/src/readers/reading.h"
#include "models/src/readers/skin.h"

namespace kouten::readers {
namespace {

Mat4 matrixOf(const aiMatrix4x4& m) {
    return {m.a1, m.b1, m.c1, 0, m.a2, m.b2, m.c2, 0, m.a3, m.b3, m.c3, 0, m.a4, m.b4, m.c4, 1};
}

Vec3 vectorOf(const aiVector3D& vector) {
    return {vector.x, vector.y, vector.z};
}

std::string textOf(const aiString& text) {
    return toUtf8(text.C_Str());
}

/// FBX states the length of its unit in centimetres.
double metresPerFbxUnit(const aiScene& scene) {
    double as_double = 1;
    if (float as_float = 1; scene.mMetaData != nullptr &&
                            !scene.mMetaData->Get("UnitScaleFactor", as_double) &&
                            scene.mMetaData->Get("UnitScaleFactor", as_float)) {
        as_double = as_float;
    }
    return as_double > 0 ? as_double / 100 : 0.01;
}

/// The node of a bone. Two skeletons may have the same names, so it is the nearest to the mesh's.
const aiNode* findBone(const aiNode& mesh_node, const aiString& name) {
    for (const aiNode* above = &mesh_node; above != nullptr; above = above->mParent) {
        if (const aiNode* const found = above->FindNode(name)) {
            return found;
        }
    }
    return nullptr;
}

class AssimpSceneReader {
public:
    /// Unless it `poses_skins`, a mesh with bones stays in its bind pose.
    AssimpSceneReader(const aiScene& scene, bool poses_skins, Reading& reading)
        : scene_(scene), poses_skins_(poses_skins), reading_(reading), builder_(reading) {}

    Assembly read(const Mat4& root_transform) {
        std::vector<const aiNode*> nodes;
        transforms_[scene_.mRootNode] = root_transform;
        for (std::vector<const aiNode*> stack{scene_.mRootNode}; !stack.empty();) {
            const aiNode* const node = nodes.emplace_back(stack.back());
            stack.pop_back();
            for (unsigned child = node->mNumChildren; child-- > 0;) {
                const aiNode* const next = stack.emplace_back(node->mChildren[child]);
                transforms_[next] = transforms_.at(node) * matrixOf(next->mTransformation);
            }
        }
        for (const aiNode* const node : nodes) {
            addNode(*node);
        }
        return builder_.finish();
    }

private:
    void addNode(const aiNode& node) {
        const std::span<const unsigned> pieces(node.mMeshes, node.mNumMeshes);
        bool has_bones = false;
        for (const unsigned piece : pieces) {
            if (piece >= scene_.mNumMeshes) {
                reading_.refuse("a node names a mesh that the file lacks");
            }
            has_bones = has_bones || scene_.mMeshes[piece]->HasBones();
        }
        const bool is_posed = has_bones && poses_skins_;
        if (has_bones && !is_posed) {
            reading_.warnings.add(Oddity::BindPose, 0);
        }

        // A posed mesh is in the scene's coordinates, and no other node shares it.
        std::vector<std::size_t> key(pieces.begin(), pieces.end());
        key.push_back(is_posed ? ++posed_nodes_ : 0);
        const auto read_pieces = [&] {
            std::vector<Mesh> meshes;
            for (const unsigned piece : pieces) {
                const aiMesh& source = *scene_.mMeshes[piece];
                meshes.push_back(
                    meshOf(source, is_posed ? std::optional(skinOf(source, node)) : std::nullopt));
            }
            return meshes;
        };

        // assimp makes up names that start so for nodes that have none.
        const aiNode* named = &node;
        while (named->mParent != nullptr &&
               std::string_view(named->mName.C_Str()).starts_with("$")) {
            named = named->mParent;
        }
        builder_.addInstance(key, read_pieces, textOf(named->mName),
                             is_posed ? Mat4(1) : transforms_.at(&node));
    }

    Skin skinOf(const aiMesh& source, const aiNode& node) {
        Skin skin(source.mNumVertices, transforms_.at(&node));
        for (const aiBone* const bone : std::span(source.mBones, source.mNumBones)) {
            const aiNode* const joint = findBone(node, bone->mName);
            if (joint == nullptr) {
                reading_.warnings.add(Oddity::BindPose, 0);
                return {source.mNumVertices, transforms_.at(&node)};
            }
            const Mat4 transform = transforms_.at(joint) * matrixOf(bone->mOffsetMatrix);
            for (const aiVertexWeight& weight : std::span(bone->mWeights, bone->mNumWeights)) {
                if (weight.mVertexId < source.mNumVertices) {
                    skin.addWeight(weight.mVertexId, transform, weight.mWeight);
                }
            }
        }
        return skin;
    }

    Mesh meshOf(const aiMesh& source, const std::optional<Skin>& skin) {
        MeshBuilder builder(reading_);
        Mesh& mesh = builder.mesh();
        mesh.materials = {materialAt(source.mMaterialIndex)};

        // assimp repeats a position for each corner. A colour belongs to a position, and keeps it
        // so.
        std::vector<std::uint32_t> positions(source.mNumVertices);
        for (unsigned i = 0; i < source.mNumVertices; ++i) {
            const Vec3 stored = vectorOf(source.mVertices[i]);
            const Vec3 position = skin ? skin->movePosition(i, stored) : stored;
            if (source.HasVertexColors(0)) {
                const aiColor4D& color = source.mColors[0][i];
                mesh.colors.push_back(validColor({color.r, color.g, color.b}));
                builder.addPosition(position);
                positions[i] = i;
            } else {
                positions[i] = builder.weldPosition(position);
            }
            if (source.HasNormals()) {
                const Vec3 normal = vectorOf(source.mNormals[i]);
                mesh.normals.push_back(validNormal(skin ? skin->moveNormal(i, normal) : normal));
            }
            if (source.HasTextureCoords(0)) {
                mesh.texture_coordinates.push_back(
                    validTextureCoordinate(Vec2(vectorOf(source.mTextureCoords[0][i]))));
            }
        }

        std::vector<std::uint32_t> corners;
        for (const aiFace& face : std::span(source.mFaces, source.mNumFaces)) {
            const std::span<const unsigned> indices(face.mIndices, face.mNumIndices);
            corners.clear();
            for (const unsigned index : indices) {
                corners.push_back(index < positions.size() ? positions[index]
                                                           : builder.vertexIndex(index));
            }
            for (const auto& [a, b, c] : builder.addFace(corners)) {
                if (source.HasNormals()) {
                    mesh.triangle_normals.push_back({indices[a], indices[b], indices[c]});
                }
                if (source.HasTextureCoords(0)) {
                    mesh.triangle_texture_coordinates.push_back(
                        {indices[a], indices[b], indices[c]});
                }
            }
        }

        Mesh finished = builder.finish();
        if (skin) {
            skin->keepOutward(finished);
        }
        return finished;
    }

    const Material& materialAt(unsigned index) {
        const auto [entry, is_new] = materials_.try_emplace(index);
        if (is_new && index < scene_.mNumMaterials) {
            entry->second = convert(*scene_.mMaterials[index]);
        }
        return entry->second;
    }

    Material convert(const aiMaterial& source) {
        Material material;
        if (aiString name; source.Get(AI_MATKEY_NAME, name) == AI_SUCCESS) {
            if (name == aiString(AI_DEFAULT_MATERIAL_NAME)) {
                return material;
            }
            material.name = textOf(name);
        }
        const auto read_color = [&](const char* key, unsigned type, unsigned index, Color& color) {
            if (aiColor3D found; source.Get(key, type, index, found) == AI_SUCCESS) {
                color = validColor({found.r, found.g, found.b});
            }
        };
        read_color(AI_MATKEY_COLOR_DIFFUSE, material.diffuse);
        read_color(AI_MATKEY_COLOR_SPECULAR, material.specular);
        read_color(AI_MATKEY_COLOR_EMISSIVE, material.emission);
        if (float shininess = 0;
            source.Get(AI_MATKEY_SHININESS, shininess) == AI_SUCCESS && shininess > 0) {
            material.shininess = std::min(shininess, 1000.0F);
        }

        // Exporters disagree on which end is opaque, and nobody means a surface to be invisible.
        if (float opacity = 1;
            source.Get(AI_MATKEY_OPACITY, opacity) == AI_SUCCESS && opacity > 0) {
            material.opacity = std::min(opacity, 1.0F);
        }
        if (aiString name; source.GetTexture(aiTextureType_DIFFUSE, 0, &name) == AI_SUCCESS) {
            addTexture(source, name, material);
        }
        return material;
    }

    void addTexture(const aiMaterial& source, const aiString& name, Material& material) {
        // An embedded picture without a height is a file's bytes.
        const aiTexture* const embedded = scene_.GetEmbeddedTexture(name.C_Str());
        if (embedded != nullptr && embedded->mHeight == 0) {
            auto& shared = embedded_textures_[embedded];
            if (const auto* bytes = reinterpret_cast<const std::uint8_t*>(embedded->pcData);
                !shared) {
                shared = std::make_shared<const std::vector<std::uint8_t>>(
                    bytes, bytes + embedded->mWidth);
            }
            material.embedded_texture = shared;
        } else {
            material.texture = reading_.findTexture(textOf(name));
        }

        // In these formats a texture replaces the colour.
        if (material.hasTexture()) {
            material.diffuse = Color(1);
        }
        if (aiUVTransform uv; source.Get(AI_MATKEY_UVTRANSFORM_DIFFUSE(0), uv) == AI_SUCCESS) {
            material.texture_scale = validTextureCoordinate({uv.mScaling.x, uv.mScaling.y});
            material.texture_offset =
                validTextureCoordinate({uv.mTranslation.x, uv.mTranslation.y});
        }
    }

    const aiScene& scene_;
    bool poses_skins_;
    Reading& reading_;
    AssemblyBuilder builder_;
    std::map<const aiNode*, Mat4> transforms_;
    std::size_t posed_nodes_ = 0;
    std::map<unsigned, Material> materials_;
    std::map<const aiTexture*, std::shared_ptr<const std::vector<std::uint8_t>>> embedded_textures_;
};

}  // namespace

Assembly readWithAssimp(std::string_view bytes, std::string_view extension, Reading& reading) {
    std::string mended;
    if (extension == "dae") {
        bytes = mended = daeForAssimp(bytes, reading);
    }

    Assimp::Importer importer;
    importer.SetPropertyBool(AI_CONFIG_IMPORT_COLLADA_IGNORE_UP_DIRECTION, true);
    importer.SetPropertyBool(AI_CONFIG_IMPORT_COLLADA_USE_COLLADA_NAMES, true);
    importer.SetPropertyBool(AI_CONFIG_IMPORT_NO_SKELETON_MESHES, true);
    importer.SetPropertyBool(AI_CONFIG_IMPORT_FBX_READ_ANIMATIONS, false);
    const aiScene* const scene =
        importer.ReadFileFromMemory(bytes.data(), bytes.size(), 0, std::string(extension).c_str());
    if (scene == nullptr || scene->mRootNode == nullptr) {
        reading.refuse(fmt::format("assimp cannot read it as a .{} file: {}", extension,
                                   printable(importer.GetErrorString())));
    }

    // The root is assimp's own. For DAE it holds the unit; for FBX, in some versions, a turn too.
    const Mat4 root = extension == "fbx" ? Mat4(Mat3(metresPerFbxUnit(*scene)))
                                         : matrixOf(scene->mRootNode->mTransformation);

    // An FBX node puts its mesh where it was bound. assimp's offsets for its bones cannot be relied
    // on, as some versions leave out all but the nearest ancestor of that node.
    return AssimpSceneReader(*scene, extension == "dae", reading).read(root);
}

}  // namespace kouten::readers
