#include <algorithm>

#include <fmt/format.h>

#include "app/script/run/arrays.h"
#include "app/script/run/evaluator.h"
#include "app/script/run/operations.h"

namespace kouten::script {
namespace {

Value blankRowOf(const Value& array, const Expression& row) {
    const Extents extents = array.extents(row.operands[0].type.rank);
    return Value::ofArray(
        {extents.end() - static_cast<std::ptrdiff_t>(row.type.rank), extents.end()});
}

/// The new value of a compound assignment's target.
Value combine(const Expression& assignment, const Value& target, const Value& operand) {
    const Type& type = assignment.type;
    const Base work = assignment.work;
    if (type == Type{work}) {
        return apply(assignment.op, work, target, operand);
    }
    const Value left = convert(target, type, work);
    const Value result = type.rank == 0 ? apply(assignment.op, work, left, operand)
                                        : applyToArrays(assignment.op, work, left, type.rank,
                                                        operand, assignment.operands[1].type.rank);
    return convert(result, {work, type.rank}, type.base);
}

}  // namespace

Value Evaluator::evaluate(const Expression& expression) {
    switch (expression.kind) {
        case ExpressionKind::Literal:
            return expression.value;
        case ExpressionKind::Global:
            return globals_[expression.slot];
        case ExpressionKind::Local:
            return locals_[expression.slot];
        default:
            return evaluateCompound(expression);
    }
}

Value Evaluator::evaluateCompound(const Expression& expression) {
    if (stack_.isLow()) {
        countStep(expression.where);
    }
    const std::vector<Expression>& operands = expression.operands;
    switch (expression.kind) {
        case ExpressionKind::Referenced:
            return read(referenceOf(expression), expression.where);
        case ExpressionKind::Binary:
            return evaluateBinary(expression);
        case ExpressionKind::Assign:
        case ExpressionKind::PostfixAssign:
            return assign(expression);
        case ExpressionKind::Index:
            return evaluateIndex(expression);
        case ExpressionKind::CallScript:
            return callScript(expression);
        case ExpressionKind::CallNative:
            return callNative(expression);
        case ExpressionKind::Choice:
            return evaluate(operands[evaluate(operands[0]).asBool() ? 1 : 2]);
        case ExpressionKind::List:
            return evaluateList(expression);
        case ExpressionKind::Flatten:
            return evaluateFlattened(expression);
        case ExpressionKind::Record:
            return evaluateRecord(expression);
        case ExpressionKind::Length:
            return evaluateLength(expression);
        default:
            break;
    }

    const Value operand = evaluate(operands[0]);
    where_ = expression.where;
    switch (expression.kind) {
        case ExpressionKind::Member:
            checkHasFields(expression, operand);
            return operand.items()[expression.slot];
        case ExpressionKind::Convert:
            return convert(operand, operands[0].type, expression.type.base);
        case ExpressionKind::OnlyItem:
            if (operand.items().size() != 1) {
                throw Error(fmt::format("expected one value, but this is an array of {}",
                                        operand.items().size()));
            }
            return operand.items()[0];
        default:
            return Value::ofBool(operands[0].type == Type{Base::Float} ? operand.asFloat() == -1
                                                                       : operand.isNull());
    }
}

Value Evaluator::evaluateBinary(const Expression& expression) {
    const Expression& first = expression.operands[0];
    const Expression& second = expression.operands[1];
    const Operator op = expression.op;
    const bool is_single = expression.type.rank == 0;

    Value left = evaluate(first);
    if (is_single && (op == Operator::And || op == Operator::Or) &&
        left.asBool() == (op == Operator::Or)) {
        return left;
    }
    const Value right = evaluate(second);
    where_ = expression.where;
    return is_single
               ? apply(op, expression.work, left, right)
               : applyToArrays(op, expression.work, left, first.type.rank, right, second.type.rank);
}

Value Evaluator::evaluateList(const Expression& list) {
    std::vector<Value> rows(list.operands.size());
    for (std::size_t i = 0; i < rows.size(); ++i) {
        rows[i] = evaluate(list.operands[i]);
    }
    where_ = list.where;
    return stackRows(rows, list.type.rank - 1);
}

/// An empty array keeps its place, as an empty string.
Value Evaluator::evaluateFlattened(const Expression& list) {
    std::vector<Value> items;
    for (const Expression& operand : list.operands) {
        const Value value = evaluate(operand);
        if (value.items().empty()) {
            items.push_back(operand.type.rank == 0 ? value : Value());
        }
        items.insert(items.end(), value.items().begin(), value.items().end());
    }
    where_ = list.where;
    return stackRows(items, 0);
}

Value Evaluator::evaluateRecord(const Expression& record) {
    Value structure = blankOf(record.type);
    for (std::size_t i = 0; i < record.operands.size(); ++i) {
        structure.editItems()[i] = evaluate(record.operands[i]);
    }
    return structure;
}

Value Evaluator::evaluateLength(const Expression& call) {
    const Type& type = call.operands[0].type;
    const std::int64_t asked = call.operands.size() > 1 ? evaluate(call.operands[1]).asInt() : 0;
    const Value array = evaluate(call.operands[0]);
    const auto length = [&](std::size_t dimension) {
        return Value::ofInt(static_cast<std::int64_t>(array.extent(dimension)));
    };

    if (static_cast<std::size_t>(asked) >= type.rank) {
        throw ScriptError(call.where, fmt::format("{} has no dimension {}; they count from 0",
                                                  describe(type), asked));
    }
    if (call.type.rank == 0) {
        return length(static_cast<std::size_t>(asked));
    }
    Value lengths = Value::ofArray({type.rank});
    for (std::size_t i = 0; i < type.rank; ++i) {
        lengths.editItems()[i] = length(i);
    }
    return lengths;
}

/// The indices come first: while the array is held, a change to it would copy it.
Value Evaluator::evaluateIndex(const Expression& element) {
    const Indices indices = evaluateIndices(element);
    const Value array = evaluate(element.operands[0]);
    const std::size_t offset = offsetOf(element, indices, array);
    if (element.type.rank == 0) {
        return array.items()[offset];
    }
    Value row = blankRowOf(array, element);
    const std::size_t size = row.items().size();
    std::ranges::copy(array.items().subspan(offset * size, size), row.editItems().begin());
    return row;
}

Value Evaluator::assign(const Expression& assignment) {
    const Expression& place = assignment.operands[0];
    if (!place.is_assignable) {
        return assignRow(assignment);
    }
    Value value = evaluate(assignment.operands[1]);
    Value& target = locate(place);
    where_ = assignment.where;

    if (assignment.op == Operator::None) {
        store(target, place.type.rank, std::move(value), assignment.operands[1].type.rank);
    } else if (assignment.kind == ExpressionKind::PostfixAssign) {
        return std::exchange(target, combine(assignment, target, value));
    } else if (assignment.op == Operator::Add && place.type == Type{Base::String}) {
        target.append(value.asString());
    } else {
        target = combine(assignment, target, value);
    }
    return target;
}

Value Evaluator::assignRow(const Expression& assignment) {
    const Expression& place = assignment.operands[0];
    Value value = evaluate(assignment.operands[1]);
    const Indices indices = evaluateIndices(place);
    Value& array = locate(place.operands[0]);
    const std::size_t offset = offsetOf(place, indices, array);
    where_ = assignment.where;

    Value row = blankRowOf(array, place);
    const Extents extents = row.extents(place.type.rank);
    store(row, place.type.rank, std::move(value), assignment.operands[1].type.rank);
    checkSameExtents(extents, row.extents(place.type.rank));
    std::ranges::copy(row.items(), array.editItems().subspan(offset * row.items().size()).begin());
    return row;
}

}  // namespace kouten::script
