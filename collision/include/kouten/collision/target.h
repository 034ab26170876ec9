#pragma once

#include <cstdint>

#include <kouten/collision/collider.h>
#include <kouten/collision/scene.h>

namespace kouten {

/// What a query is aimed at. Pass a Collider or a Scene; like a string_view, this only refers to
/// it.
class Target {
public:
    Target(const Collider& collider) : collider_(&collider.data()) {}

    Target(const Scene& scene) : scene_(&scene.data()) {}

    /// For the library's own use. Exactly one of them is not null.
    const detail::ColliderData* collider() const { return collider_; }

    const detail::SceneData* scene() const { return scene_; }

private:
    const detail::ColliderData* collider_ = nullptr;
    const detail::SceneData* scene_ = nullptr;
};

inline constexpr std::uint32_t kAllGroups = 0xffffffff;

struct QueryOptions {
    /// Whether rays pass through the backs of faces. Other queries ignore it.
    bool cull_back_faces = false;

    /// Only a scene's objects whose group has one of these bits are seen.
    std::uint32_t mask = kAllGroups;

    /// How many threads share a batch; 0 for all. Results do not depend on it.
    int threads = 0;
};

}  // namespace kouten
