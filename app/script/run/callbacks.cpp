#include <algorithm>

#include <fmt/format.h>

#include "app/script/run/evaluator.h"
#include "core/src/text/text.h"

namespace kouten::script {

std::vector<Callback> Evaluator::callbacks(std::string_view name,
                                           const std::vector<Type>& parameters) {
    Signature wanted{.name = std::string(name)};
    for (const Type& type : parameters) {
        wanted.parameters.push_back({type});
    }
    const auto matches = [&](const Function& function) {
        return function.signature.name == name &&
               function.signature.parameters == wanted.parameters;
    };

    std::vector<Callback> found;
    for (std::size_t i = program_.modules.size(); i-- > 0;) {
        const std::vector<Function>& functions = program_.modules[i].functions;
        if (const auto function = std::find_if(functions.rbegin(), functions.rend(), matches);
            function != functions.rend()) {
            found.emplace_back([this, function](std::span<const Value> arguments) {
                callWith(*function, arguments);
            });
        }
    }

    Sought& sought = sought_callbacks_[lowerCase(name)];
    sought.forms += (sought.forms.empty() ? "" : " or ") + describe(wanted);
    sought.is_found |= !found.empty();
    return found;
}

void Evaluator::warnOfMisfitCallbacks() {
    for (const Module& module : program_.modules) {
        for (const Function& function : module.functions) {
            const Variable& head = function.head;
            const auto sought = sought_callbacks_.find(lowerCase(head.name));
            if (sought != sought_callbacks_.end() && !sought->second.is_found) {
                host().warn(fmt::format("{}:{}: {} is not called back; declare it as {}",
                                        *head.where.file, head.where.line,
                                        describe(function.signature), sought->second.forms));
            }
        }
    }
    sought_callbacks_.clear();
}

}  // namespace kouten::script
