#include "graphics3d/src/object_table.h"

#include <array>
#include <limits>
#include <utility>

#include <fmt/format.h>

#include <kouten/core/error.h>

namespace kouten::graphics3d {

std::string_view describe(Kind kind) {
    constexpr std::array<std::string_view, 9> kNames{
        "a model",       "a polygon",           "a light",
        "a vector",      "a coordinate system", "a renderer",
        "a 2D renderer", "a graphics resource", "a GUI component"};
    return kNames[static_cast<std::size_t>(kind)];
}

int ObjectTable::add(Kind kind, std::unique_ptr<Object> object) {
    if (std::cmp_equal(kinds_.size(), std::numeric_limits<int>::max())) {
        throw Error("every id has been used");
    }
    kinds_.push_back(kind);
    const auto id = static_cast<int>(kinds_.size());
    objects_.emplace(id, std::move(object));
    return id;
}

void ObjectTable::remove(int id) {
    objects_.erase(id);
}

Object* ObjectTable::find(int id, Kind kind) const {
    const auto found = objects_.find(id);
    return found != objects_.end() && kinds_[id - 1] == kind ? found->second.get() : nullptr;
}

std::string ObjectTable::describeMismatch(int id, Kind wanted) const {
    if (id < 1 || std::cmp_greater(id, kinds_.size())) {
        return fmt::format("expected {}, but nothing has the id {}", describe(wanted), id);
    }
    return fmt::format("expected {}, but id {} is {}{}", describe(wanted), id,
                       describe(kinds_[id - 1]), objects_.contains(id) ? "" : " that was deleted");
}

}  // namespace kouten::graphics3d
