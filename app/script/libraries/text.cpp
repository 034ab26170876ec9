// The library Text. Places and lengths count characters, not bytes.

#include "core/src/text/text.h"

#include <algorithm>

#include <fmt/format.h>

#include <kouten/core/error.h>

#include "app/script/libraries/standard.h"
#include "app/script/libraries/text_search.h"

namespace kouten::script {
namespace {

using Place = std::int64_t;

/// One more than each of these takes its query as a regular expression.
enum TextMode : int {
    kAll = 101,
    kFirst = 201,
    kLast = 301,
    kStart = 10001,
    kEnd = 10003,
    kContain = 10005,
};

constexpr int kFullPattern = 10007;

bool startsCharacter(char byte) {
    return (byte & 0xC0) != 0x80;
}

Place countCharacters(std::string_view text) {
    return std::ranges::count_if(text, startsCharacter);
}

/// The offset in bytes of a character, or the size if there are not so many.
std::size_t offsetOfCharacter(std::string_view text, Place place) {
    return std::ranges::find_if(text,
                                [&](char byte) { return startsCharacter(byte) && place-- <= 0; }) -
           text.begin();
}

std::string_view cropText(std::string_view text, Place begin, Place end) {
    const std::string_view head = text.substr(0, offsetOfCharacter(text, end));
    if (begin < 0 || begin > end || countCharacters(head) < end) {
        throw Error(fmt::format("the range from {} to {} is not within a text of {} characters",
                                begin, end, countCharacters(text)));
    }
    return head.substr(offsetOfCharacter(head, begin));
}

std::string_view characterAt(std::string_view text, int place) {
    return cropText(text, place, Place{place} + 1);
}

/// The matches that a mode picks, within a range of a text.
struct Search {
    Search(std::string_view whole, std::string_view query, Place begin, Place end, int mode)
        : text(whole) {
        const int plain = mode - mode % 100 + 1;
        if ((plain != kAll && plain != kFirst && plain != kLast) || mode < plain ||
            mode > plain + 1) {
            throw Error(fmt::format("{} is no mode; use one such as ALL or FIRST_PATTERN", mode));
        }
        const std::string_view range = cropText(text, begin, end);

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

    std::string_view text;
    std::vector<TextMatch> matches;
};

Place countMatches(const Search& search) {
    return std::ssize(search.matches);
}

std::vector<Place> placesOfMatches(const Search& search) {
    std::vector<Place> places;
    std::size_t offset = 0;
    for (const TextMatch& match : search.matches) {
        const std::size_t last = std::exchange(offset, search.offsetOf(match));
        places.push_back((places.empty() ? 0 : places.back()) +
                         countCharacters(search.text.substr(last, offset - last)));
    }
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

std::string replaceWithin(std::string_view text, std::string_view query,
                          std::string_view replacement, Place begin, Place end, int mode) {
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

bool checkWithin(std::string_view text, std::string_view query, Place begin, Place end, int mode) {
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

Place indexFrom(std::string_view text, std::string_view word, Place from) {
    const std::size_t found = text.find(word, offsetOfCharacter(text, from));
    return found != std::string_view::npos ? countCharacters(text.substr(0, found)) : -1;
}

template <auto Answer>
auto searchWithin(std::string_view text, std::string_view query, Place begin, Place end, int mode) {
    return Answer(Search(text, query, begin, end, mode));
}

/// Binds a function of (text, words..., begin, end, mode), and its forms without `end` and `begin`.
template <auto Within, typename... Query>
void bindRanges(Binder& bind, const char* name) {
    bind.function(name, Within);
    bind.function(
        name, +[](std::string_view text, Query... words, Place begin, int mode) {
            return Within(text, words..., begin, countCharacters(text), mode);
        });
    bind.function(
        name, +[](std::string_view text, Query... words, int mode) {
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
        bind.constant(name, int{mode});
        bind.constant(fmt::format("{}_PATTERN", name).c_str(), mode + 1);
    }
    bind.constant("FULL_PATTERN", kFullPattern);

    bind.function("countText", countCharacters);
    bind.function("cropText", cropText);
    bind.function("atText", characterAt);
    bind.function("indexOf", indexFrom);
    bind.function(
        "indexOf", +[](string_view text, string_view word) { return indexFrom(text, word, 0); });
    bindRanges<searchWithin<countMatches>, string_view>(bind, "countText");
    bindRanges<searchWithin<placesOfMatches>, string_view>(bind, "findText");
    bindRanges<searchWithin<textsOfMatches>, string_view>(bind, "extractText");
    bindRanges<searchWithin<piecesBetweenMatches>, string_view>(bind, "splitText");
    bindRanges<checkWithin, string_view>(bind, "checkText");
    bindRanges<replaceWithin, string_view, string_view>(bind, "replaceText");
    return library;
}

}  // namespace kouten::script
