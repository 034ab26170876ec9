#include "app/script/parse/loader.h"

#include <algorithm>
#include <map>

#include <fmt/format.h>

#include "app/script/libraries/unsupported.h"
#include "app/script/parse/parser.h"
#include "app/script/parse/source_text.h"
#include "app/script/typos.h"
#include "core/src/text/text.h"

namespace kouten::script {
namespace {

namespace fs = std::filesystem;

/// Files that include each other twice would otherwise double at every level.
constexpr std::size_t kMaxIncludes = 1000;

constexpr std::string_view kExtension = ".vcssl";

struct SourceFile {
    fs::path path;
    std::string bytes;
};

/// The same for every path to a file.
fs::path identityOf(const fs::path& path) {
    std::error_code failure;
    const fs::path canonical = fs::weakly_canonical(path, failure);
    return failure ? path : canonical;
}

fs::path relativePathOf(const Import& import) {
    const bool has_extension = !import.is_path && import.name.ends_with(kExtension);
    std::string path =
        import.name.substr(0, import.name.size() - (has_extension ? kExtension.size() : 0));
    std::ranges::replace(path, import.is_path ? '\\' : '.', '/');
    return import.is_path && fs::path(path).has_extension() ? path : path.append(kExtension);
}

bool namesFile(const Import& import) {
    return import.is_path || import.name.ends_with(kExtension);
}

class Loader {
public:
    Loader(std::span<const Library* const> libraries, const Options& options,
           const Namesakes& namesakes, Program& program)
        : libraries_(libraries), options_(options), namesakes_(namesakes), program_(program) {}

    void loadMain(const SourceFile& file) {
        main_folder_ = file.path.parent_path();
        program_.libraries.push_back(libraries_.front());
        loadModule(file, printable(file.path.stem().string()));
    }

private:
    void loadModule(const SourceFile& file, const std::string& name) {
        imported_.push_back(identityOf(file.path));
        std::vector<Token> tokens;
        appendTokens(file, tokens);
        Module module = Parser(tokens).parseModule();
        tokens = {};

        module.name = name;
        module.top_level.head.where = {&nameOf(file.path), 1};
        for (const Import& import : module.imports) {
            follow(import);
        }
        program_.modules.push_back(std::move(module));
    }

    void follow(const Import& import) {
        const std::optional<SourceFile> file = find(import);
        if (addStandardLibrary(import, file)) {
            return;
        }
        if (file) {
            if (std::ranges::find(imported_, identityOf(file->path)) == imported_.end()) {
                const std::string stem = printable(file->path.stem().string());
                loadModule(*file, namesFile(import) ? stem : import.name);
            }
        } else if (namesFile(import)) {
            refuseMissing(import, "");
        } else if (const std::string_view meant = libraryMeantBy(import.name);
                   !meant.empty() || !isOriginalLibrary(import.name)) {
            refuseMissing(import, meant);
        } else {
            program_.absent_libraries.push_back(import.name);
        }
    }

    /// Adds the library that an import names, or whose file it names. Returns whether that is all
    /// there is to do.
    bool addStandardLibrary(const Import& import, const std::optional<SourceFile>& file) {
        const std::string stem = relativePathOf(import).stem().string();
        const Library* library = import.is_path ? nullptr : findLibrary(import.name);
        if (library == nullptr && (file || namesFile(import))) {
            const auto found = std::ranges::find_if(libraries_, [&](const Library* other) {
                return fmt::format(".{}", other->name).ends_with("." + stem);
            });
            library = found != libraries_.end() ? *found : nullptr;
        }

        if (library != nullptr) {
            addLibrary(library->name, import.where);
        } else if (!file || !isOriginalLibrary(stem)) {
            return false;
        }
        if (!file) {
            return true;
        }
        const std::string& name = nameOf(file->path);
        const bool is_beside =
            file->path == (main_folder_ / file->path.filename()).lexically_normal();
        const bool is_copy = namesakes_.known_copies.contains(name) ||
                             (is_beside && namesakes_.are_copies_beside_the_script);
        (is_copy ? program_.skipped_copies : program_.namesakes_read).push_back(name);
        return is_copy;
    }

    const Library* findLibrary(std::string_view name) const {
        const auto found = std::ranges::find(libraries_, name, &Library::name);
        return found != libraries_.end() ? *found : nullptr;
    }

    void addLibrary(std::string_view name, const Location& where) {
        const Library* const library = findLibrary(name);
        if (!library->refusal.empty()) {
            throw ScriptError(where, fmt::format("cannot import {}: {}", name, library->refusal));
        }
        if (std::ranges::find(program_.libraries, library) == program_.libraries.end()) {
            program_.libraries.push_back(library);
            for (const std::string& other : library->imports) {
                addLibrary(other, where);
            }
        }
    }

