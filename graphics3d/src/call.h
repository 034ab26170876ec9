#pragma once

#include <memory>
#include <span>
#include <string_view>
#include <utility>

#include <kouten/core/error.h>
#include <kouten/core/geometry.h>
#include <kouten/core/image.h>

#include "core/src/platform/compiler.h"
#include "graphics3d/src/context_data.h"

namespace kouten::graphics3d {

/// Reads "function: cause".
class CallError : public Error {
public:
    CallError(std::string_view function, std::string_view cause)
        : Error(function, cause), cause_start_(std::string_view(what()).size() - cause.size()) {}

    std::string_view cause() const { return std::string_view(what()).substr(cause_start_); }

private:
    std::size_t cause_start_;
};

/// One call of a public function. It turns the arguments into objects and checked values, and its
/// errors name the function in which it was made.
class Call {
public:
    explicit Call(const char* function = KOUTEN_CALLER_NAME)
        : function_(function), objects_(currentContext().objects) {}

    [[noreturn]] void fail(std::string_view cause) const;

    /// Runs `action`, and gives any Error that it throws this call's name.
    template <typename Action>
    decltype(auto) guard(const Action& action) const {
        try {
            return action();
        } catch (const CallError& error) {
            fail(error.cause());
        } catch (const Error& error) {
            fail(error.what());
        }
    }

    ObjectTable& objects() const { return objects_; }

    /// Fails unless the id names a live object of this kind.
    Object& get(int id, Kind kind) const;

    template <typename T>
    T& get(int id) const {
        return static_cast<T&>(get(id, T::kKind));
    }

    /// Returns the new id.
    template <typename T>
    int add(T object) const {
        return objects_.add(T::kKind, std::make_unique<T>(std::move(object)));
    }

    /// The components of a vector object, whatever they are.
    Vec3& vector(int id) const;

    /// Each fails for NaN, and for a magnitude above kMaxCoordinate. `what` is as in "the angle".
    double finite(double value, std::string_view what) const;
    Vec3 finite(const Vec3& value, std::string_view what) const;

    /// Fails unless there are three numbers.
    Vec3 triple(std::span<const double> numbers) const;

    /// From RGBA, or from RGB for an opaque colour. Levels are clamped to 0 to 255.
    Pixel color(std::span<const int> levels) const;

    /// Fails unless it is from 1 to 2048 pixels.
    int fontSize(int size) const;

private:
    const char* function_;
    ObjectTable& objects_;
};

}  // namespace kouten::graphics3d
