#pragma once

#include <concepts>
#include <vector>

namespace kouten::graphics3d {

/// A script's T[][] and T[][][].
template <typename T>
using Array2 = std::vector<std::vector<T>>;

template <typename T>
using Array3 = std::vector<Array2<T>>;

/// An argument of a script's `int...`. As in a script, an int is an id and never a coordinate.
template <typename T>
concept Id = std::same_as<T, int>;

}  // namespace kouten::graphics3d
