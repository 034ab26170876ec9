#include "graphics3d/src/painting/merge_lights.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "core/src/geometry/vectors.h"

namespace kouten::graphics3d {
namespace {

struct LightToMerge {
    Light light;

    /// A unit vector, or zero for a light at the centre.
    Vec3 bearing{0};

    /// The nearest of the lights kept so far, and the distance between their bearings.
    std::size_t nearest = 0;
    double gap = 2;

    double lossIfMerged() const { return std::abs(light.power) * gap; }
};

}  // namespace

bool mergeLights(std::vector<Light>& lights, const Vec3& center) {
    std::vector<Light> ambient;
    std::vector<LightToMerge> others;
    for (const Light& light : lights) {
        if (light.kind == LightKind::Ambient) {
            ambient.push_back(light);
        } else {
            const Vec3 toward = light.vector - (light.kind == LightKind::Point ? center : Vec3(0));
            others.push_back({light, toward == Vec3(0) ? toward : unitVector(toward)});
        }
    }
    if (others.size() <= kMaxLights) {
        return false;
    }

    lights = std::move(ambient);
    for (std::size_t count = 0; count < kMaxLights; ++count) {
        const LightToMerge kept = std::ranges::max(others, {}, &LightToMerge::lossIfMerged);
        for (LightToMerge& other : others) {
            if (const double gap = glm::distance(other.bearing, kept.bearing);
                count == 0 || gap < other.gap) {
                other.gap = gap;
                other.nearest = lights.size();
            }
        }
        lights.push_back({.kind = kept.light.kind, .vector = kept.light.vector, .color = Color(0)});
    }
    for (const LightToMerge& other : others) {
        lights[other.nearest].color += other.light.color * other.light.power;
    }
    return true;
}

}  // namespace kouten::graphics3d
