#pragma once

#include <cassert>
#include <cstdint>
#include <memory>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

namespace kouten::graphics3d {

/// The kinds that can be mounted come first.
enum class Kind : std::uint8_t {
    Model,
    Polygon,
    Light,
    Vector,
    Coordinate,
    Renderer,
    Renderer2D,
    Graphics,
    Component,
};

/// With its article, as in "a model".
std::string_view describe(Kind kind);

/// Whatever has an id. Each derived type names its kind in a constant, kKind.
struct Object {
    virtual ~Object() = default;
};

/// All kinds share one run of ids, from 1, and none is used twice. So a stale id, an id of another
/// kind and a variable that was never set are each recognised for what they are.
class ObjectTable {
public:
    /// Throws Error if the ids have run out. A reference to the object lasts until it is removed.
    int add(Kind kind, std::unique_ptr<Object> object);

    void remove(int id);

    /// Null unless the id names a live object of this kind.
    Object* find(int id, Kind kind) const;

    template <typename T>
    T* find(int id) const {
        return static_cast<T*>(find(id, T::kKind));
    }

    /// For an id that is known to be good.
    template <typename T>
    T& at(int id) const {
        T* const object = find<T>(id);
        assert(object != nullptr);
        return *object;
    }

    /// Says why find() gave null.
    std::string describeMismatch(int id, Kind wanted) const;

private:
    std::unordered_map<int, std::unique_ptr<Object>> objects_;

    /// Of every id that was ever given out, at id - 1.
    std::vector<Kind> kinds_;
};

}  // namespace kouten::graphics3d
