#include <cmath>
#include <numbers>
#include <random>

#include <fmt/format.h>

#include <kouten/core/error.h>

#include "app/script/bind.h"
#include "app/script/libraries/standard.h"

namespace kouten::script {
namespace {

using RealFunction = double (*)(double);

Value callOnEachItem(const Native& native, Runtime& /*runtime*/, std::span<const Value> arguments) {
    Value array = arguments[0];
    for (Value& item : array.editItems()) {
        item = Value::ofFloat(reinterpret_cast<RealFunction>(native.target)(item.asFloat()));
    }
    return array;
}

/// For a float, and for an array of them.
void bindReal(Binder& bind, const char* name, RealFunction function) {
    constexpr Type kArray{Base::Float, 1};
    bind.function(name, function);
    bind.add(name, {kArray, kArray}, Tail::One, callOnEachItem,
             reinterpret_cast<void (*)()>(function));
}

std::int64_t magnitude(std::int64_t number) {
    return number < 0 ? static_cast<std::int64_t>(-static_cast<std::uint64_t>(number)) : number;
}

/// It wraps round, and 66! is the first that 2 to the 64 divides.
std::int64_t factorial(std::int64_t number) {
    if (number < 0) {
        throw Error(fmt::format("fac: {} is negative", number));
    }
    std::uint64_t product = 1;
    for (std::uint64_t i = 2; std::cmp_less_equal(i, number) && product != 0; ++i) {
        product *= i;
    }
    return static_cast<std::int64_t>(product);
}

double nthRoot(double x, double n) {
    const bool is_odd = std::abs(std::fmod(n, 2)) == 1;
    const double root = n == 3 ? std::cbrt(std::abs(x)) : std::pow(std::abs(x), 1 / n);
    return x >= 0 ? root : (is_odd ? -root : std::nan(""));
}

double randomFraction() {
    thread_local std::mt19937_64 engine{std::random_device()()};
    return static_cast<double>(engine() >> 11) * 0x1p-53;
}

/// As in Java, NaN wins.
template <typename T>
T smallerOf(T a, T b) {
    return a < b || std::isnan(a) ? a : b;
}

template <typename T>
T largerOf(T a, T b) {
    return a > b || std::isnan(a) ? a : b;
}

template <typename T>
void bindLogic(Binder& bind) {
    bind.function(
        "and", +[](T a, T b) { return static_cast<T>(a & b); });
    bind.function(
        "or", +[](T a, T b) { return static_cast<T>(a | b); });
    bind.function(
        "xor", +[](T a, T b) { return static_cast<T>(a ^ b); });
}

}  // namespace

Library mathLibrary() {
    using std::numbers::pi;

    Library library{.name = "Math"};
    Binder bind(library);
    bind.constant("PI", pi);
    bind.constant("E", std::numbers::e);

    bindReal(bind, "sin", std::sin);
    bindReal(bind, "cos", std::cos);
    bindReal(bind, "tan", std::tan);
    bindReal(bind, "asin", std::asin);
    bindReal(bind, "acos", std::acos);
    bindReal(bind, "atan", std::atan);
    bindReal(bind, "sinh", std::sinh);
    bindReal(bind, "cosh", std::cosh);
    bindReal(bind, "tanh", std::tanh);
    bindReal(bind, "asinh", std::asinh);
    bindReal(bind, "acosh", std::acosh);
    bindReal(bind, "atanh", std::atanh);
    bindReal(bind, "exp", std::exp);
    bindReal(bind, "log", std::log);
    bindReal(bind, "ln", std::log);
    bindReal(bind, "log10", std::log10);
    bindReal(bind, "sqrt", std::sqrt);
    bindReal(bind, "abs", std::fabs);
    bindReal(bind, "deg", [](double radians) { return radians * 180 / pi; });
    bindReal(bind, "rad", [](double degrees) { return degrees * pi / 180; });

    bind.function("abs", magnitude);
    bind.function(
        "pow", +[](double x, double y) { return std::pow(x, y); });
    bind.function("root", nthRoot);
    bind.function("min", smallerOf<std::int64_t>);
    bind.function("min", smallerOf<double>);
    bind.function("max", largerOf<std::int64_t>);
    bind.function("max", largerOf<double>);
    bind.function("fac", factorial);
    bind.function("random", randomFraction);
    bind.function("rand", randomFraction);
    bind.function(
        "nan", +[](double x) { return std::isnan(x); });
    bind.function(
        "inf", +[](double x) { return std::isinf(x); });
    bindLogic<bool>(bind);
    bindLogic<std::int64_t>(bind);
    return library;
}

}  // namespace kouten::script
