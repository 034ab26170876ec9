#pragma once

#include <cstdint>
#include <map>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "app/script/syntax.h"

namespace kouten::script {

enum class NameKind : std::uint8_t { Variable, Function, Structure };

/// Something that a module or a library declares. One of the last five is set.
struct Declared {
    NameKind kind = NameKind::Variable;

    /// The name of the module or the library.
    std::string_view owner;

    /// Null for a library's.
    const Module* module = nullptr;
    bool is_private = false;

    const Variable* variable = nullptr;
    const Constant* constant = nullptr;
    const Function* function = nullptr;
    const Native* native = nullptr;
    const Structure* structure = nullptr;

    const Signature& signature() const {
        return function != nullptr ? function->signature : native->signature;
    }

    /// What is nearer hides what is farther: a module's own, then other modules', then libraries'.
    int distanceFrom(const Module& user) const {
        return module == &user ? 0 : (module != nullptr ? 1 : 2);
    }
};

/// The global names of a program. What any of its files imports, all of them can see.
class Names {
public:
    /// `available` also holds the libraries that were not imported.
    Names(const Program& program, std::span<const Library* const> available);

    void add(const std::string& name, const Declared& declared);

    /// All that `user` can see by this name, which may be qualified, as in "Math.PI".
    std::vector<Declared> findAll(NameKind kind, std::string_view name, const Module& user) const;

    /// The nearest of them. Throws ScriptError if there is none, or two are equally near.
    Declared find(NameKind kind, std::string_view name, const Module& user,
                  const Location& where) const;

    /// Throws the ScriptError that best explains why a name is unknown.
    [[noreturn]] void refuse(NameKind kind, std::string_view name, const Location& where) const;

private:
    std::string adviceFor(NameKind kind, std::string_view name) const;

    const Program& program_;
    std::span<const Library* const> available_;
    std::multimap<std::string, Declared, std::less<>> declared_;
};

}  // namespace kouten::script
