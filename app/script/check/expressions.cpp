#include <algorithm>

#include <fmt/format.h>

#include "app/script/check/checker.h"
#include "app/script/check/conversions.h"

namespace kouten::script {
namespace {

/// The words of an expression such as a.b.c, last first. Empty if it is anything else.
std::vector<std::string_view> dottedPartsOf(const Expression& expression) {
    std::vector<std::string_view> parts;
    const Expression* part = &expression;
    for (; part->kind == ExpressionKind::Member; part = &part->operands[0]) {
        parts.emplace_back(part->name);
    }
    parts.emplace_back(part->name);
    return part->kind == ExpressionKind::Name ? parts : std::vector<std::string_view>();
}

}  // namespace

void Checker::check(Expression& expression) {
    if (stack_.isLow()) {
        throw ScriptError(expression.where, "this is nested too deeply");
    }
    switch (expression.kind) {
        case ExpressionKind::Name:
            return checkName(expression);
        case ExpressionKind::Call:
            return checkCall(expression);
        case ExpressionKind::Unary:
            return checkUnary(expression);
        case ExpressionKind::Cast:
            return checkCast(expression);
        case ExpressionKind::List:
            return checkList(expression);
        case ExpressionKind::Index:
            return checkIndex(expression);
        case ExpressionKind::Member:
            return checkMember(expression);
        case ExpressionKind::Binary:
            return checkBinary(expression);
        case ExpressionKind::Choice:
            return checkChoice(expression);
        case ExpressionKind::Assign:
        case ExpressionKind::PostfixAssign:
            return checkAssignment(expression);
        default:
            return;
    }
}

void Checker::checkValue(Expression& expression) {
    check(expression);
    convertTo(expression, expression.type);
}

/// Braces take their meaning from the type that is wanted.
void Checker::checkAs(Expression& expression, const Type& type) {
    const bool is_list = expression.kind == ExpressionKind::List && !stack_.isLow();
    std::vector<Expression>& items = expression.operands;
    if (is_list && type.rank > 0) {
        for (Expression& row : items) {
            checkAs(row, type.withRank(type.rank - 1));
        }
        expression.type = type;
    } else if (is_list && type.structure != nullptr) {
        const std::vector<Variable>& fields = type.structure->fields;
        if (items.size() > fields.size()) {
            throw ScriptError(expression.where,
                              fmt::format("{} has {} field(s), but {} values are given",
                                          describe(type), fields.size(), items.size()));
        }
        for (std::size_t i = 0; i < items.size(); ++i) {
            checkAs(items[i], fields[i].type);
        }
        expression.kind = ExpressionKind::Record;
        expression.type = type;
    } else {
        check(expression);
        convertTo(expression, type);
    }
}

/// For what is put into a variable. There, a single value may fill an array.
void Checker::checkStored(Expression& expression, const Type& type) {
    if (expression.kind == ExpressionKind::List) {
        checkAs(expression, type);
        return;
    }
    check(expression);
    const bool fills = expression.type.rank == 0 && expression.type.base != Base::Null;
    convertTo(expression, fills ? type.withRank(0) : type);
}

void Checker::checkName(Expression& expression) {
    const Variable* variable = findLocal(expression.name);
    if (variable == nullptr) {
        const Declared global =
            names_.find(NameKind::Variable, expression.name, *module_, expression.where);
        if (global.constant != nullptr) {
            expression.kind = ExpressionKind::Literal;
            expression.type = global.constant->type;
            expression.value = global.constant->value;
            return;
        }
        variable = global.variable;
    }
    expression.kind = variable->is_global      ? ExpressionKind::Global
                      : variable->is_reference ? ExpressionKind::Referenced
                                               : ExpressionKind::Local;
    expression.type = variable->type;
    expression.slot = variable->slot;
    expression.is_assignable = !variable->is_constant;
}

/// The name of a module's variable, if that is what this is: no shorter part of it is a variable.
std::optional<std::string> Checker::qualifiedNameOf(const Expression& member) const {
    std::string name;
    for (std::vector<std::string_view> parts = dottedPartsOf(member); !parts.empty();
         parts.pop_back()) {
        name += parts.back();
        if (parts.size() == 1) {
            return name;
        }
        if (findLocal(name) != nullptr ||
            !names_.findAll(NameKind::Variable, name, *module_).empty()) {
            break;
        }
        name += '.';
    }
    return std::nullopt;
}

void Checker::checkMember(Expression& expression) {
    if (std::optional<std::string> name = qualifiedNameOf(expression)) {
        expression.name = std::move(*name);
        expression.operands.clear();
        checkName(expression);
        return;
    }

    Expression& owner = expression.operands[0];
    checkValue(owner);
    if (owner.type.rank == 0 && owner.type.structure != nullptr) {
        const std::vector<Variable>& fields = owner.type.structure->fields;
        const auto field = std::ranges::find(fields, expression.name, &Variable::name);
        if (field != fields.end()) {
            expression.type = field->type;
            expression.slot = static_cast<std::size_t>(field - fields.begin());
            expression.is_assignable = owner.is_assignable && !field->is_constant;
            return;
        }
    }
    const bool wants_length = owner.type.rank > 0 && expression.name == "length";
    throw ScriptError(expression.where,
                      fmt::format("{} has no field {}{}", describe(owner.type), expression.name,
                                  wants_length ? "; write length(array, 0)" : ""));
}

void Checker::checkIndex(Expression& expression) {
    Expression& array = expression.operands[0];
    const std::span<Expression> indices = std::span(expression.operands).subspan(1);
    checkValue(array);
    if (array.kind == ExpressionKind::Length && array.operands.size() == 1) {
        array.type.rank = 1;
    }
    if (indices.size() > array.type.rank) {
        throw ScriptError(
            expression.where,
            array.type.rank == 0
                ? fmt::format("{} is not an array", describe(array.type))
                : fmt::format("{} cannot take {} indices", describe(array.type), indices.size()));
    }
    for (Expression& index : indices) {
        checkAs(index, {Base::Int});
    }
    expression.name = array.name;
    expression.type = array.type.withRank(array.type.rank - indices.size());

    // A row is no Value of its own, so only checkAssignment lets it be changed.
    expression.is_assignable = array.is_assignable && expression.type.rank == 0;
}

void Checker::checkList(Expression& expression) {
    if (expression.operands.empty()) {
        throw ScriptError(expression.where, "the type of {} cannot be told here");
    }
    Type row{Base::Null};
    for (Expression& item : expression.operands) {
        checkValue(item);
        row = commonType(row, item.type).value_or(row);
    }
    if (row.rank == kMaxRank) {
        throw ScriptError(expression.where,
                          fmt::format("an array may have at most {} dimensions", kMaxRank));
    }
    row.base = row.base == Base::Null ? Base::Int : row.base;
    for (Expression& item : expression.operands) {
        convertTo(item, row);
    }
    expression.type = row.withRank(row.rank + 1);
}

void Checker::checkChoice(Expression& expression) {
    Expression& chosen = expression.operands[1];
    Expression& other = expression.operands[2];
    checkAs(expression.operands[0], {Base::Bool});
    checkValue(chosen);
    checkValue(other);
    expression.type = commonType(chosen.type, other.type).value_or(chosen.type);
    convertTo(chosen, expression.type);
    convertTo(other, expression.type);
}

/// Besides the implicit conversions, it goes between bools and numbers.
void Checker::checkCast(Expression& expression) {
    Expression& value = expression.operands[0];
    checkValue(value);
    if (expression.type.rank == 0) {
        expression.type.rank = value.type.rank;
    }
    if (value.type.base == Base::Null || value.type.base == Base::Struct ||
        expression.type.base == Base::Void || value.type.rank != expression.type.rank) {
        convertTo(value, expression.type);
    }
    expression.kind = ExpressionKind::Convert;
}

}  // namespace kouten::script
