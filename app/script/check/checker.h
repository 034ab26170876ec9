#pragma once

#include <map>
#include <span>
#include <string>
#include <vector>

#include "app/script/check/names.h"
#include "app/script/stack.h"
#include "app/script/syntax.h"

namespace kouten::script {

/// Resolves every name to a slot or a function, gives every expression its type, and spells out
/// the conversions. Throws ScriptError.
class Checker {
public:
    /// `available` also holds the libraries that were not imported.
    Checker(Program& program, std::span<const Library* const> available)
        : program_(program), names_(program, available) {}

    void run();

private:
    // Declarations, in declarations.cpp.
    void declareStructures();
    void declareFunctions();
    void declareGlobals();
    static void checkRedeclaration(const Variable& first, const Variable& second);
    void resolveType(Variable& variable);
    std::size_t nestingOf(const Structure& structure, std::size_t depth);
    void findMain();

    // Statements, in statements.cpp.
    void checkFunction(Function& function);
    void checkStatement(Statement& statement);
    void checkVariable(Variable& variable);
    void checkReturn(Statement& statement);
    void checkAlloc(Statement& statement);
    void checkDiscarded(Expression& expression);
    void declareLocal(Variable& variable);
    const Variable* findLocal(const std::string& name) const;

    // Expressions, in expressions.cpp.
    void check(Expression& expression);
    void checkValue(Expression& expression);
    void checkAs(Expression& expression, const Type& type);
    void checkStored(Expression& expression, const Type& type);
    void checkName(Expression& expression);
    std::optional<std::string> qualifiedNameOf(const Expression& member) const;
    void checkMember(Expression& expression);
    void checkIndex(Expression& expression);
    void checkList(Expression& expression);
    void checkChoice(Expression& expression);
    void checkCast(Expression& expression);

    // Operators, in operators.cpp.
    void checkUnary(Expression& expression);
    void checkBinary(Expression& expression);
    void checkAssignment(Expression& expression);
    void checkTarget(Expression& target, bool may_be_row = false);

    // Calls, in calls.cpp.
    void checkCall(Expression& call);

    Program& program_;
    Names names_;
    StackGuard stack_;
    std::map<const Structure*, std::size_t> nestings_;

    // Where the checker stands.
    Module* module_ = nullptr;
    Function* function_ = nullptr;
    std::vector<std::map<std::string, const Variable*>> scopes_;
    std::size_t loop_depth_ = 0;
};

}  // namespace kouten::script
