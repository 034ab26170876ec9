#include "app/cli/arguments.h"

#include <map>

#include <fmt/format.h>
#include <CLI/App.hpp>
#include <CLI/Config.hpp>
#include <CLI/Formatter.hpp>

#include <kouten/core/error.h>

#include "app/cli/help.h"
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

/// CLI11 splits a word in brackets, such as `[a,b]`, into a list. So every word that ends in a
/// bracket is handed to it with this after it, which no argument can hold.
constexpr char kListGuard = '\0';

/// Word processors turn "--" into a dash, which would make a flag a model's name.
void checkIsNoDashedFlag(const Command& command, std::string_view word) {
    for (const std::string_view dash : {"\u2013", "\u2014"}) {
        if (word.starts_with(dash)) {
            const std::string name = fmt::format("--{}", word.substr(dash.size()));
            if (findFlag(command, name) != nullptr) {
                throw Error(fmt::format("{} starts with a long dash; type {}", quote(word), name));
            }
        }
    }
}

/// CLI11 would take the next flag for a missing value, and read `--all=no` as a count.
void checkValuesArePresent(const Command& command, std::span<const std::string> words) {
    for (std::size_t i = 0; i < words.size() && words[i] != "--"; ++i) {
        const std::string_view name = std::string_view(words[i]).substr(0, words[i].find('='));
        const bool has_equals = name.size() < words[i].size();
        const Flag* flag = findFlag(command, name);
        if (words[i].empty()) {
            throw Error("an argument is empty, where a model or a flag should be");
        }
        if (flag == nullptr) {
            checkIsNoDashedFlag(command, name);

            // A model's name does not start with a dash, and a negative number is no flag.
            if (name.size() > 1 && name[0] == '-' && name[1] != '.' &&
                std::isdigit(static_cast<unsigned char>(name[1])) == 0) {
                throw Error(describeUnknownFlag(command, name));
            }
        } else if (flag->value.empty()) {
            if (has_equals) {
                throw Error(fmt::format("{} takes no value", name));
            }
        } else if (has_equals
                       ? name.size() + 1 == words[i].size()
                       : ++i == words.size() || words[i].empty() || words[i].starts_with("--") ||
                             findFlag(command, words[i]) != nullptr) {
            throw Error(fmt::format("{0} needs a value: {0} {1}", name, flag->value));
        }
    }
}

/// Guards lists, and gives flags their long names: CLI11 reads `-o=x` as the value "=x".
std::vector<std::string> respelled(const Command& command, std::span<const std::string> words) {
    std::vector<std::string> result(words.begin(), words.end());
    for (std::string& word : result) {
        const std::size_t equals = word.find('=');
        if (const Flag* flag = findFlag(command, word.substr(0, equals));
            flag != nullptr && equals != std::string::npos) {
            word.replace(0, equals, flag->name);
        }
        if (word.ends_with(']')) {
            word += kListGuard;
        }
    }
    return result;
}

void addFlag(const Flag& flag, const std::string& value, Invocation& invocation) {
    if (!flag.is_for_model) {
        invocation.flags.add(flag.name, value);
    } else if (invocation.models.empty()) {
        throw Error(fmt::format("{} applies to the model named just before it, but there is none",
                                flag.name));
    } else {
        invocation.models.back().flags.add(flag.name, value);
    }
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
    checkValuesArePresent(command, words);

    CLI::App parser;
    parser.set_help_flag();
    parser.option_defaults()->take_all();
    const CLI::Option* const models =
        parser.add_option("MODEL")->expected(0, -1)->allow_extra_args();
    std::map<const CLI::Option*, const Flag*> flags;
    for (const Flag& flag : command.flags) {
        const std::string names = fmt::format("{},{}", flag.name, flag.short_name);
        flags[flag.value.empty() ? parser.add_flag(names) : parser.add_option(names)] = &flag;
    }

    try {
        const std::vector<std::string> in_order = respelled(command, words);
        parser.parse(std::vector<std::string>(in_order.rbegin(), in_order.rend()));
    } catch (const CLI::ParseError& error) {
        throw Error(error.what());
    }

    // The order of the words says which model a flag belongs to.
    Invocation invocation;
    std::map<const CLI::Option*, std::size_t> taken;
    for (const CLI::Option* option : parser.parse_order()) {
        std::string value = option->results().at(taken[option]++);
        std::erase(value, kListGuard);
        if (option == models) {
            invocation.models.push_back({.path = value});
        } else {
            addFlag(*flags.at(option), value, invocation);
        }
    }
    checkModelCount(command, invocation);
    return invocation;
}

}  // namespace kouten::cli
