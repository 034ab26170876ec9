#include <algorithm>

#include <fmt/format.h>

#include "app/script/check/checker.h"
#include "app/script/check/early_globals.h"

namespace kouten::script {
namespace {

/// It bounds the recursion of a value's destructor.
constexpr std::size_t kMaxStructNesting = 100;

/// A file that is included twice declares its things twice, in the same place.
void checkIsSameDeclaration(std::string_view name, const Location& first, const Location& second,
                            const Module& module) {
    const bool is_included = first.file != module.top_level.head.where.file;
    if (first != second || !is_included) {
        throw ScriptError(
            second, fmt::format("{} is already declared, at {}:{}", name, *first.file, first.line));
    }
}

}  // namespace

void Checker::run() {
    for (const auto pass :
         {&Checker::declareStructures, &Checker::declareFunctions, &Checker::declareGlobals}) {
        for (Module& module : program_.modules) {
            module_ = &module;
            (this->*pass)();
        }
    }
    for (Module& module : program_.modules) {
        module_ = &module;
        for (Structure& structure : module.structures) {
            nestingOf(structure, 1);
            for (Variable& field : structure.fields) {
                checkVariable(field);
            }
        }
        checkFunction(module.top_level);
        for (Function& function : module.functions) {
            checkFunction(function);
        }
    }
    chooseWhatIsSetFirst(program_);
    findMain();
}

void Checker::declareStructures() {
    std::map<std::string, Location> seen;
    for (const Structure& structure : module_->structures) {
        if (const auto [first, is_new] = seen.emplace(structure.name, structure.where); !is_new) {
            checkIsSameDeclaration(structure.name, first->second, structure.where, *module_);
            continue;
        }
        names_.add(structure.name, {.kind = NameKind::Structure,
                                    .owner = module_->name,
                                    .module = module_,
                                    .structure = &structure});
    }
}

void Checker::declareFunctions() {
    std::map<std::string, const Function*> latest;
    for (Function& function : module_->functions) {
        Variable& head = function.head;
        if (head.type != Type{Base::Void}) {
            resolveType(head);
        }
        function.signature.name = head.name;
        function.signature.result = head.type;
        for (Variable& parameter : function.parameters) {
            resolveType(parameter);
            function.signature.parameters.push_back({parameter.type, parameter.is_reference});
        }

        latest[describe(function.signature)] = &function;
    }

    // Of two with the same parameters, the later one is called.
    for (const Function& function : module_->functions) {
        if (latest[describe(function.signature)] == &function) {
            names_.add(function.head.name, {.kind = NameKind::Function,
                                            .owner = module_->name,
                                            .module = module_,
                                            .is_private = function.head.is_private,
                                            .function = &function});
        }
    }
}

void Checker::declareGlobals() {
    for (Structure& structure : module_->structures) {
        std::map<std::string, Location> fields;
        for (Variable& field : structure.fields) {
            resolveType(field);
            if (!fields.emplace(field.name, field.where).second) {
                throw ScriptError(field.where, fmt::format("{} already has a field {}",
                                                           structure.name, field.name));
            }
        }
    }

    std::map<std::string, const Variable*> seen;
    for (Variable* global : globalsOf(*module_)) {
        resolveType(*global);
        global->is_global = true;
        if (const auto [first, is_new] = seen.emplace(global->name, global); !is_new) {
            checkRedeclaration(*first->second, *global);
            global->slot = first->second->slot;
            continue;
        }
        global->slot = program_.global_count++;
        names_.add(global->name, {.owner = module_->name,
                                  .module = module_,
                                  .is_private = global->is_private,
                                  .variable = global});
    }
}

void Checker::checkRedeclaration(const Variable& first, const Variable& second) {
    if (first.type != second.type) {
        throw ScriptError(second.where,
                          fmt::format("{} is already declared as {}, at {}:{}", first.name,
                                      describe(first.type), *first.where.file, first.where.line));
    }
}

void Checker::resolveType(Variable& variable) {
    if (variable.type.base == Base::Void) {
        throw ScriptError(variable.where, fmt::format("{} cannot be void", variable.name));
    }
    if (variable.type.base == Base::Struct) {
        variable.type.structure =
            names_.find(NameKind::Structure, variable.struct_name, *module_, variable.where)
                .structure;
    }
}

/// How many levels of structs there are from this one down. `depth` counts those above it too.
std::size_t Checker::nestingOf(const Structure& structure, std::size_t depth) {
    const auto [entry, is_new] = nestings_.emplace(&structure, 0);
    std::size_t& nesting = entry->second;
    if (!is_new && nesting == 0) {
        throw ScriptError(structure.where,
                          fmt::format("the struct {} contains itself", structure.name));
    }
    if (is_new && depth <= kMaxStructNesting) {
        std::size_t below = 0;
        for (const Variable& field : structure.fields) {
            if (field.type.structure != nullptr) {
                below = std::max(below, nestingOf(*field.type.structure, depth + 1));
            }
        }
        nesting = below + 1;
    }
    if (std::max(depth, nesting) > kMaxStructNesting) {
        throw ScriptError(structure.where, "structs are nested too deeply");
    }
    return nesting;
}

void Checker::findMain() {
    const Module& module = program_.modules.back();
    std::vector<Declared> found = names_.findAll(NameKind::Function, "main", module);

    // An imported file may supply it, as the framework does, but may also have one only to try
    // itself out. So the script's own comes first, then a library's.
    std::ranges::stable_sort(found, {}, [&](const Declared& main) {
        return main.module == &module ? 0 : (main.module == nullptr ? 1 : 2);
    });

    const std::vector<Parameter> arguments{{.type = {Base::String, 1}}};
    for (const Declared& main : found) {
        if (main.signature().parameters.empty() || main.signature().parameters == arguments) {
            program_.main = main.function;
            program_.library_main = main.native;
            return;
        }
    }
    if (!found.empty() && found[0].module == &module) {
        throw ScriptError(found[0].function->head.where,
                          "main must take nothing, or: string args[]");
    }
}

}  // namespace kouten::script
