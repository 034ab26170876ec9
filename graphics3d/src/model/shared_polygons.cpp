#include "graphics3d/src/model/shared_polygons.h"

#include <utility>

namespace kouten::graphics3d {
namespace {

void forgetStaleUses(const Call& call, PolygonObject& polygon) {
    std::erase_if(polygon.uses, [&](const PolygonObject::Use& use) {
        const auto* const model = call.objects().find<ModelObject>(use.model);
        return model == nullptr || model->polygons.empty();
    });
}

void updateModels(const Call& call, PolygonObject& polygon) {
    forgetStaleUses(call, polygon);
    for (const auto& [model, face] : polygon.uses) {
        call.get<ModelObject>(model).setFace(face, polygon);
    }
}

}  // namespace

int addModelOfPolygons(const Call& call, std::span<const int> polygons) {
    ModelFaces faces;
    for (const int id : polygons) {
        faces.corners.push_back(call.get<PolygonObject>(id).corners);
    }
    const int id = call.add(ModelObject(std::move(faces)));
    auto& model = call.get<ModelObject>(id);
    model.polygons.assign(polygons.begin(), polygons.end());

    for (std::size_t face = 0; face < polygons.size(); ++face) {
        auto& polygon = call.get<PolygonObject>(polygons[face]);
        model.setFace(face, polygon);

        // Only before the list would grow, so that making many models of a polygon stays linear.
        if (polygon.uses.size() == polygon.uses.capacity()) {
            forgetStaleUses(call, polygon);
            polygon.uses.reserve(2 * polygon.uses.size());
        }
        polygon.uses.push_back({id, face});
    }
    return id;
}

template <>
void passOnChanges<PolygonObject>(const Call& call, int id) {
    updateModels(call, call.get<PolygonObject>(id));
}

template <>
void passOnChanges<ModelObject>(const Call& call, int id) {
    for (std::size_t face = 0, count = call.get<ModelObject>(id).polygons.size(); face < count;
         ++face) {
        passOnChangesOfFace(call, id, face);
    }
}

void passOnChangesOfFace(const Call& call, int model, std::size_t face) {
    const auto& object = call.get<ModelObject>(model);
    auto* const polygon = object.polygons.empty()
                              ? nullptr
                              : call.objects().find<PolygonObject>(object.polygons[face]);
    if (polygon != nullptr) {
        static_cast<WholeFace&>(*polygon) = object.face(face);
        if (polygon->uses.size() > 1) {
            updateModels(call, *polygon);
        }
    }
}

}  // namespace kouten::graphics3d
