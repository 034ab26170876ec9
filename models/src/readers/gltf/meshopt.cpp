#include "models/src/readers/gltf/meshopt.h"

#include <meshoptimizer.h>

namespace kouten::readers::gltf {
namespace {

/// meshoptimizer checks the data, but only asserts that these hold.
bool hasValidLayout(const MeshoptView& view) {
    if (view.mode == "TRIANGLES" || view.mode == "INDICES") {
        return (view.stride == 2 || view.stride == 4) && view.filter == "NONE" &&
               (view.mode == "INDICES" || view.count % 3 == 0);
    }
    const bool suits_filter = view.filter == "NONE" || view.filter == "EXPONENTIAL" ||
                              (view.filter == "OCTAHEDRAL" && view.stride <= 8) ||
                              (view.filter == "QUATERNION" && view.stride == 8);
    return view.mode == "ATTRIBUTES" && suits_filter && view.stride > 0 && view.stride <= 256 &&
           view.stride % 4 == 0;
}

bool unpackItems(const MeshoptView& view, void* items) {
    const auto* const bytes = reinterpret_cast<const unsigned char*>(view.bytes.data());
    const std::size_t size = view.bytes.size();
    if (view.mode == "TRIANGLES") {
        return meshopt_decodeIndexBuffer(items, view.count, view.stride, bytes, size) == 0;
    }
    if (view.mode == "INDICES") {
        return meshopt_decodeIndexSequence(items, view.count, view.stride, bytes, size) == 0;
    }
    return meshopt_decodeVertexBuffer(items, view.count, view.stride, bytes, size) == 0;
}

}  // namespace

std::vector<std::uint8_t> decodeMeshopt(const MeshoptView& view, std::size_t limit,
                                        const Reading& reading) {
    if (!hasValidLayout(view)) {
        reading.refuse("its meshopt data has a mode, a filter and a stride that do not fit");
    }
    if (view.count > limit / view.stride) {
        reading.refuse("its meshopt data counts more items than the file can hold");
    }

    std::vector<std::uint8_t> items(view.count * view.stride);
    if (!unpackItems(view, items.data())) {
        reading.refuse("its meshopt data is damaged");
    }

    if (view.filter == "OCTAHEDRAL") {
        meshopt_decodeFilterOct(items.data(), view.count, view.stride);
    } else if (view.filter == "QUATERNION") {
        meshopt_decodeFilterQuat(items.data(), view.count, view.stride);
    } else if (view.filter == "EXPONENTIAL") {
        meshopt_decodeFilterExp(items.data(), view.count, view.stride);
    }
    return items;
}

}  // namespace kouten::readers::gltf
