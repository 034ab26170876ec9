#pragma once

#include <cstddef>
#include <optional>
#include <string>

#include "app/viewer/cached_job.h"
#include "app/viewer/editable_scene.h"

namespace kouten::app {

struct FirstContact {
    double time = 0;
    Vec3 point{0};

    /// As in "arm.stl and cell.glb (fence)".
    std::string pair;
};

/// The times of the items' paths, and when anything that moves first touches something.
class Timeline {
public:
    /// The scene must outlive it.
    explicit Timeline(const EditableScene& scene) : scene_(scene) {}

    /// Call it after each change to the scene.
    void follow();

    bool isBusy() const { return contact_.isBusy(); }

    bool collect(double patience) { return contact_.collect(patience); }

    /// Whether any item has a path.
    bool exists() const { return exists_; }

    double start() const { return start_; }

    double end() const { return end_; }

    /// Null if there is none, or it is still sought.
    const FirstContact* contact() const;

    /// Whether the search has ended without finding one.
    bool isClear() const { return contact_.current() != nullptr && contact() == nullptr; }

    bool isAtContact() const;

    /// Where playing from the present time ends: at the first contact if that is still to come.
    double nextStop() const;

private:
    const EditableScene& scene_;
    bool exists_ = false;
    double start_ = 0;
    double end_ = 0;
    CachedJob<Bodies, std::optional<FirstContact>> contact_;
};

}  // namespace kouten::app
