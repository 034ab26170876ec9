#include "app/script/run/operations.h"

#include <charconv>
#include <cmath>
#include <limits>

#include <fmt/format.h>

#include "app/script/run/arrays.h"
#include "core/src/text/text.h"

namespace kouten::script {
namespace {

/// As in Java: toward zero, clamped, and 0 for NaN.
std::int64_t truncate(double number) {
    using Limits = std::numeric_limits<std::int64_t>;
    if (std::abs(number) < 0x1p63) {
        return static_cast<std::int64_t>(number);
    }
    return std::isnan(number) ? 0 : (number < 0 ? Limits::min() : Limits::max());
}

Value readString(std::string_view text, Base to) {
    const std::string_view word = stripped(text, " \t\r\n");
    if (to == Base::Bool) {
        if (const std::string truth = lowerCase(word); truth == "true" || truth == "false") {
            return Value::ofBool(truth == "true");
        }
        throw Error(fmt::format("{} is neither true nor false", quote(text)));
    }

    // A double would lose the last digits of a long int.
    std::int64_t whole = 0;
    const auto [end, failure] = std::from_chars(word.begin(), word.end(), whole);
    if (to == Base::Int && failure == std::errc() && end == word.end()) {
        return Value::ofInt(whole);
    }
    const std::optional<double> number = word.empty() ? std::nullopt : parseNumber(word);
    if (!number) {
        throw Error(fmt::format("{} is not a number", quote(text)));
    }
    return to == Base::Int ? Value::ofInt(truncate(*number)) : Value::ofFloat(*number);
}

Value convertSingle(const Value& value, Base from, Base to) {
    if (from == Base::String && !value.isNull()) {
        return readString(value.asString(), to);
    }
    if (from == Base::String && to != Base::Float) {
        return value;
    }
    const std::int64_t whole = from == Base::Float  ? truncate(value.asFloat())
                               : from == Base::Bool ? std::int64_t{value.asBool()}
                                                    : value.asInt();
    switch (to) {
        case Base::Bool:
            return Value::ofBool(from == Base::Float ? value.asFloat() != 0 : whole != 0);
        case Base::Int:
            return Value::ofInt(whole);
        case Base::Float:
            return Value::ofFloat(static_cast<double>(whole));
        default:
            return Value::ofString(from == Base::Float ? floatText(value.asFloat())
                                   : from == Base::Int ? std::to_string(whole)
                                   : whole != 0        ? "true"
                                                       : "false");
    }
}

template <typename T>
Value compare(Operator op, const T& a, const T& b) {
    switch (op) {
        case Operator::Equal:
            return Value::ofBool(a == b);
        case Operator::NotEqual:
            return Value::ofBool(a != b);
        case Operator::Less:
            return Value::ofBool(a < b);
        case Operator::LessOrEqual:
            return Value::ofBool(a <= b);
        case Operator::Greater:
            return Value::ofBool(a > b);
        default:
            return Value::ofBool(a >= b);
    }
}

Value applyToInts(Operator op, std::int64_t a, std::int64_t b) {
    const auto wrapped = [](std::uint64_t bits) {
        return Value::ofInt(static_cast<std::int64_t>(bits));
    };
    const auto x = static_cast<std::uint64_t>(a);
    const auto y = static_cast<std::uint64_t>(b);
    switch (op) {
        case Operator::Add:
            return wrapped(x + y);
        case Operator::Subtract:
            return wrapped(x - y);
        case Operator::Multiply:
            return wrapped(x * y);
        case Operator::Divide:
        case Operator::Remainder:
            if (b == 0) {
                throw Error("an int is divided by zero");
            }
            // The least int divided by -1 would trap.
            if (b == -1) {
                return wrapped(op == Operator::Divide ? -x : 0);
            }
            return Value::ofInt(op == Operator::Divide ? a / b : a % b);
        case Operator::ShiftLeft:
            return wrapped(x << (y % 64));
        case Operator::ShiftRight:
            return Value::ofInt(a >> (y % 64));
        case Operator::BitAnd:
        case Operator::And:
            return wrapped(x & y);
        case Operator::BitOr:
        case Operator::Or:
            return wrapped(x | y);
        case Operator::BitXor:
            return wrapped(x ^ y);
        default:
            return compare(op, a, b);
    }
}

Value applyToFloats(Operator op, double a, double b) {
    switch (op) {
        case Operator::Add:
            return Value::ofFloat(a + b);
        case Operator::Subtract:
            return Value::ofFloat(a - b);
        case Operator::Multiply:
            return Value::ofFloat(a * b);
        case Operator::Divide:
            return Value::ofFloat(a / b);
        case Operator::Remainder:
            return Value::ofFloat(std::fmod(a, b));
        case Operator::Power:
            return Value::ofFloat(std::pow(a, b));
        default:
            return compare(op, a, b);
    }
}

Value applyToStrings(Operator op, Value left, std::string_view right) {
    if (op != Operator::Add) {
        return compare(op, left.asString(), right);
    }
    left.append(right);
    return left;
}

}  // namespace

Value convert(const Value& value, const Type& from, Base to) {
    if (from.base == to || (from.rank > 0 && !value.isAllocated())) {
        return value;
    }
    if (from.rank == 0) {
        return convertSingle(value, from.base, to);
    }
    Value array = value;
    for (Value& item : array.editItems()) {
        item = convertSingle(item, from.base, to);
    }
    return array;
}

Value apply(Operator op, Base work, const Value& left, const Value& right) {
    switch (work) {
        case Base::Int:
            return applyToInts(op, left.asInt(), right.asInt());
        case Base::Float:
            return applyToFloats(op, left.asFloat(), right.asFloat());
        case Base::Bool:
            return applyToInts(op, left.asBool() ? 1 : 0, right.asBool() ? 1 : 0);
        default:
            return applyToStrings(op, left, right.asString());
    }
}

Value applyToArrays(Operator op, Base work, const Value& left, std::size_t left_rank,
                    const Value& right, std::size_t right_rank) {
    if (left_rank == right_rank) {
        checkSameExtents(left.extents(left_rank), right.extents(right_rank));
    }
    Value result = left_rank > 0 ? left : right;
    const std::span<Value> items = result.editItems();
    for (std::size_t i = 0; i < items.size(); ++i) {
        items[i] = apply(op, work, left_rank > 0 ? left.items()[i] : left,
                         right_rank > 0 ? right.items()[i] : right);
    }
    return result;
}

Value join(const Value& strings, std::string_view separator) {
    Value text;
    std::string_view before;
    for (const Value& item : strings.items()) {
        text.append(std::exchange(before, separator));
        text.append(item.asString());
    }
    return text;
}

}  // namespace kouten::script
