#include "app/script/check/names.h"

#include <algorithm>

#include <fmt/format.h>

#include "app/script/libraries/unsupported.h"
#include "app/script/typos.h"
#include "core/src/text/text.h"

namespace kouten::script {
namespace {

std::string_view lastPartOf(std::string_view name) {
    return name.substr(name.rfind('.') + 1);
}

/// Folders may be left out of a qualifier, and are not known for a file imported by its path.
bool isQualifiedBy(std::string_view name, std::string_view owner) {
    const std::size_t dot = name.rfind('.');
    if (dot == std::string_view::npos) {
        return true;
    }
    const std::string qualifier = fmt::format(".{}", name.substr(0, dot));
    const std::string path = fmt::format(".{}", owner);
    return path.ends_with(qualifier) || qualifier.ends_with(path);
}

bool declares(const Library& library, NameKind kind, std::string_view name) {
    const auto has_name = [&](const Native& native) { return native.signature.name == name; };
    if (kind == NameKind::Function) {
        return std::ranges::any_of(library.functions, has_name);
    }
    return kind == NameKind::Variable &&
           std::ranges::find(library.constants, name, &Constant::name) != library.constants.end();
}

}  // namespace

Names::Names(const Program& program, std::span<const Library* const> available)
    : program_(program), available_(available) {
    for (const Library* library : program.libraries) {
        for (const Native& native : library->functions) {
            add(native.signature.name,
                {.kind = NameKind::Function, .owner = library->name, .native = &native});
        }
        for (const Constant& constant : library->constants) {
            add(constant.name, {.owner = library->name, .constant = &constant});
        }
    }
}

void Names::add(const std::string& name, const Declared& declared) {
    declared_.emplace(name, declared);
}

std::vector<Declared> Names::findAll(NameKind kind, std::string_view name,
                                     const Module& user) const {
    std::vector<Declared> found;
    for (auto [entry, end] = declared_.equal_range(lastPartOf(name)); entry != end; ++entry) {
        const Declared& declared = entry->second;
        if (declared.kind == kind && (!declared.is_private || declared.module == &user) &&
            isQualifiedBy(name, declared.owner)) {
            found.push_back(declared);
        }
    }
    return found;
}

Declared Names::find(NameKind kind, std::string_view name, const Module& user,
                     const Location& where) const {
    std::vector<Declared> found = findAll(kind, name, user);
    if (found.empty()) {
        refuse(kind, name, where);
    }
    const auto distance = [&](const Declared& declared) { return declared.distanceFrom(user); };
    std::ranges::stable_sort(found, {}, distance);
    if (found.size() > 1 && distance(found[0]) == distance(found[1])) {
        throw ScriptError(where, fmt::format("{0} is ambiguous: write {1}.{3} or {2}.{3}", name,
                                             found[0].owner, found[1].owner, lastPartOf(name)));
    }
    return found[0];
}

void Names::refuse(NameKind kind, std::string_view name, const Location& where) const {
    // Only constants are the original's variables. One such as `open` is the user's own.
    const std::string_view own_name = lastPartOf(name);
    if (kind != NameKind::Variable || own_name != lowerCase(own_name)) {
        refuseIfUnsupported(name, where);
    }
    const char* what = kind == NameKind::Function    ? "the function "
                       : kind == NameKind::Structure ? "the type "
                                                     : "";
    throw ScriptError(where,
                      fmt::format("{}{} is not declared{}", what, name, adviceFor(kind, name)));
}

std::string Names::adviceFor(NameKind kind, std::string_view name) const {
    const std::string_view own_name = lastPartOf(name);
    for (const Library* library : available_) {
        if (std::ranges::find(program_.libraries, library) == program_.libraries.end() &&
            declares(*library, kind, own_name)) {
            return fmt::format("; add the line: import {};", library->name);
        }
    }

    std::vector<std::string_view> others;
    for (const auto& [other, declared] : declared_) {
        if (declared.kind == kind && other == own_name) {
            return fmt::format(" here; it {} {}",
                               declared.is_private ? "is private to" : "belongs to",
                               declared.owner);
        }
        if (declared.kind == kind) {
            others.emplace_back(other);
        }
    }
    const std::string_view meant = likelyMeant(own_name, others);
    std::string advice = meant.empty() ? "" : fmt::format("; did you mean {}?", meant);

    std::string absent;
    for (const std::string& library : program_.absent_libraries) {
        absent += (absent.empty() ? "" : " or ") + library;
    }
    if (!absent.empty()) {
        advice.insert(0, fmt::format("; if it is from {}, it is not supported", absent));
    }
    for (const std::string& copy : program_.skipped_copies) {
        advice += fmt::format("; if {} is no copy of a standard library, rename it", copy);
    }
    return advice;
}

}  // namespace kouten::script
