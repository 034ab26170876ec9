#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "models/src/readers/reading.h"

namespace kouten::readers::gltf {

/// No data decodes to more than this many times its size: 16 bytes take at least two bits.
inline constexpr std::size_t kMaxMeshoptRatio = 64;

/// A buffer view as EXT_meshopt_compression describes it.
struct MeshoptView {
    std::string_view bytes;
    std::size_t count = 0;
    std::size_t stride = 0;
    std::string mode;
    std::string filter;
};

/// Refuses a damaged view, and one that would be longer than `limit`.
std::vector<std::uint8_t> decodeMeshopt(const MeshoptView& view, std::size_t limit,
                                        const Reading& reading);

}  // namespace kouten::readers::gltf
