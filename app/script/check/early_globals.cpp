#include "app/script/check/early_globals.h"

#include <algorithm>
#include <set>
#include <variant>

namespace kouten::script {
namespace {

/// Collects the slots of the globals that a declaration uses, also within the functions that it
/// calls and the structs that it makes.
class GlobalUses {
public:
    explicit GlobalUses(const Variable& variable) {
        visit(variable);
        while (!pending_.empty()) {
            const Detour detour = pending_.back();
            pending_.pop_back();
            std::visit([this](const auto* part) { visit(*part); }, detour);
        }
    }

    std::set<std::size_t> slots;

private:
    /// These lead to each other to any depth, so they wait in a list and not on the stack.
    using Detour = std::variant<const Function*, const Structure*>;

    template <typename Part>
    void visitLater(const Part* part) {
        if (part != nullptr && seen_.insert(part).second) {
            pending_.emplace_back(part);
        }
    }

    template <typename Part>
    void visit(const std::vector<Part>& parts) {
        for (const Part& part : parts) {
            visit(part);
        }
    }

    void visit(const Function& function) { visit(function.body); }

    void visit(const Structure& structure) { visit(structure.fields); }

    void visit(const Statement& statement) {
        visit(statement.expressions);
        visit(statement.variables);
        visit(statement.body);
    }

    void visit(const Variable& variable) {
        visitLater(variable.type.structure);
        visit(variable.sizes);
        if (variable.initial) {
            visit(*variable.initial);
        }
    }

    void visit(const Expression& expression) {
        if (expression.kind == ExpressionKind::Global) {
            slots.insert(expression.slot);
        }
        visitLater(expression.function);
        visitLater(expression.type.structure);
        visit(expression.operands);
    }

    std::set<Detour> seen_;
    std::vector<Detour> pending_;
};

/// Of a global that is declared again, only the first declaration is listed.
std::vector<Variable*> firstDeclarationsOf(Program& program) {
    std::vector<Variable*> firsts(program.global_count);
    for (Module& module : program.modules) {
        for (Variable* global : globalsOf(module)) {
            if (firsts[global->slot] == nullptr) {
                firsts[global->slot] = global;
            }
        }
    }
    return firsts;
}

}  // namespace

std::vector<Variable*> globalsOf(Module& module) {
    std::vector<Variable*> globals;
    for (Statement& statement : module.top_level.body.body) {
        for (Variable& variable : statement.variables) {
            globals.push_back(&variable);
        }
    }
    return globals;
}

bool callsNothing(const Expression& expression) {
    return expression.function == nullptr && expression.native == nullptr &&
           std::ranges::all_of(expression.operands, callsNothing);
}

void chooseWhatIsSetFirst(Program& program) {
    const std::vector<Variable*> globals = firstDeclarationsOf(program);

    // For each global: how many others it still waits for, and which ones wait for it.
    std::vector<std::size_t> awaited(globals.size());
    std::vector<std::vector<std::size_t>> users(globals.size());

    // Ordered so that constants come first, and otherwise as they are declared.
    std::set<std::pair<bool, std::size_t>> ready;
    const auto add_if_ready = [&](std::size_t slot) {
        if (awaited[slot] == 0) {
            ready.emplace(!globals[slot]->is_constant, slot);
        }
    };

    for (const Variable* global : globals) {
        if (global->is_constant ||
            (!global->initial && std::ranges::all_of(global->sizes, callsNothing))) {
            const GlobalUses uses(*global);
            for (const std::size_t slot : uses.slots) {
                ++awaited[global->slot];
                users[slot].push_back(global->slot);
            }
            add_if_ready(global->slot);
        }
    }

    while (!ready.empty()) {
        Variable& global = *globals[ready.extract(ready.begin()).value().second];
        global.is_set_first = true;
        program.set_first.push_back(&global);
        if (global.is_constant) {
            for (const std::size_t user : users[global.slot]) {
                --awaited[user];
                add_if_ready(user);
            }
        }
    }
}

}  // namespace kouten::script
