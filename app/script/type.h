#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <vector>

namespace kouten::script {

struct Structure;

/// `Null` is the type of NULL alone, which converts to every other. Where two types meet, the later
/// one wins.
enum class Base : std::uint8_t { Void, Null, Bool, Int, Float, String, Struct };

inline constexpr std::size_t kMaxRank = 8;

struct Type {
    Base base = Base::Void;

    /// An array's number of dimensions, or 0.
    std::size_t rank = 0;

    const Structure* structure = nullptr;

    bool operator==(const Type&) const = default;

    Type withRank(std::size_t other) const { return {base, other, structure}; }
};

struct Parameter {
    Type type;
    bool is_reference = false;

    bool operator==(const Parameter&) const = default;
};

/// What the last parameter takes.
enum class Tail : std::uint8_t {
    One,

    /// Any number of arguments, gathered into its array.
    Many,

    /// Like Many, for strings. An array among the arguments gives all of its elements.
    Printed,
};

struct Signature {
    std::string name;
    Type result;
    std::vector<Parameter> parameters;
    Tail tail = Tail::One;
};

/// As in `float[][]`.
std::string describe(const Type& type);

/// As in `setModelSize(int, float...)`.
std::string describe(const Signature& signature);

}  // namespace kouten::script
