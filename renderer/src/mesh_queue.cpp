#include "renderer/src/mesh_queue.h"

#include <algorithm>
#include <bit>
#include <cmath>

#include <kouten/core/error.h>

#include "core/src/geometry/vectors.h"
#include "renderer/src/coarse_mesh.h"
#include "renderer/src/mesh_pool.h"

namespace kouten::detail {
namespace {

/// In a draft, a surface with more triangles than this is coarsened, with cells of at most so many
/// pixels.
constexpr std::size_t kMostTrianglesInDraft = 50'000;
constexpr double kLargestDraftCell = 14;

/// The inverse transpose, up to a positive factor that keeps it within the range of float.
Mat3 normalMatrix(const Mat3& linear, bool mirrors) {
    const Mat3 cofactors(glm::cross(linear[1], linear[2]), glm::cross(linear[2], linear[0]),
                         glm::cross(linear[0], linear[1]));
    const double largest = std::max({largestMagnitude(cofactors[0]), largestMagnitude(cofactors[1]),
                                     largestMagnitude(cofactors[2])});
    return cofactors / (mirrors ? -largest : largest);
}

const Material& materialOf(const Surface& surface, const Batch& batch) {
    static const Material plain;
    if (surface.material) {
        return *surface.material;
    }
    return surface.mesh->materials.empty() ? plain : surface.mesh->materials[batch.material];
}

class MeshQueuer {
public:
    MeshQueuer(const Frame& frame, const View& view, GpuCache& cache)
        : frame_(frame), view_(view), cache_(cache) {}

    MeshQueue queue() && {
        for (const Surface& surface : frame_.surfaces) {
            addSurface(surface);
        }
        sortTranslucent();
        poolSmallDraws(queue_, view_);
        return std::move(queue_);
    }

private:
    void addSurface(const Surface& surface) {
        if (!surface.mesh) {
            throw Error("a surface needs a mesh");
        }
        if (!std::isfinite(surface.depth_offset)) {
            throw Error("a surface's depth offset must be finite");
        }
        const GpuMesh& mesh = meshFor(surface);
        for (const bool mirrored : {false, true}) {
            for (const bool translucent : {false, true}) {
                run_.clear();
                for (const Instance& instance : surface.instances) {
                    if (instance.placement.mirrors() == mirrored &&
                        (instance.tint.a < 1) == translucent) {
                        run_.push_back(&instance);
                    }
                }
                if (!run_.empty()) {
                    addRun(surface, mesh);
                }
            }
        }
    }

    const GpuMesh& meshFor(const Surface& surface) {
        const GpuMesh& mesh = cache_.mesh(surface);
        if (!frame_.is_draft ||
            mesh.packed.triangles.size() * surface.instances.size() <= kMostTrianglesInDraft) {
            return mesh;
        }

        // An instance's anchor is its nearest point, where its cells look largest.
        double pixels_across = 0;
        for (const Instance& instance : surface.instances) {
            const PackedInstance packed = packInstance(instance, mesh.packed, view_);
            const float stretch =
                std::max({glm::length(packed.linear[0]), glm::length(packed.linear[1]),
                          glm::length(packed.linear[2])});
            pixels_across =
                std::max(pixels_across, 2 * stretch * view_.focalLength() /
                                            view_.divisorAt(glm::length(packed.offset)));
        }
        const double cells =
            std::max(pixels_across / (kLargestDraftCell * frame_.pixel_scale), 4.0);
        return cells <= kMostCellsAcross
                   ? cache_.coarseMesh(surface,
                                       std::bit_ceil(static_cast<unsigned>(std::ceil(cells))))
                   : mesh;
    }

    void addRun(const Surface& surface, const GpuMesh& mesh) {
        MeshDraw draw{.mesh = &mesh,
                      .first_instance = queue_.instances.size(),
                      .instance_count = run_.size(),
                      .mirrored = run_.front()->placement.mirrors()};
        for (const Instance* instance : run_) {
            queue_.instances.push_back(packInstance(*instance, mesh.packed, view_));
        }
        for (const Batch& batch : mesh.packed.batches) {
            draw.batch = batch;
            dress(draw, surface);
            addDraw(draw, surface);
        }
    }

