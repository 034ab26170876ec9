#include "renderer/src/mesh_pass.h"

#include <algorithm>
#include <cstddef>
#include <string>
#include <utility>

#include <fmt/core.h>
#include <shaders.h>

#include <kouten/core/error.h>

#include "core/src/vectors.h"

namespace kouten::detail {
namespace {

glm::vec3 toLinear(const Color& color, float gamma) {
    return glm::pow(glm::max(color, 0.0F), glm::vec3(gamma));
}

/// What multiplies the colours of the vertices and the texture.
Color baseColorOf(const MeshDraw& draw, const Material& material) {
    const bool has_own_colors = draw.surface->face_colors || !draw.surface->mesh->colors.empty();

    // Some exporters write black for a colour that a texture replaces.
    const bool is_replaced = draw.texture != nullptr && material.diffuse == Color(0);
    return has_own_colors || is_replaced ? Color(1) : material.diffuse;
}

}  // namespace

MeshPass::MeshPass(const Gl& gl, const ShadowMap& shadows)
    : gl_(gl), shadows_(shadows), depth_program_(gl, {shaders::kMeshVert}, {shaders::kDepthFrag}) {}

MeshPass::Lighting MeshPass::lightingOf(const Frame& frame, const View& view) {
    if (!(frame.gamma > 0)) {
        throw Error("a frame's gamma must be above 0");
    }
    Lighting lighting{.projection = view.projection(), .gamma = frame.gamma};
    for (std::size_t i = 0; i < frame.lights.size(); ++i) {
        const Light& light = frame.lights[i];
        const glm::vec3 color = toLinear(light.color, frame.gamma) * light.power;
        if (light.kind == LightKind::Ambient) {
            lighting.ambient += color;
            continue;
        }

        const bool is_point = light.kind == LightKind::Point;
        const Vec3 place =
            is_point ? view.pointToView(light.vector) : view.rotation() * unitVector(light.vector);
        if (!isFinite(place)) {
            throw Error("a light needs a finite position, or a direction other than zero");
        }
        lighting.places.emplace_back(place, is_point);
        lighting.colors.emplace_back(color, frame.shadows && frame.shadows->light == i);
    }
    if (lighting.places.size() > kMaxLights) {
        throw Error(fmt::format("a frame has at most {} directional and point lights, not {}",
                                kMaxLights, lighting.places.size()));
    }
    return lighting;
}

void MeshPass::prepare(const Frame& frame, const View& view, GpuCache& cache) {
    lighting_ = lightingOf(frame, view);
    queue_ = queueMeshes(frame, view, cache);
    upload(gl_, instances_, queue_.instances, GL_STREAM_DRAW);
}

void MeshPass::drawShadows() {
    depth_program_.use();
    depth_program_.set("projection", shadows_.projection());
    gl_.Enable(GL_DEPTH_TEST);
    gl_.DepthFunc(GL_LESS);
    gl_.Disable(GL_CULL_FACE);

    // What is nearer the light than the region still casts its shadow into it.
    gl_.Enable(GL_DEPTH_CLAMP);
    for (const MeshDraw& draw : queue_.opaque) {
        if (!draw.surface->wireframe && !(draw.surface->cull_front && draw.surface->cull_back)) {
            bindMesh(draw);
            drawTriangles(draw, draw.batch->first);
        }
    }
    gl_.Disable(GL_DEPTH_CLAMP);
}

void MeshPass::drawOpaque() {
    program_in_use_ = nullptr;
    gl_.Enable(GL_DEPTH_TEST);
    gl_.DepthFunc(GL_LESS);
    gl_.DepthMask(GL_TRUE);
    gl_.Disable(GL_BLEND);
    for (const MeshDraw& draw : queue_.opaque) {
        drawWhole(useMaterial(draw, false), draw);
    }
    for (const MeshDraw& draw : queue_.partly_opaque) {
        drawWhole(useMaterial(draw, true), draw);
    }
}

void MeshPass::drawTranslucent() {
    program_in_use_ = nullptr;
    gl_.DepthFunc(GL_LESS);  // So the opaque parts, which are there already, are passed over.
    gl_.DepthMask(GL_FALSE);
    gl_.Enable(GL_BLEND);
    for (const MeshDraw& draw : queue_.translucent) {
        const Program& program = useMaterial(draw, false);
        bindMesh(draw);
        bindSortedTriangles(draw);
        cull(program, draw, true, draw.surface->cull_back);
        drawTriangles(draw, 0);
        cull(program, draw, draw.surface->cull_front, true);
        drawTriangles(draw, 0);
    }
}

const Program& MeshPass::useProgram(Variant variant) {
    std::optional<Program>& program =
        programs_[(variant.textured ? 4 : 0) + (variant.wireframe ? 2 : 0) +
                  (variant.opaque_parts_only ? 1 : 0)];
    if (!program) {
        const std::string defines = fmt::format(
            "#define MAX_LIGHTS {}\n#define TEXTURED {:d}\n#define WIREFRAME {:d}\n"
            "#define OPAQUE_PARTS_ONLY {:d}\n",
            kMaxLights, variant.textured, variant.wireframe, variant.opaque_parts_only);
        const Program::Stage vertex = {shaders::kMeshVert};
        const Program::Stage fragment = {defines, shaders::kShadowGlsl, shaders::kMeshFrag};
        const Program::Stage geometry = {shaders::kWireframeGeom};
        program.emplace(gl_, vertex, fragment, variant.wireframe ? geometry : Program::Stage{});
    }

    if (program_in_use_ != &*program) {
        program_in_use_ = &*program;
        program->use();
        shadows_.bindTo(*program);
        program->set("projection", lighting_.projection);
        program->set("gamma", lighting_.gamma);
        program->set("ambient", lighting_.ambient);
        program->set("light_count", static_cast<int>(lighting_.places.size()));
        program->set("light_places", lighting_.places);
        program->set("light_colors", lighting_.colors);
    }
    return *program;
}

const Program& MeshPass::useMaterial(const MeshDraw& draw, bool opaque_parts_only) {
    const Program& program =
        useProgram({draw.texture != nullptr, draw.surface->wireframe, opaque_parts_only});
    const Material plain;
    const Material& material = draw.material != nullptr ? *draw.material : plain;
    program.set("base_color", Rgba(baseColorOf(draw, material), material.opacity));
    program.set("specular", toLinear(material.specular, lighting_.gamma));
    program.set("emission", toLinear(material.emission, lighting_.gamma));
    program.set("shininess", std::max(material.shininess, 0.0F));
    program.set("is_flat", static_cast<int>(draw.surface->flat));
    if (draw.texture != nullptr) {
        gl_.BindTexture(GL_TEXTURE_2D, draw.texture->name);
    }
    return program;
}

void MeshPass::bindMesh(const MeshDraw& draw) const {
    constexpr std::size_t kNext = sizeof(glm::vec3);
    gl_.BindVertexArray(attributes_);
    gl_.BindBuffer(GL_ELEMENT_ARRAY_BUFFER, draw.mesh->triangles);
    bindAttributes(gl_, {.buffer = draw.mesh->vertices, .stride = sizeof(PackedVertex)},
                   {{3, offsetof(PackedVertex, position)},
                    {3, offsetof(PackedVertex, position) + kNext},
                    {3, offsetof(PackedVertex, normal)},
                    {2, offsetof(PackedVertex, texture_coordinate)},
                    {4, offsetof(PackedVertex, color), GL_UNSIGNED_BYTE}});
    bindAttributes(gl_,
                   {.buffer = instances_,
                    .stride = sizeof(PackedInstance),
                    .first_item = draw.first_instance,
                    .first_location = 5,
                    .per_instance = true},
                   {{3, offsetof(PackedInstance, linear)},
                    {3, offsetof(PackedInstance, linear) + kNext},
                    {3, offsetof(PackedInstance, linear) + 2 * kNext},
                    {3, offsetof(PackedInstance, normal_matrix)},
                    {3, offsetof(PackedInstance, normal_matrix) + kNext},
                    {3, offsetof(PackedInstance, normal_matrix) + 2 * kNext},
                    {3, offsetof(PackedInstance, anchor)},
                    {3, offsetof(PackedInstance, anchor) + kNext},
                    {3, offsetof(PackedInstance, offset)},
                    {4, offsetof(PackedInstance, tint)}});
}

void MeshPass::bindSortedTriangles(const MeshDraw& draw) const {
    const PackedMesh& mesh = draw.mesh->packed;
    const PackedInstance& instance = queue_.instances[draw.first_instance];
    using Entry = std::pair<float, TriangleIndices>;
    std::vector<Entry> entries;
    entries.reserve(draw.batch->count);
    for (std::size_t i = draw.batch->first; i < draw.batch->first + draw.batch->count; ++i) {
        entries.emplace_back(instance.distanceTo(mesh.centers[i]), mesh.triangles[i]);
    }
    std::ranges::stable_sort(entries, std::greater(), &Entry::first);

    std::vector<TriangleIndices> triangles(entries.size());
    std::ranges::transform(entries, triangles.begin(), &Entry::second);
    upload(gl_, sorted_triangles_, triangles, GL_STREAM_DRAW);
    gl_.BindBuffer(GL_ELEMENT_ARRAY_BUFFER, sorted_triangles_);
}

void MeshPass::cull(const Program& program, const MeshDraw& draw, bool front, bool back) const {
    if (draw.mirrored) {
        std::swap(front, back);
    }
    if (draw.surface->wireframe) {
        program.set("cull_anticlockwise", static_cast<int>(front));
        program.set("cull_clockwise", static_cast<int>(back));
    }
    if (draw.surface->wireframe || !(front || back)) {
        gl_.Disable(GL_CULL_FACE);
        return;
    }
    gl_.Enable(GL_CULL_FACE);
    gl_.CullFace(!back ? GL_FRONT : !front ? GL_BACK : GL_FRONT_AND_BACK);
}

void MeshPass::drawTriangles(const MeshDraw& draw, std::size_t first) const {
    gl_.DrawElementsInstanced(GL_TRIANGLES, static_cast<GLsizei>(3 * draw.batch->count),
                              GL_UNSIGNED_INT, bufferOffset(first * sizeof(TriangleIndices)),
                              static_cast<GLsizei>(draw.instance_count));
}

void MeshPass::drawWhole(const Program& program, const MeshDraw& draw) const {
    bindMesh(draw);
    cull(program, draw, draw.surface->cull_front, draw.surface->cull_back);
    drawTriangles(draw, draw.batch->first);
}

}  // namespace kouten::detail
