#include "models/src/readers/gltf/materials.h"

#include <algorithm>
#include <cmath>

#include <fmt/format.h>
#include <glm/ext/vector_double4.hpp>

#include "models/src/readers/mesh_builder.h"

namespace kouten::readers::gltf {
namespace {

glm::dvec4 numbersOf(const std::vector<double>& list, glm::dvec4 numbers) {
    std::copy_n(list.begin(), std::min<std::size_t>(list.size(), 4), &numbers.x);
    return numbers;
}

glm::dvec4 numbersOf(const tinygltf::Value& list, glm::dvec4 numbers) {
    for (int i = 0; i < 4 && static_cast<std::size_t>(i) < list.ArrayLen(); ++i) {
        numbers[i] = list.Get(i).GetNumberAsDouble();
    }
    return numbers;
}

/// That of KHR_texture_transform: a scaling, a turn and an offset.
Mat3 textureTransformOf(const tinygltf::Value& extension) {
    const glm::dvec4 scale = numbersOf(memberOf(extension, "scale"), glm::dvec4(1));
    const glm::dvec4 offset = numbersOf(memberOf(extension, "offset"), glm::dvec4(0));
    const double angle = memberOf(extension, "rotation").GetNumberAsDouble();
    return {Vec3(std::cos(angle), -std::sin(angle), 0) * scale.x,
            Vec3(std::sin(angle), std::cos(angle), 0) * scale.y, Vec3(offset.x, offset.y, 1)};
}

}  // namespace

Shading readShading(Document& document, int index) {
    Shading shading;
    if (index < 0) {
        return shading;
    }
    const tinygltf::Material& source = document.at(document.model().materials, index, "material");
    const tinygltf::PbrMetallicRoughness& metallic = source.pbrMetallicRoughness;
    const tinygltf::Value glossy =
        memberOf(source.extensions, "KHR_materials_pbrSpecularGlossiness");
    const glm::dvec4 color = numbersOf(memberOf(glossy, "diffuseFactor"),
                                       numbersOf(metallic.baseColorFactor, glm::dvec4(1)));
    const bool is_opaque = source.alphaMode == "OPAQUE";

    // Emission that a texture confines would light up the whole surface without it.
    const bool glows_evenly = source.emissiveTexture.index < 0;
    shading.base_color = Vec3(color);
    shading.material = {
        .name = source.name.empty() ? fmt::format("material {}", index) : source.name,
        .diffuse = displayColor(shading.base_color),
        .emission = displayColor(
            glows_evenly ? Vec3(numbersOf(source.emissiveFactor, glm::dvec4(0))) : Vec3(0)),
        .opacity = is_opaque ? 1 : validColor(Vec3(color.a)).x,
        .ignores_texture_alpha = is_opaque};

    const tinygltf::TextureInfo& use = metallic.baseColorTexture;
    const int texture = indexOf(memberOf(memberOf(glossy, "diffuseTexture"), "index"), use.index);
    if (texture >= 0) {
        if (const int image = document.at(document.model().textures, texture, "texture").source;
            image >= 0) {
            document.setTexture(image, shading.material);
        }
        const tinygltf::Value transform = memberOf(use.extensions, "KHR_texture_transform");
        shading.texture_coordinates =
            fmt::format("TEXCOORD_{}", indexOf(memberOf(transform, "texCoord"), use.texCoord));
        shading.texture_transform = textureTransformOf(transform);
    }
    return shading;
}

Color displayColor(const Vec3& linear) {
    Vec3 color = validColor(linear);
    for (int i = 0; i < 3; ++i) {
        color[i] =
            color[i] < 0.0031308 ? 12.92 * color[i] : 1.055 * std::pow(color[i], 1 / 2.4) - 0.055;
    }
    return color;
}

}  // namespace kouten::readers::gltf
