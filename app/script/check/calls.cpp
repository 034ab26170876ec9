#include <algorithm>
#include <tuple>

#include <fmt/format.h>

#include "app/script/check/checker.h"
#include "app/script/check/conversions.h"

namespace kouten::script {
namespace {

/// Whether the arguments at the end are to be gathered, and not one array that is passed as it is.
bool gathers(const Signature& signature, const std::vector<Expression>& arguments) {
    if (signature.tail != Tail::Many) {
        return signature.tail == Tail::Printed;
    }
    return arguments.size() != signature.parameters.size() || arguments.back().type.rank == 0;
}

std::optional<Cost> argumentCost(const Expression& argument, const Parameter& parameter) {
    // A row or a converted value is a copy, and the changes to it would be lost.
    const bool is_row = argument.kind == ExpressionKind::Index && argument.type.rank > 0;
    if (parameter.is_reference &&
        (is_row || (argument.is_assignable && argument.type != parameter.type))) {
        return std::nullopt;
    }
    return conversionCost(argument.type, parameter.type);
}

std::optional<Cost> callCost(const Signature& signature, const std::vector<Expression>& arguments) {
    const bool is_gathered = gathers(signature, arguments);
    const std::size_t fixed = signature.parameters.size() - (is_gathered ? 1 : 0);
    if (arguments.size() < fixed || (!is_gathered && arguments.size() > fixed)) {
        return std::nullopt;
    }

    Cost total = 0;
    for (std::size_t i = 0; i < arguments.size(); ++i) {
        Parameter parameter = signature.parameters[std::min(i, fixed)];
        if (i >= fixed) {
            parameter.type.rank = signature.tail == Tail::Printed ? arguments[i].type.rank : 0;
        }
        const std::optional<Cost> cost = argumentCost(arguments[i], parameter);
        if (!cost) {
            return std::nullopt;
        }
        total += *cost;
    }
    return total;
}

struct Overload {
    /// The least is the best: the cost, whether it is variadic, and how far away it is declared.
    std::tuple<Cost, bool, int> order;

    Declared declared;
};

std::vector<Overload> viableOverloads(const std::vector<Declared>& candidates,
                                      const Expression& call, const Module& user) {
    std::vector<Overload> viable;
    for (const Declared& candidate : candidates) {
        const Signature& signature = candidate.signature();
        if (const std::optional<Cost> cost = callCost(signature, call.operands)) {
            viable.push_back(
                {{*cost, signature.tail != Tail::One, candidate.distanceFrom(user)}, candidate});
        }
    }
    std::ranges::stable_sort(viable, {}, &Overload::order);
    return viable;
}

std::string describeCall(const Expression& call) {
    Signature signature{.name = call.name};
    for (const Expression& argument : call.operands) {
        signature.parameters.push_back({argument.type});
    }
    return describe(signature);
}

[[noreturn]] void refuseCall(const Expression& call, const std::vector<Declared>& candidates) {
    std::string list;
    for (const Declared& candidate : candidates) {
        list += (list.empty() ? "" : " or ") + describe(candidate.signature());
    }
    throw ScriptError(call.where, fmt::format("cannot call {}; use {}", describeCall(call), list));
}

/// Leaves one converted argument for each parameter.
void arrangeArguments(Expression& call, const Signature& signature) {
    std::vector<Expression>& arguments = call.operands;
    if (gathers(signature, arguments)) {
        const Type type = signature.parameters.back().type;
        Expression list{.kind = signature.tail == Tail::Printed ? ExpressionKind::Flatten
                                                                : ExpressionKind::List,
                        .where = call.where,
                        .type = type};
        for (Expression& item : std::span(arguments).subspan(signature.parameters.size() - 1)) {
            convertTo(item, type.withRank(signature.tail == Tail::Printed ? item.type.rank : 0));
            list.operands.push_back(std::move(item));
        }
        arguments.resize(signature.parameters.size() - 1);
        arguments.push_back(std::move(list));
    }
    for (std::size_t i = 0; i < arguments.size(); ++i) {
        convertTo(arguments[i], signature.parameters[i].type);
    }
}

/// `length` and `rank` take any array, which no signature can say. Returns false for other calls.
bool checkArrayQuery(Expression& call) {
    std::vector<Expression>& arguments = call.operands;
    if ((call.name == "rank" || call.name == "System.rank") && arguments.size() == 1) {
        call.value = Value::ofInt(static_cast<std::int64_t>(arguments[0].type.rank));
        call.kind = ExpressionKind::Literal;
        call.type = {Base::Int};
        return true;
    }
    if (call.name != "length" && call.name != "System.length") {
        return false;
    }
    if (arguments.empty() || arguments.size() > 2 || arguments[0].type.rank == 0) {
        throw ScriptError(call.where, fmt::format("cannot call {}; use length(array, dimension)",
                                                  describeCall(call)));
    }
    if (arguments.size() == 2) {
        convertTo(arguments[1], {Base::Int});
    }
    call.kind = ExpressionKind::Length;
    call.type = {Base::Int, arguments.size() == 1 && arguments[0].type.rank > 1 ? 1U : 0U};
    return true;
}

}  // namespace

void Checker::checkCall(Expression& call) {
    const std::vector<Declared> candidates =
        names_.findAll(NameKind::Function, call.name, *module_);
    if (candidates.empty() && !call.name.ends_with("length") && !call.name.ends_with("rank")) {
        names_.refuse(NameKind::Function, call.name, call.where);
    }
    for (Expression& argument : call.operands) {
        checkValue(argument);
    }

    const std::vector<Overload> viable = viableOverloads(candidates, call, *module_);
    if (viable.empty()) {
        if (checkArrayQuery(call)) {
            return;
        }
        if (candidates.empty()) {
            names_.refuse(NameKind::Function, call.name, call.where);
        }
        refuseCall(call, candidates);
    }
    const Declared& best = viable[0].declared;
    if (viable.size() > 1 && viable[0].order == viable[1].order) {
        const Declared& rival = viable[1].declared;
        throw ScriptError(call.where,
                          fmt::format("{} is ambiguous: it could be {}.{} or {}.{}",
                                      describeCall(call), best.owner, describe(best.signature()),
                                      rival.owner, describe(rival.signature())));
    }

    arrangeArguments(call, best.signature());
    call.kind = best.native != nullptr ? ExpressionKind::CallNative : ExpressionKind::CallScript;
    call.function = best.function;
    call.native = best.native;
    call.type = best.signature().result;
}

}  // namespace kouten::script
