// The library Text. Places and lengths count characters, not bytes.

#include <algorithm>

#include <fmt/format.h>

#include <kouten/core/error.h>

#include "app/script/libraries/standard.h"
#include "app/script/libraries/text_search.h"

namespace kouten::script {
namespace {

using Place = std::int64_t;

/// One more than each of these takes its query as a regular expression.
constexpr int kAll = 101;
constexpr int kFirst = 201;
constexpr int kLast = 301;
constexpr int kStart = 10001;
constexpr int kEnd = 10003;
constexpr int kContain = 10005;

constexpr int kFullPattern = 10007;

Place countCharacters(const Text& text) {
    return text.string.characterCount();
}

std::string_view cropText(const Text& text, Place begin, Place end) {
    if (begin < 0 || begin > end || countCharacters(text) < end) {
        throw Error(fmt::format("the range from {} to {} is not within a text of {} characters",
                                begin, end, countCharacters(text)));
    }
    const std::size_t first = text.string.offsetOfCharacter(begin);
    return text.string.asString().substr(first, text.string.offsetOfCharacter(end) - first);
}

std::string_view characterAt(const Text& text, int place) {
    return cropText(text, place, Place{place} + 1);
}

/// The matches that a mode picks, within a range of a text.
struct Search {
    Search(const Text& searched, std::string_view query, Place begin, Place end, int mode)
        : whole(searched.string), text(whole.asString()) {
        const int plain = mode - mode % 100 + 1;
        if ((plain != kAll && plain != kFirst && plain != kLast) || mode < plain ||
            mode > plain + 1) {
            throw Error(fmt::format("{} is no mode; use one such as ALL or FIRST_PATTERN", mode));
        }
        const std::string_view range = cropText(searched, begin, end);

        // Matches do not overlap, so the last of them need not be where the query stands last.
        if (mode == kLast) {
            if (const std::size_t last = range.rfind(query); last != std::string_view::npos) {
                matches = {{range.substr(last, query.size())}};
            }
            return;
        }
        visitMatches(range, {query, mode != plain}, [&](const TextMatch& match) {
            matches.resize(plain == kAll ? matches.size() : 0);
            matches.push_back(match);
            return plain != kFirst;
        });
    }

    std::size_t offsetOf(const TextMatch& match) const { return match[0].data() - text.data(); }

