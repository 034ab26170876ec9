#include "app/script/run/arrays.h"

#include <algorithm>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <kouten/core/error.h>

namespace kouten::script {
namespace {

/// `from` and `to` are not empty, and have the extents of their arrays from `dimension` on.
void copyOverlap(const Value& source, std::span<const Value> from, const Extents& extents,
                 std::span<Value> to, std::size_t dimension) {
    if (dimension == extents.size()) {
        to[0] = from[0];
        return;
    }
    const std::size_t from_rows = source.extent(dimension);
    for (std::size_t i = 0; i < from_rows && i < extents[dimension]; ++i) {
        const std::size_t from_row = from.size() / from_rows;
        const std::size_t to_row = to.size() / extents[dimension];
        copyOverlap(source, from.subspan(i * from_row, from_row), extents,
                    to.subspan(i * to_row, to_row), dimension + 1);
    }
}

}  // namespace

std::string describe(const Extents& extents) {
    return fmt::format("[{}]", fmt::join(extents, "]["));
}

void checkSameExtents(const Extents& a, const Extents& b) {
    if (a != b) {
        throw Error(fmt::format("the arrays' sizes differ: {} and {}", describe(a), describe(b)));
    }
}

Value stackRows(std::span<const Value> rows, std::size_t rank) {
    const Extents row_extents = rank > 0 && !rows.empty() ? rows[0].extents(rank) : Extents(rank);
    Extents extents = row_extents;
    extents.insert(extents.begin(), rows.size());

    Value array = Value::ofArray(std::move(extents));
    auto next = array.editItems().begin();
    for (const Value& row : rows) {
        if (rank == 0) {
            *next++ = row;
        } else {
            checkSameExtents(row_extents, row.extents(rank));
            next = std::ranges::copy(row.items(), next).out;
        }
    }
    return array;
}

std::size_t rowCountOf(const Value& array) {
    if (array.extent(0) > 0 && array.items().empty()) {
        throw Error("the rows of this array are empty");
    }
    return array.extent(0);
}

Value rowOf(const Value& array, std::size_t rank, std::size_t index) {
    if (rank == 1) {
        return array.items()[index];
    }
    const Extents extents = array.extents(rank);
    Value row = Value::ofArray({extents.begin() + 1, extents.end()});
    const std::size_t size = row.items().size();
    std::ranges::copy(array.items().subspan(index * size, size), row.editItems().begin());
    return row;
}

void resize(Value& array, const Extents& extents, const Value& item) {
    const Extents old = array.extents(extents.size());
    if (!array.items().empty() && std::equal(old.begin() + 1, old.end(), extents.begin() + 1)) {
        array.setLength(extents[0], item);
        return;
    }
    Value resized = Value::ofArray(extents, item);
    if (!array.items().empty() && !resized.items().empty()) {
        copyOverlap(array, array.items(), extents, resized.editItems(), 0);
    }
    array = std::move(resized);
}

void store(Value& target, std::size_t rank, Value value, std::size_t value_rank) {
    if (rank == value_rank) {
        target = std::move(value);
    } else if (target.isAllocated()) {
        std::ranges::fill(target.editItems(), value);
    } else {
        target = Value::ofArray(Extents(rank, 1), value);
    }
}

}  // namespace kouten::script
