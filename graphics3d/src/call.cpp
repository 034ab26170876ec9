#include "graphics3d/src/call.h"

#include <algorithm>

#include <fmt/format.h>

#include "graphics3d/src/objects.h"

namespace kouten::graphics3d {

void Call::fail(std::string_view cause) const {
    throw CallError(function_, cause);
}

Object& Call::get(int id, Kind kind) const {
    Object* const object = objects_.find(id, kind);
    if (object == nullptr) {
        fail(objects_.describeMismatch(id, kind));
    }
    return *object;
}

Vec3& Call::vector(int id) const {
    return get<VectorObject>(id).value;
}

double Call::finite(double value, std::string_view what) const {
    if (!isValidPoint(Vec3(value))) {
        fail(fmt::format("{} must be finite and at most 1e50, but is {}", what, value));
    }
    return value;
}

Vec3 Call::finite(const Vec3& value, std::string_view what) const {
    if (!isValidPoint(value)) {
        fail(fmt::format("{} must be finite and at most 1e50, but is ({}, {}, {})", what, value.x,
                         value.y, value.z));
    }
    return value;
}

Vec3 Call::triple(std::span<const double> numbers) const {
    if (numbers.size() != 3) {
        fail(fmt::format("expected an array of 3 numbers, but it has {}", numbers.size()));
    }
    return {numbers[0], numbers[1], numbers[2]};
}

Pixel Call::color(std::span<const int> levels) const {
    if (levels.size() != 3 && levels.size() != 4) {
        fail(fmt::format("a colour is an array of red, green, blue and alpha, but this has {} {}",
                         levels.size(), levels.size() == 1 ? "element" : "elements"));
    }
    Pixel color{0, 0, 0, 255};
    for (std::size_t channel = 0; channel < std::min(levels.size(), color.size()); ++channel) {
        color[channel] = static_cast<std::uint8_t>(std::clamp(levels[channel], 0, 255));
    }
    return color;
}

int Call::fontSize(int size) const {
    constexpr int kLargest = 2048;

    if (size < 1 || size > kLargest) {
        fail(fmt::format("a font's size must be from 1 to {}, but is {}", kLargest, size));
    }
    return size;
}

}  // namespace kouten::graphics3d
