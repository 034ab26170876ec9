#pragma once

#include <memory>

namespace kouten::graphics3d {

namespace detail {
struct ContextData;
}  // namespace detail

/// Holds every object, and all other state. The functions of this library act on the newest context
/// that lives, or on a default one if there is none, so most programs never mention it.
///
///     const Context context;  // An empty scene, until the end of the block.
///
/// An id means nothing outside its context. Use the library from one thread at a time.
class Context {
public:
    Context();
    ~Context();

    Context(const Context&) = delete;
    Context& operator=(const Context&) = delete;

private:
    std::unique_ptr<detail::ContextData> data_;
};

}  // namespace kouten::graphics3d
