#pragma once

#include <cstdint>
#include <limits>
#include <memory>
#include <utility>

#include <kouten/collision/collider.h>
#include <kouten/collision/filter.h>
#include <kouten/collision/ray.h>
#include <kouten/collision/scene.h>

namespace kouten {

namespace detail {
class SceneData;
}

class Target;
class World;

/// The parameter of a query that is aimed at something. Pass a Collider, a Scene, a World or a
/// Target. It only refers to that, so it is for parameters alone: what you keep is a Target.
class TargetView {
public:
    TargetView(const Collider& collider) : referent_(&collider), is_collider_(true) {}

    TargetView(const Scene& scene);
    TargetView(const World& world);
    TargetView(const Target& target);

private:
    friend struct detail::Access;

    TargetView(const detail::SceneData& scene, std::uint32_t left_out)
        : referent_(&scene), left_out_(left_out) {}

    // With one pointer for both kinds, it is passed in two registers.
    const void* referent_;
    std::uint32_t left_out_ = kNoObject;
    bool is_collider_ = false;
};

/// A collider, a scene or a world, kept to aim queries at. It shares their data, so it stays valid
/// when they are destroyed or assigned anew. One of a world sees that world's later changes.
class Target {
public:
    Target(const Collider& collider);
    Target(const Scene& scene);

    // Moving copies too, so that no target is ever left empty.
    Target(const Target&) = default;
    Target& operator=(const Target&) = default;

private:
    friend class TargetView;
    friend class World;

    Target(std::shared_ptr<const void> owner, TargetView view)
        : owner_(std::move(owner)), view_(view) {}

    template <typename Referent>
    explicit Target(const std::shared_ptr<const Referent>& owner) : owner_(owner), view_(*owner) {}

    std::shared_ptr<const void> owner_;
    TargetView view_;
};

inline TargetView::TargetView(const Target& target) : TargetView(target.view_) {}

struct QueryOptions {
    /// Whether rays pass through the backs of faces. Other queries ignore it.
    bool cull_back_faces = false;

    /// Of a scene or a world, only the objects whose group has one of these bits are seen.
    std::uint32_t mask = kAllGroups;

    /// How many threads share a batch; 0 for all. Results do not depend on it.
    int threads = 0;

    /// How far to look for a closest point or a signed distance. A limit saves work far from the
    /// surface.
    double max_closest_distance = std::numeric_limits<double>::infinity();
};

}  // namespace kouten
