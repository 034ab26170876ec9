#pragma once

// The tree of a program. The parser builds it, the checker gives it types and slots in place, and
// the evaluator walks it.

#include <cstdint>
#include <deque>
#include <optional>
#include <string>
#include <vector>

#include "app/script/library.h"
#include "app/script/location.h"

namespace kouten::script {

struct Function;

/// The checker goes by their order.
enum class Operator : std::uint8_t {
    None,
    Add,
    Subtract,
    Multiply,
    Divide,
    Remainder,
    Power,
    ShiftLeft,
    ShiftRight,
    BitAnd,
    BitOr,
    BitXor,
    And,
    Or,
    Equal,
    NotEqual,
    Less,
    LessOrEqual,
    Greater,
    GreaterOrEqual,
};

/// The comments list the operands.
enum class ExpressionKind : std::uint8_t {
    // The checker replaces these.
    Name,
    Call,   ///< The arguments.
    Unary,  ///< The operand.
    Cast,   ///< The value. The type is the one that was written.

    // Both make these.
    Literal,
    List,           ///< The rows of an array.
    Index,          ///< The array, then an index for some or all of its dimensions.
    Member,         ///< The struct.
    Binary,         ///< Left, right.
    Choice,         ///< The condition, then the value if it holds and the value if not.
    Assign,         ///< The target, then the value. With an operator, as in +=.
    PostfixAssign,  ///< The same, but it yields the old value.

    // The checker makes these.
    Global,
    Local,
    Referenced,  ///< A parameter with &.
    CallScript,  ///< One for each parameter.
    CallNative,  ///< One for each parameter.
    Convert,     ///< The value.
    OnlyItem,    ///< An array, which must have one element.
    Flatten,     ///< Strings and arrays of them, which make one array.
    Record,      ///< The first fields of a struct.
    IsNull,      ///< The value.
    Length,      ///< The array, then the dimension. Without one, it yields them all.
};

struct Expression {
    ExpressionKind kind = ExpressionKind::Literal;
    Location where;

    /// Of the variable, function or field, or the operator's spelling.
    std::string name;

    Operator op = Operator::None;
    std::vector<Expression> operands;
    Value value;
    Type type;

    /// How many levels there are from here down.
    std::size_t height = 1;

    /// The type that an operator works in.
    Base work = Base::Void;

    /// Where the variable or field is kept.
    std::size_t slot = 0;

    /// Whether it is a variable, or a part of one, that may be changed.
    bool is_assignable = false;

    const Function* function = nullptr;
    const Native* native = nullptr;
};

/// A global, a local, a parameter or a field.
struct Variable {
    Location where;
    std::string name;

    /// A struct is known only by `struct_name` until it is checked.
    Type type;
    std::string struct_name;

    bool is_constant = false;
    bool is_private = false;
    bool is_reference = false;

    /// One for each dimension, or none.
    std::vector<Expression> sizes;
    std::optional<Expression> initial;

    bool is_global = false;
    std::size_t slot = 0;

    /// Whether it is set before any statement runs, and not where it stands.
    bool is_set_first = false;
};

enum class StatementKind : std::uint8_t {
    Evaluate,
    Declare,
    Block,
    If,      ///< A block for each condition, and perhaps one more.
    Loop,    ///< The condition, then the expressions that end each round.
    Return,  ///< The value, if any.
    Break,
    Continue,
    Alloc,  ///< The array, then a size for each dimension. Without sizes it is emptied.
};

struct Statement {
    StatementKind kind = StatementKind::Block;
    Location where;
    std::vector<Expression> expressions;
    std::vector<Variable> variables;
    std::vector<Statement> body;
};

struct Function {
    /// Holds the name and the result's type.
    Variable head;

    std::vector<Variable> parameters;
    Statement body;
    Signature signature;

    /// The number of slots for its parameters and locals.
    std::size_t frame_size = 0;
};

struct Structure {
    Location where;
    std::string name;
    std::vector<Variable> fields;
};

struct Import {
    Location where;
    std::string name;

    /// Whether it was written as a path in quotes.
    bool is_path = false;
};

/// One of the user's files, with those that it includes.
struct Module {
    /// As it is imported, as in "lib.Shapes".
    std::string name;

    std::vector<Import> imports;
    std::vector<Structure> structures;
    std::vector<Function> functions;
    Function top_level;
};

struct Program {
    std::deque<std::string> file_names;

    /// In the order in which they run: each after its imports, and the main file last.
    std::deque<Module> modules;

    std::vector<const Library*> libraries;

    /// The original's libraries that were imported, but are not provided.
    std::vector<std::string> absent_libraries;

    /// The files that were taken for copies of standard libraries, and not read.
    std::vector<std::string> skipped_copies;

    /// The other files that have the names of standard libraries.
    std::vector<std::string> namesakes_read;

    std::size_t global_count = 0;
    std::vector<const Variable*> set_first;

    /// `main`, if there is one: the script's or a library's.
    const Function* main = nullptr;
    const Native* library_main = nullptr;
};

}  // namespace kouten::script
