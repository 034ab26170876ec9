#pragma once

#include <optional>
#include <span>
#include <string_view>

#include "app/script/parse/lexer.h"
#include "app/script/stack.h"
#include "app/script/syntax.h"

namespace kouten::script {

/// How deeply blocks or expressions may nest. It bounds the recursion of the tree's destructors.
inline constexpr std::size_t kMaxNesting = 4000;

/// Recursive descent over one module's tokens, the last of which is End. Throws ScriptError.
class Parser {
public:
    explicit Parser(std::span<const Token> tokens) : tokens_(tokens) {}

    Module parseModule();

private:
    /// Counts one level of nesting while it lives.
    class Level {
    public:
        explicit Level(Parser& parser);

        ~Level() { --depth_; }

        Level(const Level&) = delete;
        Level& operator=(const Level&) = delete;

    private:
        std::size_t& depth_;
    };

    // Tokens, in parser.cpp.
    const Token& peek(std::size_t ahead = 0) const;
    const Token& take();
    bool sees(std::string_view symbol, std::size_t ahead = 0) const;
    bool seesName(std::size_t ahead = 0) const;
    bool accept(std::string_view symbol);
    void expect(std::string_view symbol);
    std::string expectName();
    std::string parseDottedName();
    [[noreturn]] void refuse(std::string_view expected) const;

    // Declarations and statements, in parser.cpp.
    std::optional<Base> seesBuiltInType(std::size_t ahead = 0) const;
    bool seesModifier() const;
    bool seesDeclaration() const;
    Import parseImport();
    Structure parseStructure();
    Variable parseType();
    void parseDimensions(Variable& variable);
    void parseFunction(Variable head, Module& module);
    Variable parseParameter(Signature& signature);
    Statement parseVariables(const Variable& type);
    Statement parseStatement();
    Statement parseBlock();
    Statement parseIf();
    Statement parseFor();
    Statement parseAlloc();
    Expression parseCondition();
    std::vector<Expression> parseExpressionsUntil(std::string_view closer);

    // Expressions, in expression_parser.cpp.
    Expression parseExpression();
    Expression parseBinary(int least_precedence);
    Expression parseUnary();
    Expression parseCast();
    Expression parsePostfix();
    Expression parsePrimary();
    Expression parseNameOrCall();

    std::span<const Token> tokens_;
    std::size_t next_ = 0;
    std::size_t depth_ = 0;
    StackGuard stack_;
};

}  // namespace kouten::script
