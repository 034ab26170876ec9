#pragma once

#include <cstddef>
#include <optional>
#include <string_view>

namespace kouten::readers {

enum class Format { Obj, BinaryStl, TextStl, Ply, Off, Gltf, Dae, ThreeMf, Fbx };

/// How much of a file's start formatOf looks at.
inline constexpr std::size_t kKindSampleSize = 4096;

/// A binary STL file is 80 free bytes, a count of facets, and the facets.
inline constexpr std::size_t kStlHeaderSize = 84;
inline constexpr std::size_t kStlFacetSize = 50;

/// Tells a format by a file's start, and where that leaves doubt by its extension, in lower case.
/// `size` is that of the whole file, where it is known. Text that is nothing else is OBJ. For
/// another kind of file, it throws an Error that says what that is.
Format formatOf(std::string_view start, std::optional<std::size_t> size, std::string_view extension,
                std::string_view file);

/// Such as "a PLY model".
std::string_view nameOf(Format format);

/// Without its dot.
std::string_view extensionOf(Format format);

}  // namespace kouten::readers
