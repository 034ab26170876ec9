#include "graphics3d/src/painting/nearest_depth.h"

#include <algorithm>

#include <glm/matrix.hpp>

#include "core/src/geometry/vectors.h"

namespace kouten::graphics3d {

double NearestDepth::of(const Frame& frame) {
    std::erase_if(extents_, [](const auto& entry) { return entry.first.expired(); });

    // What lies wholly behind the camera does not count.
    double nearest = kInfinity;
    const auto include = [&](double least, double greatest) {
        if (greatest > 0) {
            nearest = std::min(nearest, least);
        }
    };
    for (const Surface& surface : frame.surfaces) {
        const Extent& extent = extentOf(surface.mesh);
        for (const Instance& instance : surface.instances) {
            const Vec3 view_axis = glm::transpose(instance.placement.linear())[2];
            const double depth = -instance.placement.pointToWorld(extent.center).z;
            const double reach = glm::dot(magnitudesOf(view_axis), extent.half_size);
            include(depth - reach + std::min(surface.depth_offset, 0.0), depth + reach);
        }
    }
    for (const Line& line : frame.lines) {
        include(-std::max(line.from.z, line.to.z), -std::min(line.from.z, line.to.z));
    }
    for (const Dot& dot : frame.dots) {
        include(-dot.center.z, -dot.center.z);
    }
    for (const Label& label : frame.labels) {
        include(-label.position.z, -label.position.z);
    }
    for (const Picture& picture : frame.pictures) {
        include(-picture.position.z, -picture.position.z);
    }
    return nearest;
}

const NearestDepth::Extent& NearestDepth::extentOf(const std::shared_ptr<const Mesh>& mesh) {
    const auto [entry, is_new] = extents_.try_emplace(mesh);
    if (is_new && !mesh->positions.empty()) {
        Vec3 low(kInfinity);
        Vec3 high(-kInfinity);
        for (const Vec3& position : mesh->positions) {
            low = glm::min(low, position);
            high = glm::max(high, position);
        }
        entry->second = {(low + high) / 2.0, (high - low) / 2.0};
    }
    return entry->second;
}

}  // namespace kouten::graphics3d
