#include <algorithm>
#include <array>

#include "app/script/libraries/unsupported.h"
#include "app/script/parse/parser.h"

namespace kouten::script {
namespace {

struct BinarySpelling {
    std::string_view text;
    Operator op;
    int precedence;
};

/// A sign binds more tightly than any of them.
constexpr std::array<BinarySpelling, 19> kBinarySpellings{{
    {"||", Operator::Or, 1},        {"&&", Operator::And, 2},
    {"|", Operator::BitOr, 3},      {"&", Operator::BitAnd, 5},
    {"==", Operator::Equal, 6},     {"!=", Operator::NotEqual, 6},
    {"<", Operator::Less, 7},       {"<=", Operator::LessOrEqual, 7},
    {">", Operator::Greater, 7},    {">=", Operator::GreaterOrEqual, 7},
    {"<<", Operator::ShiftLeft, 8}, {">>", Operator::ShiftRight, 8},
    {"+", Operator::Add, 9},        {"-", Operator::Subtract, 9},
    {"*", Operator::Multiply, 10},  {"/", Operator::Divide, 10},
    {"%", Operator::Remainder, 10}, {"**", Operator::Power, 11},
    {"^", Operator::Power, 11},
}};

const BinarySpelling* findBinary(std::string_view text) {
    const auto found = std::ranges::find(kBinarySpellings, text, &BinarySpelling::text);
    return found != kBinarySpellings.end() ? &*found : nullptr;
}

void addOperand(Expression& parent, Expression&& operand) {
    parent.height = std::max(parent.height, operand.height + 1);
    if (parent.height > kMaxNesting) {
        throw ScriptError(parent.where, "this expression is too long, or nested too deeply");
    }
    parent.operands.push_back(std::move(operand));
}

/// Makes `expression` the first operand of a new node, which takes its place.
void wrap(Expression& expression, ExpressionKind kind, const Token& token,
          Operator op = Operator::None) {
    Expression parent{.kind = kind, .where = token.where, .name = token.text, .op = op};
    addOperand(parent, std::move(expression));
    expression = std::move(parent);
}

void wrapInIncrement(Expression& target, ExpressionKind kind, const Token& token) {
    wrap(target, kind, token, token.text == "++" ? Operator::Add : Operator::Subtract);
    addOperand(target, {.where = token.where, .value = Value::ofInt(1), .type = {Base::Int}});
}

}  // namespace

Expression Parser::parseExpression() {
    const Level level(*this);
    Expression expression = parseBinary(1);
    const std::string_view next = peek().text;
    if (next == "?") {
        wrap(expression, ExpressionKind::Choice, take());
        addOperand(expression, parseExpression());
        expect(":");
        addOperand(expression, parseExpression());
    } else if (next.ends_with('=')) {
        // The comparisons have been taken, so this is an assignment.
        const BinarySpelling* const binary = findBinary(next.substr(0, next.size() - 1));
        wrap(expression, ExpressionKind::Assign, take(), binary ? binary->op : Operator::None);
        addOperand(expression, parseExpression());
    }
    return expression;
}

Expression Parser::parseBinary(int least_precedence) {
    Expression left = parseUnary();
    for (const BinarySpelling* binary = findBinary(peek().text);
         binary != nullptr && binary->precedence >= least_precedence;
         binary = findBinary(peek().text)) {
        wrap(left, ExpressionKind::Binary, take(), binary->op);

        // Only powers group from the right.
        const Level level(*this);
        addOperand(left, parseBinary(binary->precedence + (binary->op == Operator::Power ? 0 : 1)));
    }
    return left;
}

Expression Parser::parseUnary() {
    if (sees("(") && seesBuiltInType(1) && !sees("(", 2)) {
        return parseCast();
    }
    const Token& token = peek();
    const bool is_increment = sees("++") || sees("--");
    if (is_increment || sees("-") || sees("+") || sees("!") || sees("~")) {
        const Level level(*this);
        take();
        Expression operand = parseUnary();
        if (is_increment) {
            wrapInIncrement(operand, ExpressionKind::Assign, token);
        } else {
            wrap(operand, ExpressionKind::Unary, token);
        }
        return operand;
    }

    return parsePostfix();
}

Expression Parser::parseCast() {
    const Level level(*this);
    Expression cast{.kind = ExpressionKind::Cast, .where = take().where, .type = parseType().type};
    expect(")");
    addOperand(cast, parseUnary());
    return cast;
}

Expression Parser::parsePostfix() {
    Expression expression = parsePrimary();
    for (;;) {
        if (sees("[")) {
            wrap(expression, ExpressionKind::Index, peek());
            while (accept("[")) {
                addOperand(expression, parseExpression());
                expect("]");
            }
        } else if (accept(".")) {
            wrap(expression, ExpressionKind::Member, peek());
            expectName();
        } else if (sees("++") || sees("--")) {
            wrapInIncrement(expression, ExpressionKind::PostfixAssign, take());
        } else {
            return expression;
        }
    }
}

Expression Parser::parsePrimary() {
    if (seesName()) {
        return parseNameOrCall();
    }
    if (sees("(")) {
        // Only a cast has a value right after its bracket.
        const Token& inside = peek(1);
        if (sees(")", 2) && (seesName(3) || peek(3).kind == TokenKind::Literal || sees("(", 3))) {
            refuseIfUnsupported(inside.text, inside.where);
        }
        return parseCondition();
    }

    Expression expression{.where = peek().where};
    if (peek().kind == TokenKind::Literal) {
        expression.type.base = peek().base;
        expression.value = take().value;
    } else if (accept("{")) {
        expression.kind = ExpressionKind::List;
        for (Expression& item : parseExpressionsUntil("}")) {
            addOperand(expression, std::move(item));
        }
    } else if (const std::optional<Base> base = seesBuiltInType(); base && sees("(", 1)) {
        take();
        expression.kind = ExpressionKind::Cast;
        expression.type.base = *base;
        addOperand(expression, parseCondition());
    } else {
        refuse("a value");
    }
    return expression;
}

/// A call's name keeps its qualifier. In other dotted names, the checker tells modules from
/// structs.
Expression Parser::parseNameOrCall() {
    std::size_t ahead = 1;
    while (sees(".", ahead) && seesName(ahead + 1)) {
        ahead += 2;
    }
    if (!sees("(", ahead)) {
        return {.kind = ExpressionKind::Name, .where = peek().where, .name = take().text};
    }

    Expression call{.kind = ExpressionKind::Call, .where = peek().where, .name = parseDottedName()};
    take();
    for (Expression& argument : parseExpressionsUntil(")")) {
        addOperand(call, std::move(argument));
    }
    return call;
}

}  // namespace kouten::script
