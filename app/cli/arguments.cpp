#include "app/cli/arguments.h"

#include <cctype>

#include <fmt/format.h>

#include <kouten/core/error.h>

#include "app/cli/help.h"
#include "app/cli/scene_arguments.h"
#include "core/src/text/text.h"

namespace kouten::cli {
namespace {

const Flag* findFlag(const Command& command, std::string_view name) {
    for (const Flag& flag : command.flags) {
        if (flag.name == name || (!name.empty() && flag.short_name == name)) {
            return &flag;
        }
    }
    return nullptr;
}

/// For a word that is none of the command's flags.
void checkIsNoMistypedFlag(const Command& command, std::string_view word) {
    // A lone dash is standard input, and a negative number is no flag.
    if (word.size() > 1 && word[0] == '-' && word[1] != '.' &&
        std::isdigit(static_cast<unsigned char>(word[1])) == 0) {
        throw Error(describeUnknownFlag(command, word));
    }

    // Word processors turn "--" into a dash.
    for (const std::string_view dash : {"\u2013", "\u2014"}) {
        if (word.starts_with(dash)) {
            const std::string name = fmt::format("--{}", word.substr(dash.size()));
            if (findFlag(command, name) != nullptr) {
                throw Error(fmt::format("{} starts with a long dash; type {}", quote(word), name));
            }
        }
    }
}

void addFlag(const Flag& flag, const std::string& value, Invocation& invocation) {
    if (flag.is_for_model && invocation.models.empty()) {
        throw Error(fmt::format("{} applies to the model named just before it, but there is none",
                                flag.name));
    }
    FlagValues& flags = flag.is_for_model ? invocation.models.back().flags : invocation.flags;
    if (flags.has(flag.name) && !flag.may_repeat) {
        throw Error(fmt::format("{} is given twice", flag.name));
    }
    flags.add(flag.name, value);
}

void checkModelCount(const Command& command, const Invocation& invocation) {
    const std::size_t count = invocation.models.size();
    if (count < command.least_models) {
        throw Error(fmt::format("a model is missing: kouten {} {}", command.name, command.usage));
    }
    if (count > command.most_models) {
        throw Error(fmt::format("{} is one model too many: kouten {} {}",
                                quote(invocation.models[command.most_models].path), command.name,
                                command.usage));
    }
}

}  // namespace

Invocation parseArguments(const Command& command, std::span<const std::string> words) {
    Invocation invocation;
    auto word = words.begin();
    for (; word != words.end() && *word != "--"; ++word) {
        if (word->empty()) {
            throw Error("an argument is empty, where a model or a flag should be");
        }
        const std::string name = word->substr(0, word->find('='));
        const Flag* flag = findFlag(command, name);
        if (flag == nullptr) {
            checkIsNoMistypedFlag(command, name);
            invocation.models.push_back({.path = *word});
            continue;
        }

        std::string value;
        const bool takes_value = !flag->value.empty();
        if (name != *word) {
            if (!takes_value) {
                throw Error(fmt::format("{} takes no value", name));
            }
            value = word->substr(name.size() + 1);
        } else if (takes_value && word + 1 != words.end() && !word[1].starts_with("--") &&
                   findFlag(command, word[1]) == nullptr) {
            value = *++word;
        }
        if (takes_value && value.empty()) {
            throw Error(fmt::format("{0} needs a value: {0} {1}", name, flag->value));
        }
        addFlag(*flag, value, invocation);
    }

    // After "--", nothing is a flag.
    while (word != words.end() && ++word != words.end()) {
        invocation.models.push_back({.path = *word});
    }
    if (!command.opens_scenes) {
        expandScenes(command, invocation);
    }
    checkModelCount(command, invocation);
    return invocation;
}

}  // namespace kouten::cli
