#pragma once

#include <array>
#include <cstdint>
#include <map>
#include <span>
#include <vector>

#include "app/script/libraries/open_files.h"
#include "app/script/script.h"
#include "app/script/stack.h"
#include "app/script/syntax.h"

namespace kouten::script {

/// Runs a checked program by walking its tree.
class Evaluator final : public Runtime {
public:
    Evaluator(const Program& program, const Options& options);

    /// Throws ScriptError or Exit.
    void run();

    const Host& host() const override { return options_.host; }

    OpenFiles& files() override { return files_; }

    std::vector<Callback> callbacks(std::string_view name,
                                    const std::vector<Type>& parameters) override;

    void warnOfMisfitCallbacks() override;

private:
    enum class Flow : std::uint8_t { Next, Break, Continue, Return };

    using Indices = std::array<std::int64_t, kMaxRank>;

    /// What a parameter with & stands for. It is a way there and not an address, since an array on
    /// the way may be resized or copied meanwhile.
    struct Reference {
        Value* variable = nullptr;
        std::vector<std::size_t> offsets;
    };

    /// How a callback of some name was looked for.
    struct Sought {
        std::string forms;
        bool is_found = false;
    };

    /// One call's slots and references, which are dropped with it.
    class Frame {
    public:
        Frame(Evaluator& evaluator, std::size_t size);
        ~Frame();

        Frame(const Frame&) = delete;
        Frame& operator=(const Frame&) = delete;

        std::span<Value> slots;

    private:
        Evaluator& evaluator_;
        Value* outer_locals_;
        std::size_t outer_references_;
    };

    // Statements and calls, in statements.cpp.
    void runModules();
    [[noreturn]] void failHere(std::string_view cause) const;
    Flow execute(const Statement& statement);
    Flow executeLoop(const Statement& loop);
    void executeAlloc(const Statement& statement);
    void declare(const Variable& variable);
    Value initialValueOf(const Variable& variable);
    Value blankOf(const Type& type);
    Extents evaluateExtents(std::span<const Expression> sizes);
    Value callScript(const Expression& call);
    Value callNative(const Expression& call);
    void callWith(const Function& function, std::span<const Value> arguments);
    void countStep(const Location& where);

    // Expressions, in expressions.cpp.
    Value evaluate(const Expression& expression);
    Value evaluateCompound(const Expression& expression);
    Value evaluateBinary(const Expression& expression);
    Value evaluateList(const Expression& list);
    Value evaluateFlattened(const Expression& list);
    Value evaluateRecord(const Expression& record);
    Value evaluateLength(const Expression& call);
    Value evaluateIndex(const Expression& element);
    Value assign(const Expression& assignment);
    Value assignRow(const Expression& assignment);

    // Places that can be changed, in places.cpp.
    Indices evaluateIndices(const Expression& element);
    static std::size_t offsetOf(const Expression& element, const Indices& indices,
                                const Value& array);
    static void checkHasFields(const Expression& member, const Value& structure);

    /// The result is good only until more of the script runs.
    Value& locate(const Expression& place);

    Reference referTo(const Expression& place);
    const Reference& referenceOf(const Expression& parameter) const;
    static const Value& read(const Reference& reference, const Location& where);
    static Value& follow(const Reference& reference, const Location& where);

    const Program& program_;
    const Options& options_;
    OpenFiles files_;
    StackGuard stack_;
    std::uint64_t steps_left_;

    /// What is being done, for the Errors that do not know.
    Location where_;

    std::vector<Value> globals_;

    /// The slots of every call under way. It never outgrows its capacity, so they stay in place.
    std::vector<Value> slots_;
    Value* locals_ = nullptr;

    /// The slot of a parameter with & holds an index into this.
    std::vector<Reference> references_;

    /// Set by `return`.
    Value result_;

    /// By their names in lower case.
    std::map<std::string, Sought> sought_callbacks_;
};

}  // namespace kouten::script