    Value whole;
    std::string_view text;
    std::vector<TextMatch> matches;
};

Place countMatches(const Search& search) {
    return std::ssize(search.matches);
}

std::vector<Place> placesOfMatches(const Search& search) {
    std::vector<Place> places(search.matches.size());
    std::ranges::transform(search.matches, places.begin(), [&](const TextMatch& match) {
        return search.whole.charactersBefore(search.offsetOf(match));
    });
    return places;
}

std::vector<std::string_view> textsOfMatches(const Search& search) {
    std::vector<std::string_view> texts(search.matches.size());
    std::ranges::transform(search.matches, texts.begin(),
                           [](const auto& match) { return match[0]; });
    return texts;
}

std::vector<std::string_view> piecesBetweenMatches(const Search& search) {
    std::vector<std::string_view> pieces;
    std::size_t start = 0;
    for (const TextMatch& match : search.matches) {
        pieces.push_back(search.text.substr(start, search.offsetOf(match) - start));
        start = search.offsetOf(match) + match[0].size();
    }
    pieces.push_back(search.text.substr(start));
    return pieces;
}

/// As in Java, `$1` stands for a group, and `\` makes the next character plain.
void appendExpanded(std::string_view replacement, const TextMatch& match, Value& text) {
    for (std::size_t i = 0; i < replacement.size(); ++i) {
        const bool has_next = i + 1 < replacement.size();
        const auto group = static_cast<std::size_t>(has_next ? replacement[i + 1] - '0' : -1);
        if (replacement[i] == '$' && group < std::min<std::size_t>(match.size(), 10)) {
            text.append(match[group]);
            ++i;
        } else {
            i += replacement[i] == '\\' && has_next ? 1 : 0;
            text.append(replacement.substr(i, 1));
        }
    }
}

std::string replaceWithin(const Text& text, std::string_view query, std::string_view replacement,
                          Place begin, Place end, int mode) {
    const Search search(text, query, begin, end, mode);
    const std::vector<std::string_view> pieces = piecesBetweenMatches(search);

    // A Value holds the text to the limit of a string.
    Value result = Value::ofString(pieces[0]);
    for (std::size_t i = 0; i < search.matches.size(); ++i) {
        if (mode % 2 == 0) {
            appendExpanded(replacement, search.matches[i], result);
        } else {
            result.append(replacement);
        }
        result.append(pieces[i + 1]);
    }
    return std::string(result.asString());
}

bool checkWithin(const Text& text, std::string_view query, Place begin, Place end, int mode) {
    if (mode < kStart || mode > kFullPattern) {
        throw Error(fmt::format("{} is no mode; use one such as START or FULL_PATTERN", mode));
    }
    const bool is_full = mode == kFullPattern;
    const int plain = mode - (1 - mode % 2);
    bool is_found = false;
    visitMatches(cropText(text, begin, end),
                 {.text = query,
                  .is_pattern = is_full || mode != plain,
                  .is_at_start = is_full || plain == kStart,
                  .is_at_end = is_full || plain == kEnd},
                 [&](const TextMatch&) {
                     is_found = true;
                     return false;
                 });
    return is_found;
}

Place indexFrom(const Text& text, std::string_view word, Place from) {
    const Value& string = text.string;
    const std::size_t found = string.asString().find(word, string.offsetOfCharacter(from));
    return found != std::string_view::npos ? string.charactersBefore(found) : -1;
}

template <auto Answer>
auto searchWithin(const Text& text, std::string_view query, Place begin, Place end, int mode) {
    return Answer(Search(text, query, begin, end, mode));
}

/// Binds a function of (text, words..., begin, end, mode), and its forms without `end` and `begin`.
template <auto Within, typename... Query>
void bindRanges(Binder& bind, const char* name) {
    bind.function(name, Within);
    bind.function(
        name, +[](const Text& text, Query... words, Place begin, int mode) {
            return Within(text, words..., begin, countCharacters(text), mode);
        });
    bind.function(
        name, +[](const Text& text, Query... words, int mode) {
            return Within(text, words..., 0, countCharacters(text), mode);
        });
}

}  // namespace

Library textLibrary() {
    using std::string_view;

    Library library{.name = "Text"};
    Binder bind(library);
    for (const auto& [name, mode] :
         {std::pair("ALL", kAll), std::pair("FIRST", kFirst), std::pair("LAST", kLast),
          std::pair("START", kStart), std::pair("END", kEnd), std::pair("CONTAIN", kContain)}) {
        bind.constant(name, mode);
        bind.constant(fmt::format("{}_PATTERN", name).c_str(), mode + 1);
    }
    bind.constant("FULL_PATTERN", kFullPattern);

    bind.function("countText", countCharacters);
    bind.function("cropText", cropText);
    bind.function("atText", characterAt);
    bind.function("indexOf", indexFrom);
    bind.function(
        "indexOf", +[](const Text& text, string_view word) { return indexFrom(text, word, 0); });
    bindRanges<searchWithin<countMatches>, string_view>(bind, "countText");
    bindRanges<searchWithin<placesOfMatches>, string_view>(bind, "findText");
    bindRanges<searchWithin<textsOfMatches>, string_view>(bind, "extractText");
    bindRanges<searchWithin<piecesBetweenMatches>, string_view>(bind, "splitText");
    bindRanges<checkWithin, string_view>(bind, "checkText");
    bindRanges<replaceWithin, string_view, string_view>(bind, "replaceText");
    return library;
}

}  // namespace kouten::script
