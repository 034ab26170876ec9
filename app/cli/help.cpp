#include "app/cli/help.h"

#include <algorithm>
#include <vector>

#include <fmt/format.h>

#include <kouten/models/model.h>

#include "core/src/text/edit_distance.h"
#include "core/src/text/text.h"

namespace kouten::cli {
namespace {

/// Whether a flag is the first or last word of a longer one, as --fov is of --fov-y.
bool isWordOf(std::string_view flag, std::string_view name) {
    return flag.starts_with("--") &&
           (name.starts_with(fmt::format("{}-", flag)) || name.ends_with(flag.substr(1)));
}

/// The name that `word` is a typo of, is short for or spells out. Empty if there is none.
template <typename Named>
std::string_view likelyName(std::string_view word, const std::vector<Named>& candidates) {
    constexpr std::size_t kMostTypos = 2;
    constexpr std::size_t kShortestStem = 4;

    const std::string typed = lowerCase(word);
    std::string_view best;
    std::size_t fewest = kMostTypos + 1;
    for (const Named& candidate : candidates) {
        std::size_t typos =
            isWordOf(typed, candidate.name) ? 0 : editDistance(typed, candidate.name);
        if (typed.size() >= kShortestStem &&
            (typed.starts_with(candidate.name) || candidate.name.starts_with(typed))) {
            typos = std::min(typos, kMostTypos);
        }
        if (typos < fewest) {
            fewest = typos;
            best = candidate.name;
        }
    }
    return best;
}

std::string listFlags(const Flags& flags, bool for_model) {
    std::string list;
    for (const Flag& flag : flags) {
        if (flag.is_for_model == for_model) {
            const std::string use =
                fmt::format("{}{}{} {}", flag.short_name, flag.short_name.empty() ? "" : ", ",
                            flag.name, flag.value);
            list += fmt::format("  {:26}{}\n", use, flag.help);
        }
    }
    return list;
}

}  // namespace

std::string programHelp() {
    std::string help =
        "Kouten fires rays at 3D models, exactly and fast.\n\n"
        "Usage: kouten COMMAND [MODEL...] [FLAGS]\n"
        "       kouten                 watch a ball bounce on a box\n"
        "       kouten COMMAND --help  list a command's flags\n"
        "       kouten --version\n\nCommands:\n";
    for (const Command& command : allCommands()) {
        help += fmt::format("  {0:9}{1}\n  {2:9}  kouten {0} {3}\n", command.name, command.summary,
                            "", command.examples.front());
    }
    return help +
           "\nModels are OBJ, STL, PLY, glTF, GLB, DAE, 3MF, FBX or OFF files.\n"
           "Vectors are x,y,z, and - stands for standard input.\n"
           "Exit status: 0 when done, hit or miss; 1 if a check such as --min-gap fails;\n"
           "2 for bad input, or output that failed.\n";
}

std::string commandHelp(const Command& command) {
    std::string help = fmt::format("{}\n\nUsage: kouten {} {}\n\nFlags:\n{}", command.summary,
                                   command.name, command.usage, listFlags(command.flags, false));
    if (const std::string list = listFlags(command.flags, true); !list.empty()) {
        help +=
            "\nFor the model named just before them (it is scaled, rotated, then moved):\n" + list;
    }
    help += "\nExamples:\n";
    for (const std::string_view example : command.examples) {
        help += fmt::format("  kouten {} {}\n", command.name, example);
    }
    return help;
}

std::string describeUnknownCommand(std::string_view word) {
    std::string advice = "kouten --help lists them";
    if (const std::string_view name = likelyName(word, allCommands()); !name.empty()) {
        advice = fmt::format("did you mean {}?", name);
    } else if (hasModelExtension(word)) {
        advice = fmt::format("to look at a model, use kouten view {}", word);
    } else if (lowerCase(word).ends_with(".vcssl")) {
        advice = fmt::format("to run a script, use kouten run {}", word);
    }
    return fmt::format("{} is not a command; {}", quote(word), advice);
}

std::string describeUnknownFlag(const Command& command, std::string_view word) {
    const std::string_view name = word.size() > 2 ? likelyName(word, command.flags) : "";
    return fmt::format("{} has no flag {}; {}", command.name, word,
                       name.empty() ? fmt::format("kouten {} --help lists them", command.name)
                                    : fmt::format("did you mean {}?", name));
}

}  // namespace kouten::cli
