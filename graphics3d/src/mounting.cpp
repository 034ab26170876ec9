#include "graphics3d/src/mounting.h"

#include <algorithm>

#include <fmt/format.h>

#include "graphics3d/src/coordinate_tree.h"

namespace kouten::graphics3d {
namespace {

/// Fails for a renderer's own systems, which stay where they are.
const Mountable& getMovable(const Call& call, Kind kind, int id) {
    if (kind == Kind::Coordinate && call.get<CoordinateObject>(id).renderer != 0) {
        call.fail(fmt::format("coordinate system {} is the view or the world of renderer {}", id,
                              call.get<CoordinateObject>(id).renderer));
    }
    return static_cast<const Mountable&>(call.get(id, kind));
}

bool isUnder(const Call& call, int system, int ancestor) {
    // This spares a chain that is built from the root down a walk to the root for each link.
    if (call.get<CoordinateObject>(ancestor).mounted(Kind::Coordinate).empty()) {
        return system == ancestor;
    }
    const std::vector<int> lineage = lineageOf(call.objects(), system);
    return std::find(lineage.begin(), lineage.end(), ancestor) != lineage.end();
}

}  // namespace

void mount(const Call& call, Kind kind, int id, int renderer, std::optional<int> system) {
    const Mountable& object = getMovable(call, kind, id);
    const int target = system.value_or(call.get<RendererObject>(renderer).world);
    call.get<CoordinateObject>(target);

    if (kind == Kind::Coordinate && isUnder(call, target, id)) {
        call.fail(fmt::format("coordinate system {} would be mounted on itself", id));
    }
    if ((kind == Kind::Coordinate || kind == Kind::Polygon) && !object.mounts.empty()) {
        detach(call.objects(), kind, id, object.mounts.front());
    }
    attach(call.objects(), kind, id, target);
}

int demount(const Call& call, Kind kind, int id, int renderer, std::optional<int> system) {
    std::vector<int> mounts = getMovable(call, kind, id).mounts;
    const int view = call.get<RendererObject>(renderer).view;
    if (system) {
        call.get<CoordinateObject>(*system);
    }

    std::erase_if(mounts,
                  [&](int on) { return system ? on != *system : !isUnder(call, on, view); });
    for (const int on : mounts) {
        detach(call.objects(), kind, id, on);
    }
    return static_cast<int>(mounts.size());
}

void deleteMountable(const Call& call, Kind kind, int id) {
    getMovable(call, kind, id);
    destroy(call.objects(), kind, id);
}

}  // namespace kouten::graphics3d
