#include <algorithm>
#include <new>

#include <fmt/format.h>

#include "app/script/bind.h"
#include "app/script/run/arrays.h"
#include "app/script/run/evaluator.h"

namespace kouten::script {
namespace {

/// The slots of the calls under way may take this part of the script's memory.
constexpr std::size_t kSlotShare = 32;

constexpr const char* kRunaway = "calls are nested too deeply; does a recursion never end?";

}  // namespace

Evaluator::Frame::Frame(Evaluator& evaluator, std::size_t size)
    : evaluator_(evaluator),
      outer_locals_(evaluator.locals_),
      outer_references_(evaluator.references_.size()) {
    std::vector<Value>& all = evaluator.slots_;
    if (all.size() + size > all.capacity()) {
        throw Error(kRunaway);
    }
    all.resize(all.size() + size);
    slots = std::span(all).last(size);
}

Evaluator::Frame::~Frame() {
    evaluator_.slots_.resize(evaluator_.slots_.size() - slots.size());
    evaluator_.references_.resize(outer_references_);
    evaluator_.locals_ = outer_locals_;
}

Evaluator::Evaluator(const Program& program, const Options& options)
    : program_(program),
      options_(options),
      steps_left_(options.steps),
      globals_(program.global_count) {
    slots_.reserve(options.memory_bytes / kSlotShare / sizeof(Value));
}

void Evaluator::run() {
    try {
        if (options_.supervise) {
            options_.supervise(*this, [this] { runModules(); });
        } else {
            runModules();
        }
    } catch (const ScriptError&) {
        throw;
    } catch (const Error& error) {
        failHere(error.what());
    } catch (const std::bad_alloc&) {
        failHere("out of memory");
    }
}

/// While a library's `main` runs, there is no line to blame.
void Evaluator::failHere(std::string_view cause) const {
    if (where_.file == nullptr) {
        throw Error(program_.file_names.front(), cause);
    }
    throw ScriptError(where_, cause);
}

void Evaluator::runModules() {
    for (const Variable* global : program_.set_first) {
        declare(*global);
    }
    for (const Module& module : program_.modules) {
        callWith(module.top_level, {});
    }

    where_ = {};
    const std::array arguments{Marshal<std::vector<std::string>>::write(host().arguments)};
    if (program_.main != nullptr) {
        callWith(*program_.main, std::span(arguments).first(program_.main->parameters.size()));
    } else if (const Native* main = program_.library_main) {
        main->call(*main, *this, arguments);
    }
}

void Evaluator::callWith(const Function& function, std::span<const Value> arguments) {
    const Location caller = std::exchange(where_, function.head.where);
    const Frame frame(*this, function.frame_size);
    std::ranges::copy(arguments, frame.slots.begin());
    locals_ = frame.slots.data();
    execute(function.body);
    where_ = caller;
}

Value Evaluator::callScript(const Expression& call) {
    const Function& function = *call.function;
    const Frame frame(*this, function.frame_size + call.operands.size());
    for (std::size_t i = 0; i < call.operands.size(); ++i) {
        const Expression& argument = call.operands[i];
        if (!function.parameters[i].is_reference) {
            frame.slots[i] = evaluate(argument);
            continue;
        }
        // What is no variable is kept in a spare slot, and that is referred to.
        Value& spare = frame.slots[function.frame_size + i];
        if (!argument.is_assignable) {
            spare = evaluate(argument);
        }
        references_.push_back(argument.is_assignable ? referTo(argument) : Reference{&spare});
        frame.slots[i] = Value::ofInt(std::ssize(references_) - 1);
    }

    locals_ = frame.slots.data();
    if (execute(function.body) != Flow::Return && call.type.base != Base::Void) {
        throw ScriptError(call.where, fmt::format("{} ended without returning a value", call.name));
    }
    where_ = call.where;
    return std::exchange(result_, {});
}

Value Evaluator::callNative(const Expression& call) {
    const Frame frame(*this, call.operands.size());
    for (std::size_t i = 0; i < call.operands.size(); ++i) {
        frame.slots[i] = evaluate(call.operands[i]);
    }
    where_ = call.where;
    if (options_.before_call) {
        options_.before_call(call.native->signature);
    }
    return call.native->call(*call.native, *this, frame.slots);
}

void Evaluator::countStep(const Location& where) {
    where_ = where;
    if (stack_.isLow()) {
        throw Error(kRunaway);
    }
    if (steps_left_-- == 0) {
        throw Error("the script has used up its steps");
    }
}

Evaluator::Flow Evaluator::execute(const Statement& statement) {
    countStep(statement.where);
    switch (statement.kind) {
        case StatementKind::Evaluate:
            for (const Expression& expression : statement.expressions) {
                evaluate(expression);
            }
            break;
        case StatementKind::Declare:
            for (const Variable& variable : statement.variables) {
                if (!variable.is_set_first) {
                    declare(variable);
                }
            }
            break;
        case StatementKind::Block:
            for (const Statement& inner : statement.body) {
                if (const Flow flow = execute(inner); flow != Flow::Next) {
                    return flow;
                }
            }
            break;
        case StatementKind::If:
            for (std::size_t i = 0; i < statement.body.size(); ++i) {
                if (i == statement.expressions.size() ||
                    evaluate(statement.expressions[i]).asBool()) {
                    return execute(statement.body[i]);
                }
            }
            break;
        case StatementKind::Loop:
            return executeLoop(statement);
        case StatementKind::Return:
            if (!statement.expressions.empty()) {
                result_ = evaluate(statement.expressions[0]);
            }
            return Flow::Return;
        case StatementKind::Break:
            return Flow::Break;
        case StatementKind::Continue:
            return Flow::Continue;
        case StatementKind::Alloc:
            executeAlloc(statement);
            break;
    }
    return Flow::Next;
}

Evaluator::Flow Evaluator::executeLoop(const Statement& loop) {
    while (evaluate(loop.expressions[0]).asBool()) {
        const Flow flow = execute(loop.body[0]);
        if (flow == Flow::Break || flow == Flow::Return) {
            return flow == Flow::Return ? flow : Flow::Next;
        }
        for (const Expression& step : std::span(loop.expressions).subspan(1)) {
            evaluate(step);
        }
    }
    return Flow::Next;
}

void Evaluator::executeAlloc(const Statement& statement) {
    const Expression& target = statement.expressions[0];
    const Extents extents = evaluateExtents(std::span(statement.expressions).subspan(1));
    const Value item = extents.empty() ? Value() : blankOf(target.type.withRank(0));
    Value& array = locate(target);
    where_ = statement.where;
    if (extents.empty()) {
        array = {};
    } else {
        resize(array, extents, item);
    }
}

void Evaluator::declare(const Variable& variable) {
    Value value = initialValueOf(variable);
    (variable.is_global ? globals_[variable.slot] : locals_[variable.slot]) = std::move(value);
}

Value Evaluator::initialValueOf(const Variable& variable) {
    where_ = variable.where;
    const Type& type = variable.type;
    if (variable.sizes.empty() && !variable.initial) {
        return blankOf(type);
    }

    Value value;
    if (!variable.sizes.empty()) {
        const Value item = blankOf(type.withRank(0));
        const Extents extents = evaluateExtents(variable.sizes);
        where_ = variable.where;
        resize(value, extents, item);
    }
    if (variable.initial) {
        store(value, type.rank, evaluate(*variable.initial), variable.initial->type.rank);
    }
    return value;
}

Value Evaluator::blankOf(const Type& type) {
    if (type.structure == nullptr || type.rank > 0) {
        return {};
    }
    const Location user = where_;
    countStep(user);
    const std::vector<Variable>& fields = type.structure->fields;
    Value structure = Value::ofArray({fields.size()});
    for (std::size_t i = 0; i < fields.size(); ++i) {
        structure.editItems()[i] = initialValueOf(fields[i]);
    }
    where_ = user;
    return structure;
}

Extents Evaluator::evaluateExtents(std::span<const Expression> sizes) {
    Extents extents;
    for (const Expression& size : sizes) {
        const std::int64_t extent = evaluate(size).asInt();
        if (extent < 0) {
            throw ScriptError(size.where, fmt::format("an array cannot have the size {}", extent));
        }
        extents.push_back(static_cast<std::size_t>(extent));
    }
    return extents;
}

}  // namespace kouten::script
