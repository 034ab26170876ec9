// DAE and FBX. None of assimp's steps is run on the scene: they would round the nodes' places
// to float, and lose the faces.

#include <algorithm>
#include <map>
#include <memory>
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

class AssimpSceneReader {
public:
    AssimpSceneReader(const aiScene& scene, Reading& reading)
        : scene_(scene), reading_(reading), builder_(reading) {}

    Assembly read(const Mat4& root_transform) {
        std::vector<std::pair<const aiNode*, Mat4>> stack{{scene_.mRootNode, root_transform}};
        while (!stack.empty()) {
            const auto [node, transform] = stack.back();
            stack.pop_back();
            addNode(*node, transform);
            for (unsigned child = node->mNumChildren; child-- > 0;) {
                const aiNode* const next = node->mChildren[child];
                stack.emplace_back(next, transform * matrixOf(next->mTransformation));
            }
        }
        return builder_.finish();
    }

private:
    void addNode(const aiNode& node, const Mat4& transform) {
        const std::vector<std::size_t> pieces(node.mMeshes, node.mMeshes + node.mNumMeshes);
        const auto read_pieces = [&] {
            std::vector<Mesh> meshes(pieces.size());
            std::ranges::transform(pieces, meshes.begin(), [&](std::size_t piece) {
                if (piece >= scene_.mNumMeshes) {
                    reading_.refuse("a node names a mesh that the file lacks");
                }
                return meshOf(*scene_.mMeshes[piece]);
            });
            return meshes;
        };

        // assimp makes up names that start so for nodes that have none.
        const aiNode* named = &node;
        while (named->mParent != nullptr &&
               std::string_view(named->mName.C_Str()).starts_with("$")) {
            named = named->mParent;
        }
        builder_.addInstance(pieces, read_pieces, textOf(named->mName), transform);
    }

    Mesh meshOf(const aiMesh& source) {
        if (source.HasBones()) {
            reading_.warnings.add(Oddity::Skin, 0);
        }
        MeshBuilder builder(reading_);
        Mesh& mesh = builder.mesh();
        mesh.materials = {materialAt(source.mMaterialIndex)};

        // assimp repeats a position for each corner. A colour belongs to a position, and keeps it
        // so.
        std::vector<std::uint32_t> positions(source.mNumVertices);
        for (unsigned i = 0; i < source.mNumVertices; ++i) {
            if (source.HasVertexColors(0)) {
                const aiColor4D& color = source.mColors[0][i];
                mesh.colors.push_back(validColor({color.r, color.g, color.b}));
                builder.addPosition(vectorOf(source.mVertices[i]));
                positions[i] = i;
            } else {
                positions[i] = builder.weldPosition(vectorOf(source.mVertices[i]));
            }
            if (source.HasNormals()) {
                mesh.normals.push_back(validNormal(vectorOf(source.mNormals[i])));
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
        return builder.finish();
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
    Reading& reading_;
    AssemblyBuilder builder_;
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
    return AssimpSceneReader(*scene, reading).read(root);
}

}  // namespace kouten::readers
