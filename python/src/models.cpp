// Loading, colliders and scenes.

#include <algorithm>
#include <filesystem>
#include <thread>

#include <fmt/format.h>
#include <nanobind/stl/filesystem.h>
#include <nanobind/stl/vector.h>

#include <kouten/collision.h>
#include <kouten/models.h>

#include "python/src/arrays.h"
#include "python/src/gil.h"
#include "python/src/poses.h"

namespace kouten::python {
namespace {

using Positions = nb::ndarray<const double, nb::shape<-1, 3>, nb::c_contig, nb::device::cpu>;
using Indices = nb::ndarray<const std::uint32_t, nb::shape<-1, 3>, nb::c_contig, nb::device::cpu>;

template <typename Row, typename Array>
std::span<const Row> spanOf(const Array& array) {
    return {reinterpret_cast<const Row*>(array.data()), array.shape(0)};
}

nb::dict loadMesh(const std::filesystem::path& path, int threads) {
    const auto look_for_signals = [caller = std::this_thread::get_id()](double /*fraction*/) {
        if (std::this_thread::get_id() == caller) {
            checkSignals();
        }
    };
    const Mesh mesh = whileReleased([&] {
        return loadModel(
            path, {.threads = threads, .read_materials = false, .progress = look_for_signals});
    });

    std::vector<std::uint32_t> parts(mesh.triangle_faces.size());
    std::vector<std::uint32_t> materials(parts.size());
    for (std::size_t triangle = 0; triangle < parts.size(); ++triangle) {
        const Face& face = mesh.faces[mesh.triangle_faces[triangle]];
        parts[triangle] = face.part;
        materials[triangle] = face.material;
    }
    std::vector<std::string> material_names(mesh.materials.size());
    std::ranges::transform(mesh.materials, material_names.begin(), &Material::name);

    nb::dict fields;
    fields["vertices"] = toArray<double>(std::span(mesh.positions));
    fields["triangles"] = toArray<std::int32_t>(std::span(mesh.triangles));
    fields["triangle_face"] = toArray<std::int32_t>(std::span(mesh.triangle_faces));
    fields["triangle_part"] = toArray<std::int32_t, std::uint32_t>(parts);
    fields["triangle_material"] = toArray<std::int32_t, std::uint32_t>(materials);
    fields["parts"] = mesh.parts;
    fields["materials"] = material_names;
    fields["warnings"] = mesh.warnings;
    return fields;
}

Collider buildCollider(const Positions& positions, const Indices& triangles, bool hollow,
                       int threads) {
    return {spanOf<Vec3>(positions),
            spanOf<TriangleIndices>(triangles),
            {.threads = threads, .hollow = hollow}};
}

Collider refitCollider(const Collider& old, const Positions& positions, const Indices& triangles,
                       int threads) {
    return old.refitted(spanOf<Vec3>(positions), spanOf<TriangleIndices>(triangles), threads);
}

Scene buildScene(const std::vector<Collider>& colliders, const InputArray<double>& matrices) {
    const Rows<Mat4> poses(matrices);
    std::vector<SceneObject> objects;
    for (std::size_t index = 0; index < std::min(colliders.size(), poses.size()); ++index) {
        try {
            objects.push_back({colliders[index], placementOf(poses[index])});
        } catch (const Error& error) {
            throw Error(fmt::format("object {}", index), error.what());
        }
    }
    return Scene(std::move(objects));
}

template <typename Model>
nb::object boundsOf(const Model& model) {
    const std::array corners{model.bounds().min, model.bounds().max};
    return toArray<double, Vec3>(corners);
}

template <typename Model>
Target targetOf(const Model& model) {
    return model;
}

}  // namespace

void bindModels(nb::module_& module) {
    const nb::call_guard<WithoutGil> without_gil;

    const nb::class_<Target> target(module, "Target");
    nb::class_<Collider>(module, "Collider")
        .def("bounds", boundsOf<Collider>)
        .def("target", targetOf<Collider>)
        .def("refitted", refitCollider, without_gil)
        .def("is_inside_out", isInsideOut, without_gil)
        .def(
            "volume", [](const Collider& collider) { return getVolume(collider).value_or(0); },
            without_gil);
    nb::class_<Scene>(module, "Scene")
        .def("bounds", boundsOf<Scene>)
        .def("target", targetOf<Scene>);

    module.def("load", loadMesh);
    module.def("build_collider", buildCollider, without_gil);
    module.def("build_scene", buildScene, without_gil);
}

}  // namespace kouten::python
