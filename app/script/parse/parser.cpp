#include "app/script/parse/parser.h"

#include <algorithm>

#include <fmt/format.h>

#include "core/src/text/text.h"

namespace kouten::script {

Parser::Level::Level(Parser& parser) : depth_(parser.depth_) {
    if (++depth_ > kMaxNesting || parser.stack_.isLow()) {
        throw ScriptError(parser.peek().where, "this is nested too deeply");
    }
}

const Token& Parser::peek(std::size_t ahead) const {
    return tokens_[std::min(next_ + ahead, tokens_.size() - 1)];
}

const Token& Parser::take() {
    const Token& token = peek();
    next_ += token.kind == TokenKind::End ? 0 : 1;
    return token;
}

bool Parser::sees(std::string_view symbol, std::size_t ahead) const {
    return peek(ahead).text == symbol;
}

bool Parser::seesName(std::size_t ahead) const {
    return peek(ahead).kind == TokenKind::Name;
}

bool Parser::accept(std::string_view symbol) {
    const bool found = sees(symbol);
    next_ += found ? 1 : 0;
    return found;
}

void Parser::expect(std::string_view symbol) {
    if (accept(symbol)) {
        return;
    }
    // A semicolon is missed on the line before, not on that of whatever follows.
    if (symbol == ";" && next_ > 0 && tokens_[next_ - 1].where != peek().where) {
        const Token& last = tokens_[next_ - 1];
        throw ScriptError(last.where, fmt::format("expected \";\" after {}", quote(last.text)));
    }
    refuse(quote(symbol));
}

std::string Parser::expectName() {
    if (!seesName()) {
        refuse("a name");
    }
    return take().text;
}

std::string Parser::parseDottedName() {
    std::string name = expectName();
    while (accept(".")) {
        name.append(".").append(expectName());
    }
    return name;
}

void Parser::refuse(std::string_view expected) const {
    const Token& found = peek();
    const std::string shown = found.kind == TokenKind::End ? "the end of the file"
                              : found.base == Base::String ? "a string"
                                                           : quote(found.text);
    throw ScriptError(found.where, fmt::format("expected {}, but found {}", expected, shown));
}

Module Parser::parseModule() {
    Module module;
    Statement& top = module.top_level.body;
    top.where = peek().where;
    while (peek().kind != TokenKind::End) {
        if (sees("import")) {
            module.imports.push_back(parseImport());
        } else if (sees("struct") || (seesModifier() && sees("struct", 1))) {
            module.structures.push_back(parseStructure());
        } else if (!seesDeclaration()) {
            top.body.push_back(parseStatement());
        } else if (Variable type = parseType(); seesName() && (sees("(", 1) || sees("<", 1))) {
            parseFunction(std::move(type), module);
        } else {
            top.body.push_back(parseVariables(type));
        }
    }
    return module;
}

Import Parser::parseImport() {
    Import import{.where = take().where, .is_path = peek().base == Base::String};
    import.name = import.is_path ? std::string(take().value.asString()) : parseDottedName();
    expect(";");
    return import;
}

Structure Parser::parseStructure() {
    while (!accept("struct")) {
        take();
    }
    Structure structure{.where = peek().where, .name = expectName()};
    if (sees("<")) {
        throw ScriptError(structure.where,
                          fmt::format("{} is not supported (generics)", structure.name));
    }
    expect("{");
    while (!accept("}")) {
        for (Variable& field : parseVariables(parseType()).variables) {
            structure.fields.push_back(std::move(field));
        }
    }
    return structure;
}

std::optional<Base> Parser::seesBuiltInType(std::size_t ahead) const {
    const std::string& word = peek(ahead).text;
    if (word == "int" || word == "long") {
        return Base::Int;
    }
    if (word == "float" || word == "double") {
        return Base::Float;
    }
    if (word == "bool" || word == "boolean" || word == "string") {
        return word == "string" ? Base::String : Base::Bool;
    }
    return word == "void" ? std::optional(Base::Void) : std::nullopt;
}

bool Parser::seesModifier() const {
    return sees("const") || sees("public") || sees("protected") || sees("private");
}

/// A struct's name is known by what follows it: perhaps brackets, then another name.
bool Parser::seesDeclaration() const {
    if (seesModifier() || seesBuiltInType()) {
        return true;
    }
    if (!seesName() || sees("alloc") || sees("free")) {
        return false;
    }
    std::size_t ahead = 1;
    while (sees(".", ahead) && seesName(ahead + 1)) {
        ahead += 2;
    }
    for (int open = 0; (open > 0 || sees("[", ahead)) && peek(ahead).kind != TokenKind::End;
         ++ahead) {
        open += sees("[", ahead) ? 1 : (sees("]", ahead) ? -1 : 0);
    }
    // A name on the next line more likely follows a forgotten semicolon.
    return seesName(ahead) && (peek(ahead).where == peek(ahead - 1).where || !sees("]", ahead - 1));
}

Variable Parser::parseType() {
    Variable variable{.where = peek().where};
    while (seesModifier()) {
        variable.is_constant |= sees("const");
        variable.is_private |= sees("private");
        take();
    }
    if (const std::optional<Base> base = seesBuiltInType()) {
        variable.type.base = *base;
        take();
    } else if (seesName()) {
        variable.type.base = Base::Struct;
        variable.struct_name = parseDottedName();
    } else {
        refuse("a type");
    }
    parseDimensions(variable);
    return variable;
}

/// If only some dimensions are given a size, the others have the size 0.
void Parser::parseDimensions(Variable& variable) {
    while (accept("[")) {
        const Expression zero{.where = peek().where, .type = {Base::Int}};
        if (!sees("]")) {
            variable.sizes.resize(variable.type.rank, zero);
            variable.sizes.push_back(parseExpression());
        } else if (!variable.sizes.empty()) {
            variable.sizes.push_back(zero);
        }
        expect("]");
        if (++variable.type.rank > kMaxRank) {
            throw ScriptError(zero.where,
                              fmt::format("an array may have at most {} dimensions", kMaxRank));
        }
    }
}

void Parser::parseFunction(Variable head, Module& module) {
    Function function{.head = std::move(head)};
    function.head.where = peek().where;
    function.head.name = expectName();
    if (sees("<")) {
        throw ScriptError(function.head.where,
                          fmt::format("{} is not supported (generics)", function.head.name));
    }
    expect("(");
    if (sees("void") && sees(")", 1)) {
        take();
    }
    if (!sees(")")) {
        do {
            function.parameters.push_back(parseParameter(function.signature));
        } while (function.signature.tail == Tail::One && accept(","));
    }
    expect(")");

    // A prototype tells nothing that is needed.
    if (!accept(";")) {
        function.body = parseBlock();
        module.functions.push_back(std::move(function));
    }
}

Variable Parser::parseParameter(Signature& signature) {
    bool gathers = accept("...");
    Variable parameter = parseType();
    gathers |= accept("...");
    parameter.is_reference = accept("&");
    parameter.name = seesName() ? take().text : "";
    parseDimensions(parameter);
    parameter.sizes.clear();
    if (gathers) {
        if (parameter.type.rank > 1 || parameter.is_reference) {
            throw ScriptError(parameter.where, "write a variadic parameter as in: ... int v[]");
        }
        parameter.type.rank = 1;
        signature.tail = Tail::Many;
    }
    return parameter;
}

Statement Parser::parseVariables(const Variable& type) {
    Statement statement{.kind = StatementKind::Declare, .where = type.where};
    do {
        Variable& variable = statement.variables.emplace_back(type);
        variable.where = peek().where;
        variable.name = expectName();
        if (sees("(")) {
            throw ScriptError(variable.where,
                              fmt::format("the function {} must stand outside every block; is a "
                                          "\"}}\" missing above?",
                                          variable.name));
        }
        parseDimensions(variable);
        if (accept("=")) {
            variable.initial = parseExpression();
        }
    } while (accept(","));
    expect(";");
    return statement;
}

Statement Parser::parseStatement() {
    const Level level(*this);
    if (sees("{")) {
        return parseBlock();
    }
    if (sees("if")) {
        return parseIf();
    }
    if (sees("for")) {
        return parseFor();
    }
    if ((sees("alloc") && (sees("[", 1) || seesName(1) || sees("(", 1))) ||
        (sees("free") && (seesName(1) || sees("(", 1)))) {
        return parseAlloc();
    }
    if (seesDeclaration()) {
        return parseVariables(parseType());
    }

    Statement statement{.kind = StatementKind::Evaluate, .where = peek().where};
    if ((sees("do") && sees("{", 1)) || (sees("switch") && sees("(", 1))) {
        throw ScriptError(statement.where, fmt::format("VCSSL has no {} statement", peek().text));
    }
    if (sees("import") || sees("struct")) {
        throw ScriptError(statement.where,
                          fmt::format("{} must stand outside every block", peek().text));
    }
    if (accept("while")) {
        statement.kind = StatementKind::Loop;
        statement.expressions.push_back(parseCondition());
        statement.body.push_back(parseBlock());
    } else if (sees("break") || sees("continue")) {
        statement.kind = take().text == "break" ? StatementKind::Break : StatementKind::Continue;
        expect(";");
    } else if (accept("return")) {
        statement.kind = StatementKind::Return;
        if (!sees(";")) {
            statement.expressions.push_back(parseExpression());
        }
        expect(";");
    } else {
        statement.expressions = parseExpressionsUntil(";");
    }
    return statement;
}

Statement Parser::parseBlock() {
    Statement block{.where = peek().where};
    if (!accept("{")) {
        refuse("\"{\", which VCSSL requires here");
    }
    while (!accept("}")) {
        if (peek().kind == TokenKind::End) {
            throw ScriptError(block.where, "this \"{\" is never closed");
        }
        block.body.push_back(parseStatement());
    }
    return block;
}

Statement Parser::parseIf() {
    Statement statement{.kind = StatementKind::If, .where = peek().where};
    for (bool is_last = false; !is_last;) {
        is_last = !accept("if");
        if (!is_last) {
            statement.expressions.push_back(parseCondition());
        }
        statement.body.push_back(parseBlock());
        is_last = is_last || !accept("else");
    }
    return statement;
}

/// A block that holds the first clause and the loop.
Statement Parser::parseFor() {
    Statement block{.where = take().where};
    expect("(");
    if (seesDeclaration()) {
        block.body.push_back(parseVariables(parseType()));
    } else {
        block.body.push_back({StatementKind::Evaluate, block.where, parseExpressionsUntil(";")});
    }

    Statement loop{.kind = StatementKind::Loop, .where = block.where};
    const Expression always{
        .where = block.where, .value = Value::ofBool(true), .type = {Base::Bool}};
    loop.expressions.push_back(sees(";") ? always : parseExpression());
    expect(";");
    for (Expression& step : parseExpressionsUntil(")")) {
        loop.expressions.push_back(std::move(step));
    }
    loop.body.push_back(parseBlock());
    block.body.push_back(std::move(loop));
    return block;
}

/// `alloc[2][3] a;`, `alloc a[2][3];`, `alloc(a, 2, 3);`, `free a;` or `free(a);`.
Statement Parser::parseAlloc() {
    Statement statement{.kind = StatementKind::Alloc, .where = peek().where};
    std::vector<Expression>& parts = statement.expressions;
    const bool is_free = take().text == "free";
    Variable leading;
    parseDimensions(leading);
    if (!is_free && leading.sizes.empty() && accept("(")) {
        parts = parseExpressionsUntil(")");
    } else if (Expression target = parsePostfix();
               !is_free && leading.sizes.empty() && target.kind == ExpressionKind::Index) {
        parts = std::move(target.operands);
    } else {
        parts = std::move(leading.sizes);
        parts.insert(parts.begin(), std::move(target));
    }
    if (!is_free && parts.size() < 2) {
        throw ScriptError(statement.where, "alloc needs a size, as in: alloc[10] a;");
    }
    expect(";");
    return statement;
}

Expression Parser::parseCondition() {
    expect("(");
    Expression condition = parseExpression();
    expect(")");
    return condition;
}

std::vector<Expression> Parser::parseExpressionsUntil(std::string_view closer) {
    std::vector<Expression> list;
    if (!sees(closer)) {
        do {
            list.push_back(parseExpression());
        } while (accept(",") && (closer == ";" || !sees(closer)));
    }
    expect(closer);
    return list;
}

}  // namespace kouten::script
