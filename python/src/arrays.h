#pragma once

// NumPy's arrays as the library's spans.

#include <array>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <map>
#include <span>
#include <string>
#include <vector>

#include <nanobind/ndarray.h>
#include <nanobind/stl/array.h>
#include <nanobind/stl/map.h>
#include <nanobind/stl/string.h>

#include <kouten/core/error.h>
#include <kouten/core/geometry.h>

#include "python/src/module.h"

namespace kouten::python {

template <typename Scalar>
using InputArray = nb::ndarray<const Scalar, nb::device::cpu>;

using Triple = std::array<double, 3>;

template <typename Row, typename Scalar>
// NOLINTNEXTLINE(bugprone-sizeof-expression): a row may be one scalar.
constexpr std::size_t kScalarsIn = sizeof(Row) / sizeof(Scalar);

inline Vec3 toVec3(const Triple& v) {
    return {v[0], v[1], v[2]};
}

/// An array of any shape and strides, read in C order as rows of a few scalars each. The array must
/// outlive it. No call needs the GIL.
template <typename Row, typename Scalar = double>
class Rows {
public:
    explicit Rows(const InputArray<Scalar>& array) : array_(array) {
        std::int64_t step = 1;
        for (std::size_t axis = array.ndim(); axis-- > 0;) {
            const bool moves = array.shape(axis) > 1;
            is_contiguous_ &= !moves || array.stride(axis) == step;
            is_one_row_ &= !moves || step < std::int64_t{kWidth} || array.stride(axis) == 0;
            step *= static_cast<std::int64_t>(array.shape(axis));
        }
    }

    std::size_t size() const { return array_.size() / kWidth; }

    /// Whether all rows are the same one, as broadcasting leaves them.
    bool isOneRow() const { return is_one_row_; }

    Row operator[](std::size_t index) const {
        std::vector<Row> buffer;
        return slice(index, index + 1, buffer)[0];
    }

    /// The array's own memory if it is contiguous, and otherwise a copy in `buffer`.
    std::span<const Row> slice(std::size_t begin, std::size_t end, std::vector<Row>& buffer) const {
        if (is_contiguous_) {
            return {reinterpret_cast<const Row*>(array_.data()) + begin, end - begin};
        }
        buffer.resize(end - begin);
        if (begin < end) {
            gather(begin * kWidth,
                   {reinterpret_cast<Scalar*>(buffer.data()), buffer.size() * kWidth});
        }
        return buffer;
    }

    /// The same, but one row stands for all if they are the same.
    std::span<const Row> sliceOrOne(std::size_t begin, std::size_t end,
                                    std::vector<Row>& buffer) const {
        return slice(begin, is_one_row_ ? begin + 1 : end, buffer);
    }

private:
    static constexpr std::size_t kWidth = kScalarsIn<Row, Scalar>;

    /// Counts through the indices as an odometer does.
    void gather(std::size_t first, std::span<Scalar> scalars) const {
        std::vector<std::size_t> indices(array_.ndim());
        std::int64_t offset = 0;
        for (std::size_t axis = indices.size(); axis-- > 0; first /= array_.shape(axis)) {
            indices[axis] = first % array_.shape(axis);
            offset += static_cast<std::int64_t>(indices[axis]) * array_.stride(axis);
        }
        for (Scalar& scalar : scalars) {
            scalar = array_.data()[offset];
            for (std::size_t axis = indices.size(); axis-- > 0; indices[axis] = 0) {
                offset += array_.stride(axis);
                if (++indices[axis] < array_.shape(axis)) {
                    break;
                }
                offset -= static_cast<std::int64_t>(array_.shape(axis)) * array_.stride(axis);
            }
        }
    }

    const InputArray<Scalar>& array_;
    bool is_contiguous_ = true;
    bool is_one_row_ = true;
};

/// The arrays for a query's results, by name. Those that are not wanted are not there.
using Columns = std::map<std::string, nb::ndarray<nb::c_contig, nb::device::cpu>>;

/// Some rows of a column, or none if it is not wanted. It needs no GIL.
template <typename T>
std::span<T> columnOf(const Columns& columns, const char* name, std::size_t begin,
                      std::size_t end) {
    const auto found = columns.find(name);
    if (found == columns.end()) {
        return {};
    }
    if (found->second.nbytes() < end * sizeof(T)) {
        throw Error(std::string("the column ") + name + " is too short");
    }
    return {static_cast<T*>(found->second.data()) + begin, end - begin};
}

/// Writes `field(record)` for each record into a column, from row `begin` on.
template <typename T, typename Records, typename Field>
void fillColumn(const Columns& columns, const char* name, std::size_t begin, const Records& records,
                const Field& field) {
    const std::span<T> column = columnOf<T>(columns, name, begin, begin + std::size(records));
    for (std::size_t row = 0; row < column.size(); ++row) {
        column[row] = static_cast<T>(std::invoke(field, records[row]));
    }
}

/// A new array with a copy of some rows. Rows of one scalar give one dimension, and others two.
template <typename Scalar, typename Row>
nb::object toArray(std::span<const Row> rows) {
    const std::array shape{rows.size(), kScalarsIn<Row, Scalar>};
    const Row nothing{};
    return nb::cast(
        nb::ndarray<nb::numpy, Scalar>(const_cast<Row*>(rows.empty() ? &nothing : rows.data()),
                                       shape[1] > 1 ? 2 : 1, shape.data()),
        nb::rv_policy::copy);
}

inline nb::object toArray(const Vec3& vector) {
    return toArray<double>(std::span(&vector.x, 3));
}

}  // namespace kouten::python
