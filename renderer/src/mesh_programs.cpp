#include "renderer/src/mesh_programs.h"

#include <algorithm>
#include <string>

#include <fmt/format.h>
#include <shaders.h>

#include <kouten/core/error.h>

#include "core/src/geometry/vectors.h"

namespace kouten::detail {
namespace {

glm::vec3 toLinear(const Color& color, float gamma) {
    return glm::pow(glm::max(color, 0.0F), glm::vec3(gamma));
}

}  // namespace

void MeshPrograms::prepare(const Frame& frame, const View& view) {
    if (!(frame.gamma > 0)) {
        throw Error("a frame's gamma must be above 0");
    }
    lit_.clear();
    lighting_ = {.projection = view.projection(),
                 .gamma = frame.gamma,
                 .has_shadows = frame.shadows.has_value()};
    for (std::size_t i = 0; i < frame.lights.size(); ++i) {
        const Light& light = frame.lights[i];
        const glm::vec3 color = toLinear(light.color, frame.gamma) * light.power;
        if (light.kind == LightKind::Ambient) {
            lighting_.ambient += color;
            continue;
        }

        const bool is_point = light.kind == LightKind::Point;
        const Vec3 place =
            is_point ? view.pointToView(light.vector) : view.rotation() * unitVector(light.vector);
        if (!isFinite(place)) {
            throw Error("a light needs a finite position, or a direction other than zero");
        }
        lighting_.places.emplace_back(place, is_point);
        lighting_.colors.emplace_back(color, frame.shadows && frame.shadows->light == i);
        lighting_.has_point_lights |= is_point;
    }
    if (lighting_.places.size() > kMaxLights) {
        throw Error(fmt::format("a frame has at most {} directional and point lights, not {}",
                                kMaxLights, lighting_.places.size()));
    }
}

const Program& MeshPrograms::use(const MeshDraw& draw, bool opaque_parts_only) {
    const Look& look = draw.look;
    const Program& program = find({.lights = lighting_.places.size(),
                                   .point_lights = lighting_.has_point_lights,
                                   .shadows = lighting_.has_shadows,
                                   .blends_colors = look.blends_colors,
                                   .textured = look.texture != nullptr,
                                   .highlight = !look.reflectance && look.specular != Color(0),
                                   .reflectance = look.reflectance.has_value(),
                                   .depth_offset = look.depth_offset != 0,
                                   .wireframe = look.wireframe,
                                   .opaque_parts_only = opaque_parts_only});
    program.use();
    if (std::ranges::find(lit_, &program) == lit_.end()) {
        lit_.push_back(&program);
        setLighting(program);
    }
    program.set("base_color", draw.color);
    setLook(program, look);
    return program;
}

const Program& MeshPrograms::find(const Variant& variant) {
    if (const auto known = std::ranges::find(variants_, variant); known != variants_.end()) {
        return programs_[static_cast<std::size_t>(known - variants_.begin())];
    }
    const std::string defines = fmt::format(
        "#define LIGHTS {}\n#define POINT_LIGHTS {:d}\n#define SHADOWS {:d}\n"
        "#define TEXTURED {:d}\n#define HIGHLIGHT {:d}\n#define REFLECTANCE {:d}\n"
        "#define DEPTH_OFFSET {:d}\n#define WIREFRAME {:d}\n#define OPAQUE_PARTS_ONLY {:d}\n",
        variant.lights, variant.point_lights, variant.shadows, variant.textured, variant.highlight,
        variant.reflectance, variant.depth_offset, variant.wireframe, variant.opaque_parts_only);
    const std::string_view qualifier = variant.blends_colors ? kBlendedColors : kFlatColors;
    const Program::Stage vertex = {qualifier, shaders::kMeshVert};
    const Program::Stage fragment = {defines, qualifier, shaders::kShadowGlsl, shaders::kMeshFrag};
    const Program::Stage geometry = {qualifier, shaders::kWireframeGeom};
    programs_.emplace_back(gl_, vertex, fragment, variant.wireframe ? geometry : Program::Stage{});
    variants_.push_back(variant);
    return programs_.back();
}

void MeshPrograms::setLighting(const Program& program) const {
    shadows_.bindTo(program);
    program.set("projection", lighting_.projection);
    program.set("gamma", lighting_.gamma);
    program.set("ambient", lighting_.ambient);
    program.set("light_places", lighting_.places);
    program.set("light_colors", lighting_.colors);
}

void MeshPrograms::setLook(const Program& program, const Look& look) const {
    if (const std::optional<Reflectance>& terms = look.reflectance) {
        program.set("reflectance.ambient", terms->ambient);
        program.set("reflectance.diffuse", terms->diffuse);
        program.set("reflectance.wrap", terms->wrap);
        program.set("reflectance.specular", terms->specular_spread > 0 ? terms->specular : 0);
        program.set("reflectance.specular_spread",
                    terms->specular_spread > 0 ? terms->specular_spread : 1);
        program.set("reflectance.emission", terms->emission);
    } else {
        program.set("specular", toLinear(look.specular, lighting_.gamma));
        program.set("emission", toLinear(look.emission, lighting_.gamma));
        program.set("shininess", std::max(look.shininess, 0.0F));
    }
    program.set("is_flat", static_cast<int>(look.flat));
    program.set("depth_offset", look.depth_offset);
    if (look.texture != nullptr) {
        gl_.BindTexture(GL_TEXTURE_2D, look.texture->name);
        program.set("texture_transform", look.texture_transform);
    }
}

}  // namespace kouten::detail
