#include "app/script/bind.h"

#include <fmt/format.h>

#include <kouten/core/error.h>

namespace kouten::script {

int narrowInt(std::int64_t number) {
    if (!std::in_range<int>(number)) {
        throw Error(fmt::format("the argument {} is out of range", number));
    }
    return static_cast<int>(number);
}

void Binder::add(const char* name, std::initializer_list<Type> types, Tail tail,
                 decltype(Native::call) call, void (*target)()) {
    Signature signature{.name = name, .result = *types.begin(), .tail = tail};
    for (const Type& type : std::span(types).subspan(1)) {
        signature.parameters.push_back({type});
    }
    library_.functions.push_back({std::move(signature), call, target});
}

}  // namespace kouten::script
