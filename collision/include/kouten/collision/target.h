#pragma once

#include <cstdint>

#include <kouten/collision/collider.h>
#include <kouten/collision/filter.h>
#include <kouten/collision/scene.h>

namespace kouten {

namespace detail {
class SceneData;
}

/// What a query is aimed at. Pass a Collider, a Scene or a World; like a string_view, this only
/// refers to it.
class Target {
public:
    Target(const Collider& collider) : referent_(&collider), is_collider_(true) {}

    Target(const Scene& scene);

private:
    friend struct detail::Access;

    static constexpr std::uint32_t kNoObject = 0xffffffff;

    Target(const detail::SceneData& scene, std::uint32_t left_out)
        : referent_(&scene), left_out_(left_out) {}

    // With one pointer for both kinds, a target is passed in two registers.
    const void* referent_;
    std::uint32_t left_out_ = kNoObject;
    bool is_collider_ = false;
};

struct QueryOptions {
    /// Whether rays pass through the backs of faces. Other queries ignore it.
    bool cull_back_faces = false;

    /// Of a scene or a world, only the objects whose group has one of these bits are seen.
    std::uint32_t mask = kAllGroups;

    /// How many threads share a batch; 0 for all. Results do not depend on it.
    int threads = 0;
};

}  // namespace kouten
