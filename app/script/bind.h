#pragma once

// Makes a C++ function callable from scripts. Code is generated for each signature, not for each
// function. Specialise Marshal to teach it another type.

#include <algorithm>
#include <type_traits>
#include <utility>

#include "app/script/library.h"
#include "app/script/run/arrays.h"

namespace kouten::script {

/// Has the script's type `kType`, and converts with `read` and `write`.
template <typename T>
struct Marshal;

template <typename T>
using MarshalOf = Marshal<std::remove_cvref_t<T>>;

/// Throws Error if a script's int does not fit.
int narrowInt(std::int64_t number);

template <>
struct Marshal<void> {
    static constexpr Type kType{Base::Void};
};

template <>
struct Marshal<bool> {
    static constexpr Type kType{Base::Bool};

    static bool read(const Value& value) { return value.asBool(); }

    static Value write(bool truth) { return Value::ofBool(truth); }
};

template <>
struct Marshal<std::int64_t> {
    static constexpr Type kType{Base::Int};

    static std::int64_t read(const Value& value) { return value.asInt(); }

    static Value write(std::int64_t number) { return Value::ofInt(number); }
};

template <>
struct Marshal<int> : Marshal<std::int64_t> {
    static int read(const Value& value) { return narrowInt(value.asInt()); }
};

template <>
struct Marshal<double> {
    static constexpr Type kType{Base::Float};

    static double read(const Value& value) { return value.asFloat(); }

    static Value write(double number) { return Value::ofFloat(number); }
};

template <>
struct Marshal<std::string_view> {
    static constexpr Type kType{Base::String};

    static std::string_view read(const Value& value) { return value.asString(); }

    static Value write(std::string_view text) { return Value::ofString(text); }
};

template <>
struct Marshal<std::string> : Marshal<std::string_view> {
    static std::string read(const Value& value) { return std::string(value.asString()); }
};

/// A string that is measured in characters.
struct Text {
    Value string;
};

template <>
struct Marshal<Text> {
    static constexpr Type kType{Base::String};

    static Text read(const Value& string) { return {string}; }
};

/// The arguments of a function whose tail is Tail::Printed.
struct Words {
    Value strings;
};

template <>
struct Marshal<Words> {
    static constexpr Type kType{Base::String, 1};

    static Words read(const Value& strings) { return {strings}; }
};

template <typename T>
struct Marshal<std::vector<T>> {
    static constexpr Type kType{Marshal<T>::kType.base, Marshal<T>::kType.rank + 1};

    static std::vector<T> read(const Value& array) {
        std::vector<T> list(rowCountOf(array));
        for (std::size_t i = 0; i < list.size(); ++i) {
            list[i] = Marshal<T>::read(rowOf(array, kType.rank, i));
        }
        return list;
    }

    static Value write(std::span<const T> list) {
        std::vector<Value> rows(list.size());
        std::ranges::transform(list, rows.begin(), Marshal<T>::write);
        return stackRows(rows, kType.rank - 1);
    }
};

namespace detail {

template <typename Result, typename... Parameters, std::size_t... I, typename... Leading>
Value callUnpacked(const Native& native, [[maybe_unused]] std::span<const Value> arguments,
                   std::index_sequence<I...> /*indices*/, Leading&... leading) {
    const auto target = reinterpret_cast<Result (*)(Leading & ..., Parameters...)>(native.target);
    if constexpr (std::is_void_v<Result>) {
        target(leading..., MarshalOf<Parameters>::read(arguments[I])...);
        return {};
    } else {
        return MarshalOf<Result>::write(
            target(leading..., MarshalOf<Parameters>::read(arguments[I])...));
    }
}

template <bool TakesRuntime, typename Result, typename... Parameters>
Value callTarget(const Native& native, Runtime& runtime, std::span<const Value> arguments) {
    constexpr std::index_sequence_for<Parameters...> kIndices;
    if constexpr (TakesRuntime) {
        return callUnpacked<Result, Parameters...>(native, arguments, kIndices, runtime);
    } else {
        return callUnpacked<Result, Parameters...>(native, arguments, kIndices);
    }
}

}  // namespace detail

/// Fills a library.
class Binder {
public:
    explicit Binder(Library& library) : library_(library) {}

    template <typename Result, typename... Parameters>
    void function(const char* name, Result (*target)(Parameters...), Tail tail = Tail::One) {
        add(name, {MarshalOf<Result>::kType, MarshalOf<Parameters>::kType...}, tail,
            detail::callTarget<false, Result, Parameters...>, reinterpret_cast<void (*)()>(target));
    }

    /// The script does not see the first parameter.
    template <typename Result, typename... Parameters>
    void function(const char* name, Result (*target)(Runtime&, Parameters...),
                  Tail tail = Tail::One) {
        add(name, {MarshalOf<Result>::kType, MarshalOf<Parameters>::kType...}, tail,
            detail::callTarget<true, Result, Parameters...>, reinterpret_cast<void (*)()>(target));
    }

    template <typename T>
    void constant(const char* name, const T& value) {
        library_.constants.push_back({name, Marshal<T>::kType, Marshal<T>::write(value)});
    }

    /// `types` lists the result, then the parameters.
    void add(const char* name, std::initializer_list<Type> types, Tail tail,
             decltype(Native::call) call, void (*target)());

private:
    Library& library_;
};

}  // namespace kouten::script
