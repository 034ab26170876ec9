#include "renderer/src/mesh_pass.h"

#include <algorithm>
#include <cstddef>
#include <utility>

#include <shaders.h>

namespace kouten::detail {
namespace {

/// From one vector of a matrix or a SplitVector to the next.
constexpr std::size_t kVectorStride = sizeof(glm::vec3);

void bindInstances(const Gl& gl, GLuint buffer, std::size_t first) {
    bindAttributes(gl,
                   {.buffer = buffer,
                    .stride = sizeof(PackedInstance),
                    .first_item = first,
                    .first_location = 5,
                    .per_instance = true},
                   {{3, offsetof(PackedInstance, linear)},
                    {3, offsetof(PackedInstance, linear) + kVectorStride},
                    {3, offsetof(PackedInstance, linear) + 2 * kVectorStride},
                    {3, offsetof(PackedInstance, normal_matrix)},
                    {3, offsetof(PackedInstance, normal_matrix) + kVectorStride},
                    {3, offsetof(PackedInstance, normal_matrix) + 2 * kVectorStride},
                    {3, offsetof(PackedInstance, anchor)},
                    {3, offsetof(PackedInstance, anchor) + kVectorStride},
                    {3, offsetof(PackedInstance, offset)},
                    {4, offsetof(PackedInstance, tint)}});
}

}  // namespace

MeshPass::MeshPass(const Gl& gl, const ShadowMap& shadows)
    : gl_(gl), shadows_(shadows), programs_(gl, shadows) {
    // The pool is one instance that changes nothing.
    const PackedInstance unmoved{glm::mat3(1), glm::mat3(1), {}, glm::vec3(0), Rgba(1)};
    upload(gl, pool_instance_, std::span(&unmoved, 1), GL_STATIC_DRAW);
    gl.BindVertexArray(pool_attributes_);
    bindInstances(gl, pool_instance_, 0);
    bindAttributes(gl, {.buffer = pool_, .stride = sizeof(PooledVertex)},
                   {{3, offsetof(PooledVertex, position)},
                    {3, offsetof(PooledVertex, normal)},
                    {2, offsetof(PooledVertex, texture_coordinate)},
                    {4, offsetof(PooledVertex, color)}});

    // The low part of each position is the anchor's zero. In OpenGL 3.3, an input without an array
    // is undefined once another draw has given it one.
    bindAttributes(gl,
                   {.buffer = pool_instance_,
                    .stride = sizeof(PackedInstance),
                    .first_location = 4,
                    .per_instance = true},
                   {{3, offsetof(PackedInstance, anchor)}});
}

void MeshPass::prepare(const Frame& frame, const View& view, GpuCache& cache) {
    programs_.prepare(frame, view);
    queue_ = queueMeshes(frame, view, cache);
    upload(gl_, instances_, queue_.instances, GL_STREAM_DRAW);
    upload(gl_, pool_, queue_.pool, GL_STREAM_DRAW);
}

void MeshPass::drawShadows() {
    if (!depth_program_) {
        depth_program_.emplace(gl_, Program::Stage{kFlatColors, shaders::kMeshVert},
                               Program::Stage{shaders::kDepthFrag});
    }
    depth_program_->use();
    depth_program_->set("projection", shadows_.projection());
    gl_.Enable(GL_DEPTH_TEST);
    gl_.DepthFunc(GL_LESS);
    gl_.Disable(GL_CULL_FACE);

    // What is nearer the light than the region still casts its shadow into it.
    gl_.Enable(GL_DEPTH_CLAMP);
    for (const MeshDraw& draw : queue_.opaque) {
        if (draw.castsShadow()) {
            bindMesh(draw);
            drawTriangles(*depth_program_, draw, draw.batch.first);
        }
    }
    gl_.Disable(GL_DEPTH_CLAMP);
}

void MeshPass::drawOpaque() {
    gl_.Enable(GL_DEPTH_TEST);
    drawOpaque(false);
    drawHidden();
    drawOpaque(true);
}

void MeshPass::drawOpaque(bool showing_through) {
    gl_.DepthFunc(GL_LESS);
    gl_.DepthMask(GL_TRUE);
    gl_.Disable(GL_BLEND);
    for (const bool is_partly : {false, true}) {
        for (const MeshDraw& draw : is_partly ? queue_.partly_opaque : queue_.opaque) {
            if ((draw.look.hidden_color.a > 0) == showing_through) {
                drawWhole(programs_.use(draw, is_partly), draw);
            }
        }
    }
}

/// It comes before these surfaces have any depth, so that they do not show through themselves.
void MeshPass::drawHidden() {
    gl_.DepthFunc(GL_GREATER);
    gl_.DepthMask(GL_FALSE);
    gl_.Enable(GL_BLEND);
    for (const std::vector<MeshDraw>* draws : {&queue_.opaque, &queue_.translucent}) {
        for (const MeshDraw& draw : *draws) {
            if (draw.look.hidden_color.a > 0) {
                MeshDraw hidden = draw;
                hidden.color = {Color(0), draw.color.a * draw.look.hidden_color.a};
                hidden.look.emission = draw.look.hidden_color;
                hidden.look.specular = Color(0);
                hidden.look.reflectance.reset();
                drawWhole(programs_.use(hidden, false), hidden);
            }
        }
    }
}

void MeshPass::drawTranslucent(const View& view) {
    gl_.Enable(GL_DEPTH_TEST);
    gl_.DepthFunc(GL_LESS);  // So the opaque parts, which are there already, are passed over.
    gl_.DepthMask(GL_FALSE);
    gl_.Enable(GL_BLEND);
    for (const MeshDraw& draw : queue_.translucent) {
        const Program& program = programs_.use(draw, false);
        if (draw.mesh == nullptr) {
            drawWhole(program, draw);  // The pool is sorted already.
            continue;
        }
        bindMesh(draw);
        bindSortedTriangles(draw, view);
        cull(program, draw, true, draw.look.cull_back);
        drawTriangles(program, draw, 0);
        cull(program, draw, draw.look.cull_front, true);
        drawTriangles(program, draw, 0);
    }
}

void MeshPass::bindMesh(const MeshDraw& draw) const {
    if (draw.mesh == nullptr) {
        gl_.BindVertexArray(pool_attributes_);
        return;
    }
    const MeshBuffers& buffers = *draw.mesh->buffers;
    gl_.BindVertexArray(attributes_);
    gl_.BindBuffer(GL_ELEMENT_ARRAY_BUFFER, buffers.triangles);
    bindAttributes(gl_, {.buffer = buffers.vertices, .stride = sizeof(PackedVertex)},
                   {{3, offsetof(PackedVertex, position)},
                    {3, offsetof(PackedVertex, normal)},
                    {2, offsetof(PackedVertex, texture_coordinate)},
                    {4, offsetof(PackedVertex, color), GL_UNSIGNED_BYTE},
                    {3, offsetof(PackedVertex, position) + kVectorStride}});
    bindInstances(gl_, instances_, draw.first_instance);
}

void MeshPass::bindSortedTriangles(const MeshDraw& draw, const View& view) const {
    const PackedMesh& mesh = draw.mesh->packed;
    const PackedInstance& instance = queue_.instances[draw.first_instance];
    using Entry = std::pair<float, TriangleIndices>;
    std::vector<Entry> entries;
    entries.reserve(draw.batch.count);
    for (std::size_t i = draw.batch.first; i < draw.batch.first + draw.batch.count; ++i) {
        const double distance = view.distanceTo(instance.pointToView(mesh.centers[i]));
        entries.emplace_back(static_cast<float>(distance), mesh.triangles[i]);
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
    if (draw.look.wireframe) {
        program.set("cull_anticlockwise", static_cast<int>(front));
        program.set("cull_clockwise", static_cast<int>(back));
    }
    if (draw.look.wireframe || !(front || back)) {
        gl_.Disable(GL_CULL_FACE);
        return;
    }
    gl_.Enable(GL_CULL_FACE);
    gl_.CullFace(!back ? GL_FRONT : !front ? GL_BACK : GL_FRONT_AND_BACK);
}

void MeshPass::drawTriangles(const Program& program, const MeshDraw& draw,
                             std::size_t first) const {
    program.set("clip_equation", draw.look.clip_equation);
    if (draw.look.clip_equation != glm::vec4(0)) {
        gl_.Enable(GL_CLIP_DISTANCE0);
    }
    const auto corners = static_cast<GLsizei>(3 * draw.batch.count);
    if (draw.mesh == nullptr) {
        gl_.DrawArrays(GL_TRIANGLES, static_cast<GLint>(3 * first), corners);
    } else {
        gl_.DrawElementsInstanced(GL_TRIANGLES, corners, GL_UNSIGNED_INT,
                                  bufferOffset(first * sizeof(TriangleIndices)),
                                  static_cast<GLsizei>(draw.instance_count));
    }
    gl_.Disable(GL_CLIP_DISTANCE0);
}

void MeshPass::drawWhole(const Program& program, const MeshDraw& draw) const {
    bindMesh(draw);
    cull(program, draw, draw.look.cull_front, draw.look.cull_back);
    drawTriangles(program, draw, draw.batch.first);
}

}  // namespace kouten::detail
