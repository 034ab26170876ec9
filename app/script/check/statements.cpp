#include <fmt/format.h>

#include "app/script/check/checker.h"

namespace kouten::script {

void Checker::checkFunction(Function& function) {
    function_ = &function;
    scopes_.emplace_back();
    for (Variable& parameter : function.parameters) {
        if (!parameter.name.empty() && findLocal(parameter.name) != nullptr) {
            throw ScriptError(parameter.where,
                              fmt::format("two parameters are named {}", parameter.name));
        }
        declareLocal(parameter);
    }
    checkStatement(function.body);
    scopes_.pop_back();
}

void Checker::checkStatement(Statement& statement) {
    if (stack_.isLow()) {
        throw ScriptError(statement.where, "this is nested too deeply");
    }
    switch (statement.kind) {
        case StatementKind::Evaluate:
            for (Expression& expression : statement.expressions) {
                checkDiscarded(expression);
            }
            break;
        case StatementKind::Declare:
            for (Variable& variable : statement.variables) {
                resolveType(variable);
                checkVariable(variable);
                if (!variable.is_global) {
                    declareLocal(variable);
                }
            }
            break;
        case StatementKind::Block:
            scopes_.emplace_back();
            for (Statement& inner : statement.body) {
                checkStatement(inner);
            }
            scopes_.pop_back();
            break;
        case StatementKind::If:
            for (std::size_t i = 0; i < statement.body.size(); ++i) {
                if (i < statement.expressions.size()) {
                    checkAs(statement.expressions[i], {Base::Bool});
                }
                checkStatement(statement.body[i]);
            }
            break;
        case StatementKind::Loop:
            checkAs(statement.expressions[0], {Base::Bool});
            for (Expression& step : std::span(statement.expressions).subspan(1)) {
                checkDiscarded(step);
            }
            ++loop_depth_;
            checkStatement(statement.body[0]);
            --loop_depth_;
            break;
        case StatementKind::Return:
            checkReturn(statement);
            break;
        case StatementKind::Break:
        case StatementKind::Continue:
            if (loop_depth_ == 0) {
                throw ScriptError(statement.where, "break and continue belong inside a loop");
            }
            break;
        case StatementKind::Alloc:
            checkAlloc(statement);
            break;
    }
}

void Checker::checkVariable(Variable& variable) {
    for (Expression& size : variable.sizes) {
        checkAs(size, {Base::Int});
    }
    if (variable.initial) {
        checkStored(*variable.initial, variable.type);
    }
}

void Checker::checkReturn(Statement& statement) {
    const Signature& signature = function_->signature;
    if (function_ == &module_->top_level) {
        throw ScriptError(statement.where,
                          "return belongs inside a function; exit() ends a script");
    }
    if (statement.expressions.empty() != (signature.result.base == Base::Void)) {
        throw ScriptError(
            statement.where,
            statement.expressions.empty()
                ? fmt::format("{} must return {}", signature.name, describe(signature.result))
                : fmt::format("{} is void, so it cannot return a value", signature.name));
    }
    for (Expression& result : statement.expressions) {
        checkAs(result, signature.result);
    }
}

void Checker::checkAlloc(Statement& statement) {
    Expression& array = statement.expressions[0];
    const std::span<Expression> sizes = std::span(statement.expressions).subspan(1);
    checkTarget(array);
    if (!sizes.empty() && sizes.size() != array.type.rank) {
        throw ScriptError(statement.where, fmt::format("alloc cannot give {} size(s) to {}",
                                                       sizes.size(), describe(array.type)));
    }
    for (Expression& size : sizes) {
        checkAs(size, {Base::Int});
    }
}

/// A function may end without `return` as long as nobody wants its value.
void Checker::checkDiscarded(Expression& expression) {
    check(expression);
    if (expression.kind == ExpressionKind::CallScript) {
        expression.type = {Base::Void};
    }
}

void Checker::declareLocal(Variable& variable) {
    const Variable*& entry = scopes_.back()[variable.name];
    if (entry != nullptr && !variable.name.empty()) {
        checkRedeclaration(*entry, variable);
    }
    entry = &variable;
    variable.slot = function_->frame_size++;
}

const Variable* Checker::findLocal(const std::string& name) const {
    for (std::size_t i = scopes_.size(); i-- > 0;) {
        if (const auto found = scopes_[i].find(name); found != scopes_[i].end()) {
            return found->second;
        }
    }
    return nullptr;
}

}  // namespace kouten::script
