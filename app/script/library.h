#pragma once

// How the interpreter is handed functions and constants. bind.h makes them from C++ functions.

#include <algorithm>
#include <cstdint>
#include <filesystem>
#include <functional>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "app/script/type.h"
#include "app/script/value.h"

namespace kouten::script {

/// Thrown to end the script.
struct Exit {
    int status = 0;
};

/// The world outside, as System's functions see it.
struct Host {
    std::function<void(std::string_view text)> print;

    /// Shows the question and reads a line, without its ending. Empty once the input has ended.
    std::function<std::optional<std::string>(std::string_view question)> ask;

    /// Is told of what is amiss, but does not stop the script.
    std::function<void(const std::string& warning)> warn = [](const std::string&) {};

    std::function<void(std::int64_t milliseconds)> sleep;

    /// Milliseconds since the start.
    std::function<std::int64_t()> time;

    /// Must throw, to unwind the script.
    std::function<void(int status)> exit = [](int status) { throw Exit{status}; };

    /// What `main` is given.
    std::vector<std::string> arguments;

    /// What the paths in a script are relative to.
    std::filesystem::path folder;

    /// `open` writes only within these folders.
    std::vector<std::filesystem::path> writable_folders;

    /// A path in a script may have been written for Windows.
    std::string resolve(std::string path) const {
        std::ranges::replace(path, '\\', '/');
        return path.empty() ? path : (folder / path).string();
    }
};

using Callback = std::function<void(std::span<const Value> arguments)>;

class OpenFiles;

/// The running script, as a native function sees it.
class Runtime {
public:
    virtual ~Runtime() = default;

    virtual const Host& host() const = 0;

    virtual OpenFiles& files() = 0;

    /// The script's functions with this name and exactly these parameters: at most one from each
    /// file, and the main file's first.
    virtual std::vector<Callback> callbacks(std::string_view name,
                                            const std::vector<Type>& parameters) = 0;

    /// Warns of functions that have the name of a callback that was looked for since the last such
    /// warning, in any case of letters, if none fits it.
    virtual void warnOfMisfitCallbacks() = 0;
};

struct Native {
    Signature signature;

    /// Unpacks the arguments for `target`. An Error that it throws is given the line of the call.
    Value (*call)(const Native& self, Runtime& runtime, std::span<const Value> arguments) = nullptr;

    void (*target)() = nullptr;
};

struct Constant {
    std::string name;
    Type type;
    Value value;
};

struct Library {
    /// As it is imported, as in "graphics3d.Graphics3DFramework".
    std::string name;

    /// The libraries that importing this one brings along.
    std::vector<std::string> imports;

    /// One that is named `main` is run if the script has none.
    std::vector<Native> functions;

    std::vector<Constant> constants;

    /// Why importing it is refused. Empty if it is not.
    std::string refusal;
};

}  // namespace kouten::script
