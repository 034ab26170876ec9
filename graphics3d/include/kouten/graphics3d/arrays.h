#pragma once

#include <vector>

namespace kouten::graphics3d {

/// A script's T[][] and T[][][].
template <typename T>
using Array2 = std::vector<std::vector<T>>;

template <typename T>
using Array3 = std::vector<Array2<T>>;

}  // namespace kouten::graphics3d
