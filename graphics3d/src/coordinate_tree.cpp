#include "graphics3d/src/coordinate_tree.h"

#include <fmt/format.h>

namespace kouten::graphics3d {
namespace {

std::vector<int>& mountsOf(const ObjectTable& objects, Kind kind, int id) {
    return static_cast<Mountable*>(objects.find(id, kind))->mounts;
}

void detachMembers(ObjectTable& objects, Kind kind, int system) {
    for (const int id : std::exchange(objects.at<CoordinateObject>(system).mounted(kind), {})) {
        std::erase(mountsOf(objects, kind, id), system);
    }
}

/// The map from the first system of a lineage to the parent of its last.
Affine mapUp(const ObjectTable& objects, const std::vector<int>& lineage) {
    Affine map;
    for (const int system : lineage) {
        map = map.then(objects.at<CoordinateObject>(system).to_parent);
    }
    return map;
}

/// The lineage of the system that an object counts as being on, in the tree of `root`.
std::vector<int> lineageUnder(const Call& call, const Mountable& object, int root) {
    const int renderer = call.get<CoordinateObject>(root).renderer;
    if (object.mounts.empty() && renderer != 0) {
        return {call.get<RendererObject>(renderer).world, root};
    }
    for (std::size_t count = object.mounts.size(); count > 0; --count) {
        std::vector<int> lineage = lineageOf(call.objects(), object.mounts[count - 1]);
        if (lineage.back() == root) {
            return lineage;
        }
    }
    call.fail("the object and the coordinate system are not mounted in the same tree");
}

}  // namespace

void attach(ObjectTable& objects, Kind kind, int id, int system) {
    std::vector<int>& mounts = mountsOf(objects, kind, id);
    if (!objects.at<CoordinateObject>(system).mounted(kind).insert(id).second) {
        std::erase(mounts, system);
    }
    mounts.push_back(system);
}

void detach(ObjectTable& objects, Kind kind, int id, int system) {
    objects.at<CoordinateObject>(system).mounted(kind).erase(id);
    std::erase(mountsOf(objects, kind, id), system);
}

void destroy(ObjectTable& objects, Kind kind, int id) {
    for (const int system : mountsOf(objects, kind, id)) {
        objects.at<CoordinateObject>(system).mounted(kind).erase(id);
    }
    if (kind == Kind::Coordinate) {
        for (const Kind member :
             {Kind::Model, Kind::Polygon, Kind::Light, Kind::Vector, Kind::Coordinate}) {
            detachMembers(objects, member, id);
        }
    }
    objects.remove(id);
}

std::vector<int> lineageOf(const ObjectTable& objects, int system) {
    std::vector<int> lineage;
    for (; system != 0; system = objects.at<CoordinateObject>(system).parent()) {
        lineage.push_back(system);
    }
    return lineage;
}

std::vector<SystemInView> systemsInView(const ObjectTable& objects,
                                        const RendererObject& renderer) {
    std::vector<SystemInView> systems{
        {renderer.view, &objects.at<CoordinateObject>(renderer.view), {}}};
    for (std::size_t index = 0; index < systems.size(); ++index) {
        const SystemInView parent = systems[index];
        for (const int id : parent.system->mounted(Kind::Coordinate)) {
            const auto& child = objects.at<CoordinateObject>(id);
            systems.push_back({id, &child, child.to_parent.then(parent.to_view)});
        }
    }
    return systems;
}

void demountAll(ObjectTable& objects, const RendererObject& renderer, Kind kind) {
    for (const SystemInView& system : systemsInView(objects, renderer)) {
        detachMembers(objects, kind, system.id);
    }
    attach(objects, Kind::Coordinate, renderer.world, renderer.view);
}

Affine mapInto(const Call& call, const Mountable& object, int target) {
    call.get<CoordinateObject>(target);
    std::vector<int> down = lineageOf(call.objects(), target);
    std::vector<int> up = lineageUnder(call, object, down.back());

    // Going no higher than the nearest common ancestor keeps the camera's rounding out.
    while (!up.empty() && !down.empty() && up.back() == down.back()) {
        up.pop_back();
        down.pop_back();
    }
    const std::optional<Affine> descent = mapUp(call.objects(), down).inverse();
    if (!descent) {
        call.fail(fmt::format("the axes of coordinate system {} lie in one plane", target));
    }
    return mapUp(call.objects(), up).then(*descent);
}

}  // namespace kouten::graphics3d