    /// Looks beside the file that asks for it, then beside the main script.
    std::optional<SourceFile> find(const Import& import) const {
        for (const fs::path& folder : {folders_.at(import.where.file), main_folder_}) {
            const fs::path path = (folder / relativePathOf(import)).lexically_normal();
            try {
                if (std::optional<std::string> bytes = options_.read(path)) {
                    return SourceFile{path, std::move(*bytes)};
                }
            } catch (const Error& error) {
                throw ScriptError(import.where, error.what());
            }
        }
        return std::nullopt;
    }

    /// The library whose name this is, but for a typo or its folders. Empty if there is none.
    std::string_view libraryMeantBy(std::string_view typed) const {
        const std::string ending = fmt::format(".{}", lowerCase(typed));
        std::vector<std::string_view> names;
        for (const Library* library : libraries_) {
            if (lowerCase(library->name).ends_with(ending)) {
                return library->name;
            }
            names.emplace_back(library->name);
        }
        // The original's 2D libraries are only a letter or two away from the 3D ones.
        return typed.find("2D") == std::string_view::npos ? likelyMeant(typed, names) : "";
    }

    [[noreturn]] void refuseMissing(const Import& import, std::string_view meant) const {
        const fs::path path = folders_.at(import.where.file) / relativePathOf(import);
        const std::string cause =
            meant.empty() ? "there is no file " + printable(path.lexically_normal().string())
                          : fmt::format("did you mean {}?", meant);
        throw ScriptError(import.where,
                          fmt::format("cannot find {}: {}", printable(import.name), cause));
    }

    /// A file has one name however it was reached, so that its lines compare equal.
    const std::string& nameOf(const fs::path& path) {
        const std::string*& name = names_[identityOf(path)];
        if (name == nullptr) {
            name = &program_.file_names.emplace_back(printable(path.string()));
            folders_[name] = path.parent_path();
        }
        return *name;
    }

    /// Puts included files in their places, except within themselves.
    void appendTokens(const SourceFile& file, std::vector<Token>& tokens) {
        const std::string& name = nameOf(file.path);
        std::vector<Token> own = tokenize(name, decodeSource(name, file.bytes));
        including_.push_back(&name);
        for (std::size_t i = 0; i < own.size(); ++i) {
            const std::optional<Import> include = readInclude(own, i);
            if (!include) {
                tokens.push_back(std::move(own[i]));
                continue;
            }
            const std::optional<SourceFile> included = find(*include);
            countInclude(*include, included ? included->bytes.size() : 0);
            if (!included) {
                follow(*include);
            } else if (!addStandardLibrary(*include, included) &&
                       std::ranges::find(including_, &nameOf(included->path)) == including_.end()) {
                appendTokens(*included, tokens);
                tokens.pop_back();
            }
        }
        including_.pop_back();
    }

    void countInclude(const Import& include, std::size_t bytes) {
        included_bytes_ += bytes;
        if (++includes_ > kMaxIncludes || included_bytes_ > kMaxScriptMebibytes << 20) {
            throw ScriptError(include.where,
                              fmt::format("a script may include at most {} files, of {} MiB in all",
                                          kMaxIncludes, kMaxScriptMebibytes));
        }
    }

    /// If `include NAME;` starts at `index`, moves that to its last token.
    static std::optional<Import> readInclude(const std::vector<Token>& tokens, std::size_t& index) {
        if (tokens[index].text != "include") {
            return std::nullopt;
        }
        std::size_t last = index + 1;
        Import include{tokens[index].where, tokens[last].text, tokens[last].base == Base::String};
        if (include.is_path) {
            include.name = tokens[last].value.asString();
        } else if (tokens[last].kind != TokenKind::Name) {
            return std::nullopt;
        }
        for (; tokens[last + 1].text == "." && tokens[last + 2].kind == TokenKind::Name;
             last += 2) {
            include.name += "." + tokens[last + 2].text;
        }
        index = tokens[last + 1].text == ";" ? last + 1 : last;
        return include;
    }

    std::span<const Library* const> libraries_;
    const Options& options_;
    const Namesakes& namesakes_;
    Program& program_;

    fs::path main_folder_;
    std::map<fs::path, const std::string*> names_;
    std::map<const std::string*, fs::path> folders_;
    std::vector<fs::path> imported_;
    std::vector<const std::string*> including_;
    std::size_t includes_ = 0;
    std::size_t included_bytes_ = 0;
};

}  // namespace

void loadProgram(const fs::path& path, std::string_view bytes,
                 std::span<const Library* const> libraries, const Options& options,
                 const Namesakes& namesakes, Program& program) {
    Loader(libraries, options, namesakes, program).loadMain({path, std::string(bytes)});
}

}  // namespace kouten::script
