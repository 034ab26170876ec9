#include <algorithm>

#include <fmt/format.h>

#include "app/script/check/checker.h"
#include "app/script/check/conversions.h"

namespace kouten::script {
namespace {

bool isComparison(Operator op) {
    return op >= Operator::Equal;
}

/// The type that an operator brings both sides to, or Void if it cannot take them.
Base workingBase(Operator op, Base left, Base right) {
    const auto [lesser, greater] = std::minmax(left, right);
    if (greater == Base::Struct || lesser == Base::Null) {
        return Base::Void;
    }
    const bool is_equality = op == Operator::Equal || op == Operator::NotEqual;
    if (greater == Base::String && (op == Operator::Add || is_equality)) {
        return Base::String;
    }
    if (lesser == Base::Bool) {
        const bool is_logical = op >= Operator::BitAnd && op <= Operator::Or;
        return greater == Base::Bool && (is_logical || is_equality) ? Base::Bool : Base::Void;
    }
    if (op >= Operator::ShiftLeft && op <= Operator::Or) {
        return greater == Base::Int && op < Operator::And ? Base::Int : Base::Void;
    }
    if (lesser == Base::String && isComparison(op)) {
        return Base::String;
    }
    return greater == Base::Int && op != Operator::Power ? Base::Int : Base::Float;
}

/// Sets what a binary operator or a compound assignment works in, and converts its right side.
void chooseWorkingBase(Expression& expression) {
    const Type left = expression.operands[0].type;
    const Type right = expression.operands[1].type;
    expression.work = workingBase(expression.op, left.base, right.base);
    if (expression.work == Base::Void ||
        (left.rank != right.rank && left.rank > 0 && right.rank > 0)) {
        throw ScriptError(expression.where, fmt::format("{} cannot take {} and {}", expression.name,
                                                        describe(left), describe(right)));
    }
    convertTo(expression.operands[1], {expression.work, right.rank});
}

Expression literalAt(const Location& where, Base base, Value value) {
    return {.where = where, .value = std::move(value), .type = {base}};
}

}  // namespace

/// Each is a binary operator with a constant. Multiplying by -1 keeps the sign of zero right.
void Checker::checkUnary(Expression& expression) {
    Expression& operand = expression.operands[0];
    checkValue(operand);

    const char sign = expression.name[0];
    const Base base = operand.type.base;
    expression.op = sign == '!' || sign == '~' ? Operator::BitXor : Operator::Multiply;
    expression.work = workingBase(expression.op, base, sign == '!' ? Base::Bool : Base::Int);
    if (expression.work == Base::Void) {
        throw ScriptError(expression.where,
                          fmt::format("{} cannot take {}", sign, describe(operand.type)));
    }
    expression.kind = ExpressionKind::Binary;
    expression.type = {expression.work, operand.type.rank};
    convertTo(operand, expression.type);

    const int factor = sign == '-' || sign == '~' ? -1 : 1;
    expression.operands.push_back(
        literalAt(expression.where, expression.work,
                  expression.work == Base::Float ? Value::ofFloat(factor) : Value::ofInt(factor)));
}

void Checker::checkBinary(Expression& expression) {
    Expression& left = expression.operands[0];
    Expression& right = expression.operands[1];
    checkValue(left);
    checkValue(right);

    if ((expression.op == Operator::Equal || expression.op == Operator::NotEqual) &&
        (left.type.base == Base::Null || right.type.base == Base::Null)) {
        if (left.type.base == Base::Null) {
            std::swap(left, right);
        }
        enclose(left, ExpressionKind::IsNull, {Base::Bool});
        right = literalAt(expression.where, Base::Bool, Value::ofBool(true));
    }

    chooseWorkingBase(expression);
    convertTo(left, {expression.work, left.type.rank});
    expression.type = {isComparison(expression.op) ? Base::Bool : expression.work,
                       std::max(left.type.rank, right.type.rank)};
}

void Checker::checkAssignment(Expression& expression) {
    Expression& target = expression.operands[0];
    Expression& value = expression.operands[1];
    checkTarget(target, expression.op == Operator::None);
    expression.type = target.type;
    if (expression.op == Operator::None) {
        checkStored(value, target.type);
        return;
    }

    checkValue(value);
    if (value.type.rank > target.type.rank ||
        (target.type.base == Base::Bool && value.type.base != Base::Bool)) {
        convertTo(value, target.type.withRank(0));
    }
    chooseWorkingBase(expression);
}

void Checker::checkTarget(Expression& target, bool may_be_row) {
    check(target);
    const bool is_row = target.kind == ExpressionKind::Index && target.operands[0].is_assignable;
    if (target.is_assignable || (is_row && may_be_row)) {
        return;
    }
    const Expression* root = &target;
    while (root->kind == ExpressionKind::Index || root->kind == ExpressionKind::Member) {
        root = &root->operands[0];
    }
    const bool is_named = root->operands.empty() && !root->name.empty() &&
                          root->function == nullptr && root->native == nullptr;
    throw ScriptError(target.where, is_row ? "a row of an array can only be changed with ="
                                    : is_named
                                        ? fmt::format("{} is constant", target.name)
                                        : "only a variable, an element or a field can be changed");
}

}  // namespace kouten::script