    /// Gives a draw its look and its colour.
    void dress(MeshDraw& draw, const Surface& surface) {
        const Material& material = materialOf(surface, draw.batch);
        const bool is_textured = material.hasTexture() && draw.batch.has_texture_coordinates;
        draw.look = {.texture = is_textured ? cache_.texture(material) : nullptr,
                     .texture_transform = {material.texture_scale, material.texture_offset},
                     .specular = material.specular,
                     .emission = material.emission,
                     .shininess = material.shininess,
                     .reflectance = surface.reflectance,
                     .depth_offset = static_cast<float>(surface.depth_offset / view_.unit()),
                     .clip_equation = view_.clipEquation(surface.clip),
                     .hidden_color = surface.hidden_color,
                     .blends_colors = !surface.face_colors && !surface.mesh->colors.empty(),
                     .flat = surface.flat,
                     .wireframe = surface.wireframe,
                     .cull_front = surface.cull_front,
                     .cull_back = surface.cull_back};

        // Some exporters write black for a colour that a texture replaces.
        const bool is_replaced = draw.look.texture != nullptr && !material.texture.empty() &&
                                 material.diffuse == Color(0);
        const bool has_own_colors = surface.face_colors || !surface.mesh->colors.empty();
        draw.color = {has_own_colors || is_replaced ? Color(1) : material.diffuse,
                      material.opacity};
    }

    void addDraw(const MeshDraw& draw, const Surface& surface) {
        const GpuTexture* texture = draw.look.texture;
        const bool is_all_translucent = run_.front()->tint.a < 1 || draw.color.a < 1;
        const bool is_some_translucent =
            draw.batch.has_translucent_faces || (texture != nullptr && !texture->is_opaque);
        if (!is_all_translucent && !is_some_translucent) {
            queue_.opaque.push_back(draw);
            addCasters(draw, surface);
            return;
        }
        if (!is_all_translucent) {
            queue_.partly_opaque.push_back(draw);
        }
        for (std::size_t i = 0; i < draw.instance_count; ++i) {
            MeshDraw& single = queue_.translucent.emplace_back(draw);
            single.first_instance += i;
            single.instance_count = 1;
        }
    }

    void addCasters(const MeshDraw& draw, const Surface& surface) {
        if (frame_.shadows && draw.castsShadow()) {
            for (const Instance* instance : run_) {
                const Placement& placement = instance->placement;
                queue_.casters.push_back({draw.mesh->serial, draw.batch.first, placement.linear(),
                                          placement.pointToWorld(Vec3(0)), surface.clip});
            }
        }
    }

    void sortTranslucent() {
        std::ranges::stable_sort(queue_.translucent, std::greater(), [&](const MeshDraw& draw) {
            const PackedInstance& instance = queue_.instances[draw.first_instance];
            return view_.distanceTo(instance.pointToView(draw.batch.center)) +
                   draw.look.depth_offset;
        });
    }

    const Frame& frame_;
    const View& view_;
    GpuCache& cache_;
    MeshQueue queue_;

    /// The instances in hand. All or none of them are mirrored, and all or none are translucent.
    std::vector<const Instance*> run_;
};

}  // namespace

PackedInstance packInstance(const Instance& instance, const PackedMesh& mesh, const View& view) {
    const Placement& placement = instance.placement;
    const Vec3 eye = (placement.pointToLocal(view.eye()) - mesh.origin) / mesh.scale;
    const Vec3 anchor = glm::clamp(eye, -mesh.extent, mesh.extent);
    const Mat3 linear = view.rotation() * placement.linear() * (mesh.scale / view.unit());
    return {.linear = linear,
            .normal_matrix = normalMatrix(linear, placement.mirrors()),
            .anchor = SplitVector(anchor),
            .offset = view.pointToView(placement.pointToWorld(mesh.origin)) + linear * anchor,
            .tint = instance.tint};
}

MeshQueue queueMeshes(const Frame& frame, const View& view, GpuCache& cache) {
    return MeshQueuer(frame, view, cache).queue();
}

}  // namespace kouten::detail
