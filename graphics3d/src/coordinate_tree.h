#pragma once

// Mounting, and the maps between coordinate systems. Nothing here recurses, so a tree may be of any
// depth.

#include <vector>

#include "graphics3d/src/call.h"
#include "graphics3d/src/objects.h"

namespace kouten::graphics3d {

/// Each takes ids that are known to be good, and leaves cycles to its caller.
void attach(ObjectTable& objects, Kind kind, int id, int system);
void detach(ObjectTable& objects, Kind kind, int id, int system);

/// Deletes a live object that can be mounted, and demounts it and all that is mounted on it.
void destroy(ObjectTable& objects, Kind kind, int id);

/// A system, its parent, and so on up to its root.
std::vector<int> lineageOf(const ObjectTable& objects, int system);

struct SystemInView {
    int id = 0;
    const CoordinateObject* system = nullptr;
    Affine to_view;
};

/// Every system of a renderer's tree, parents before their children.
std::vector<SystemInView> systemsInView(const ObjectTable& objects, const RendererObject& renderer);

/// Demounts everything of one kind from a renderer's tree, but for its world.
void demountAll(ObjectTable& objects, const RendererObject& renderer, Kind kind);

/// The map into `target` from where an object is mounted: its latest mount in that tree, or the
/// world if it is mounted nowhere. Fails if there is no such place, or `target` is flat.
Affine mapInto(const Call& call, const Mountable& object, int target);

}  // namespace kouten::graphics3d
