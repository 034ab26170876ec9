#pragma once

// What the tables of bindings are written with. The macros use a script::Binder named `bind`, and
// the compiler checks each signature against the library's own.

#include <algorithm>
#include <array>
#include <functional>
#include <string>
#include <type_traits>
#include <vector>

#include "app/script/bind.h"

/// As in KOUTEN_BIND(moveModel, void(int, int)).
#define KOUTEN_BIND(name, ...) \
    bind.function(#name, static_cast<std::add_pointer_t<__VA_ARGS__>>(graphics3d::name))

/// In a script, the last parameter takes any number of arguments.
#define KOUTEN_BIND_MANY(name, ...)                                                      \
    bind.function(#name, static_cast<std::add_pointer_t<__VA_ARGS__>>(graphics3d::name), \
                  script::Tail::Many)

#define KOUTEN_BIND_CONSTANT(name) bind.constant(#name, graphics3d::name)

namespace kouten::bindings {

using Ints = std::vector<int>;
using Ints2 = std::vector<Ints>;
using Ints3 = std::vector<Ints2>;
using Floats = std::vector<double>;
using Floats2 = std::vector<Floats>;
using Floats3 = std::vector<Floats2>;
using Text = std::string;
using Texts = std::vector<Text>;

/// Makes a handler also call the script's functions of this name, if there are any.
template <typename... Parameters>
void connect(std::function<void(Parameters...)>& handler, script::Runtime& runtime,
             std::string_view name) {
    for (const script::Callback& callback :
         runtime.callbacks(name, {script::MarshalOf<Parameters>::kType...})) {
        handler = [earlier = handler, callback](Parameters... arguments) {
            if (earlier) {
                earlier(arguments...);
            }
            callback(std::array{script::MarshalOf<Parameters>::write(arguments)...});
        };
    }
}

}  // namespace kouten::bindings
