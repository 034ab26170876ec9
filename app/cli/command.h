#pragma once

// To add a command, write commands/NAME.cpp with a function `Command NAMECommand()`, and add NAME
// to the list in CMakeLists.txt.

#include <cstddef>
#include <initializer_list>
#include <limits>
#include <string>
#include <string_view>
#include <vector>

#include "app/cli/console.h"
#include "app/cli/flag_values.h"

namespace kouten::cli {

struct Flag {
    std::string_view name;

    /// What help shows for the value. Empty for a flag that takes none.
    std::string_view value;

    std::string_view help;

    /// Whether it applies to the model named just before it.
    bool is_for_model = false;

    std::string_view short_name = {};
    bool may_repeat = false;
};

using Flags = std::vector<Flag>;

inline Flags joined(std::initializer_list<Flags> groups) {
    Flags flags;
    for (const Flags& group : groups) {
        flags.insert(flags.end(), group.begin(), group.end());
    }
    return flags;
}

struct ModelArgument {
    std::string path;
    FlagValues flags;
};

/// What a command is run with.
struct Invocation {
    Console console;
    std::vector<ModelArgument> models;
    FlagValues flags;

    /// From --threads, which every command takes; 0 for all.
    int threads = 0;
};

enum class ExitStatus { Done = 0, CheckFailed = 1, Failed = 2 };

inline constexpr std::size_t kAnyNumber = std::numeric_limits<std::size_t>::max();

struct Command {
    std::string_view name;
    std::string_view summary;

    /// What follows the name in the line that shows its use.
    std::string_view usage;

    /// What follows the name in each example. The first also shows in the program's help.
    std::vector<std::string_view> examples;

    std::size_t least_models = 1;
    std::size_t most_models = kAnyNumber;
    Flags flags;

    /// Whether it is handed a scene file as it is. Otherwise it gets that scene's models.
    bool opens_scenes = false;

    /// Throws Error for bad input. It should check its flags before it loads anything.
    ExitStatus (*run)(const Invocation& invocation) = nullptr;
};

/// In the order in which help lists them.
std::vector<Command> allCommands();

}  // namespace kouten::cli
