#include "app/script/type.h"

#include <array>

#include "app/script/syntax.h"

namespace kouten::script {

std::string describe(const Type& type) {
    constexpr std::array kNames{"void", "NULL", "bool", "int", "float", "string"};

    std::string text = type.base == Base::Struct ? type.structure->name
                                                 : kNames[static_cast<std::size_t>(type.base)];
    for (std::size_t i = 0; i < type.rank; ++i) {
        text += "[]";
    }
    return text;
}

std::string describe(const Signature& signature) {
    std::string list;
    for (const Parameter& parameter : signature.parameters) {
        const bool gathers =
            signature.tail != Tail::One && &parameter == &signature.parameters.back();
        list += list.empty() ? "" : ", ";
        list += gathers ? describe(parameter.type.withRank(0)) + "..." : describe(parameter.type);
        list += parameter.is_reference ? "&" : "";
    }
    return signature.name + "(" + list + ")";
}

}  // namespace kouten::script
