#include "renderer/src/mesh_queue.h"

#include <algorithm>

#include <kouten/core/error.h>

#include "core/src/vectors.h"

namespace kouten::detail {
namespace {

/// The inverse transpose, up to a positive factor that keeps it within the range of float.
Mat3 normalMatrix(const Mat3& linear, bool mirrors) {
    const Mat3 cofactors(glm::cross(linear[1], linear[2]), glm::cross(linear[2], linear[0]),
                         glm::cross(linear[0], linear[1]));
    const double largest = std::max({largestMagnitude(cofactors[0]), largestMagnitude(cofactors[1]),
                                     largestMagnitude(cofactors[2])});
    return cofactors / (mirrors ? -largest : largest);
}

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

const Material* materialOf(const Surface& surface, const Batch& batch) {
    if (surface.material) {
        return &*surface.material;
    }
    return surface.mesh->materials.empty() ? nullptr : &surface.mesh->materials[batch.material];
}

/// Queues each batch for a run of instances that are all tinted translucent, or all not.
void queueBatches(MeshDraw draw, bool is_tint_translucent, GpuCache& cache, MeshQueue& queue) {
    for (const Batch& batch : draw.mesh->packed.batches) {
        draw.batch = &batch;
        draw.material = materialOf(*draw.surface, batch);
        const bool is_textured = draw.material != nullptr && !draw.material->texture.empty() &&
                                 batch.has_texture_coordinates;
        draw.texture = is_textured ? cache.texture(draw.material->texture) : nullptr;

        const bool is_all_translucent =
            is_tint_translucent || (draw.material != nullptr && draw.material->opacity < 1);
        const bool is_some_translucent =
            batch.has_translucent_faces || (draw.texture != nullptr && !draw.texture->is_opaque);
        if (!is_all_translucent && !is_some_translucent) {
            queue.opaque.push_back(draw);
            continue;
        }
        if (!is_all_translucent) {
            queue.partly_opaque.push_back(draw);
        }
        for (std::size_t i = 0; i < draw.instance_count; ++i) {
            MeshDraw& single = queue.translucent.emplace_back(draw);
            single.first_instance += i;
            single.instance_count = 1;
        }
    }
}

void queueSurface(const Surface& surface, const View& view, GpuCache& cache, MeshQueue& queue) {
    if (!surface.mesh) {
        throw Error("a surface needs a mesh");
    }
    const GpuMesh& mesh = cache.mesh(surface);
    for (const bool mirrored : {false, true}) {
        for (const bool translucent : {false, true}) {
            MeshDraw draw{.surface = &surface, .mesh = &mesh, .mirrored = mirrored};
            draw.first_instance = queue.instances.size();
            for (const Instance& instance : surface.instances) {
                if (instance.placement.mirrors() == mirrored &&
                    (instance.tint.a < 1) == translucent) {
                    queue.instances.push_back(packInstance(instance, mesh.packed, view));
                    ++draw.instance_count;
                }
            }
            if (draw.instance_count > 0) {
                queueBatches(draw, translucent, cache, queue);
            }
        }
    }
}

}  // namespace

MeshQueue queueMeshes(const Frame& frame, const View& view, GpuCache& cache) {
    MeshQueue queue;
    for (const Surface& surface : frame.surfaces) {
        queueSurface(surface, view, cache, queue);
    }
    std::ranges::stable_sort(queue.translucent, std::greater(), [&](const MeshDraw& draw) {
        return queue.instances[draw.first_instance].distanceTo(draw.batch->center);
    });
    return queue;
}

}  // namespace kouten::detail
