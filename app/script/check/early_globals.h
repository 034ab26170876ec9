#pragma once

#include <vector>

#include "app/script/syntax.h"

namespace kouten::script {

/// The variables that a module declares outside every block, in order.
std::vector<Variable*> globalsOf(Module& module);

/// Whether no function, the script's or a library's, is called to evaluate it.
bool callsNothing(const Expression& expression);

/// Picks the globals of a checked program that are set before any statement runs, so that they can
/// be used above their declarations: constants, and then the variables that are given no value. One
/// that needs a variable, even by way of a function, waits for its turn.
void chooseWhatIsSetFirst(Program& program);

}  // namespace kouten::script
