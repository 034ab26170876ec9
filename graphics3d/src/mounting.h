#pragma once

// The life cycle, which is the same for every kind of object that can be mounted.

#include <optional>

#include "graphics3d/src/call.h"

namespace kouten::graphics3d {

/// On the renderer's world if no system is given.
void mount(const Call& call, Kind kind, int id, int renderer, std::optional<int> system = {});

/// From all of the renderer's systems if none is given. Returns how many it was taken off.
int demount(const Call& call, Kind kind, int id, int renderer, std::optional<int> system = {});

void deleteMountable(const Call& call, Kind kind, int id);

template <typename T>
int addCopy(const Call& call, int id) {
    T copy = call.get<T>(id);
    copy.mounts.clear();
    return call.add(std::move(copy));
}

}  // namespace kouten::graphics3d
