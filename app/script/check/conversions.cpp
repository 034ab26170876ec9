#include "app/script/check/conversions.h"

#include <fmt/format.h>

namespace kouten::script {

std::optional<Cost> conversionCost(const Type& from, const Type& to) {
    if (from.base == Base::Void || to.base == Base::Void) {
        return std::nullopt;
    }
    if (from == to) {
        return 0;
    }
    if (from.base == Base::Null && (from.rank == 0 || from.rank == to.rank)) {
        return to == Type{Base::Int} ? kWideningCost : kNarrowingCost;
    }
    if (from.rank == 1 && to.rank == 0) {
        const std::optional<Cost> cost = conversionCost(from.withRank(0), to);
        return cost ? std::optional(*cost + kOnlyItemCost) : std::nullopt;
    }
    if (from.rank != to.rank || from.base == Base::Struct || to.base == Base::Struct ||
        to.base == Base::Null) {
        return std::nullopt;
    }
    if (to.base == Base::String) {
        return kToTextCost;
    }
    if (from.base == Base::String) {
        return kFromTextCost + (to.base == Base::Float ? 0 : kNarrowingCost);
    }
    if (from.base == Base::Bool || to.base == Base::Bool) {
        return std::nullopt;
    }
    return to.base == Base::Float ? kWideningCost : kNarrowingCost;
}

std::optional<Type> commonType(const Type& a, const Type& b) {
    const Type wider = a.base >= b.base ? a : b;
    const auto fits = [&](const Type& type) {
        return type.rank <= wider.rank && conversionCost(type, wider);
    };
    return fits(a) && fits(b) ? std::optional(wider) : std::nullopt;
}

void enclose(Expression& expression, ExpressionKind kind, Type type) {
    Expression outer{.kind = kind, .where = expression.where, .type = type};
    outer.operands.push_back(std::move(expression));
    expression = std::move(outer);
}

void convertTo(Expression& expression, const Type& type) {
    if (expression.type.base == Base::Void) {
        throw ScriptError(expression.where, fmt::format("{} returns no value", expression.name));
    }
    if (!conversionCost(expression.type, type)) {
        throw ScriptError(expression.where, fmt::format("expected {}, but this is {}",
                                                        describe(type), describe(expression.type)));
    }
    if (expression.type.rank > type.rank) {
        enclose(expression, ExpressionKind::OnlyItem, expression.type.withRank(0));
    }
    if (expression.type.base == Base::Null && type != Type{Base::Float}) {
        // NULL is the same Value in every other type.
        expression.type = type;
    } else if (expression.type != type) {
        enclose(expression, ExpressionKind::Convert, type);
    }
}

}  // namespace kouten::script
