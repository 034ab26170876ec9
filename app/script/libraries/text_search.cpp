#include "app/script/libraries/text_search.h"

#include <array>
#include <cstdint>
#include <memory>

#include <fmt/format.h>
#define PCRE2_CODE_UNIT_WIDTH 8
#include <pcre2.h>

#include <kouten/core/error.h>

#include "core/src/text/text.h"

namespace kouten::script {
namespace {

[[noreturn]] void refusePattern(const TextQuery& query, int code) {
    std::array<PCRE2_UCHAR, 256> message{};
    pcre2_get_error_message(code, message.data(), message.size());
    throw Error(fmt::format("cannot search for {}: {}", quote(query.text),
                            reinterpret_cast<const char*>(message.data())));
}

PCRE2_SPTR unitsOf(std::string_view text) {
    return reinterpret_cast<PCRE2_SPTR>(text.data());
}

}  // namespace

void visitMatches(std::string_view text, const TextQuery& query,
                  const std::function<bool(const TextMatch&)>& visit) {
    const std::uint32_t options = PCRE2_UTF | (query.is_pattern ? 0 : PCRE2_LITERAL) |
                                  (query.is_at_start ? PCRE2_ANCHORED : 0) |
                                  (query.is_at_end ? PCRE2_ENDANCHORED : 0);
    int failure = 0;
    PCRE2_SIZE failure_offset = 0;
    const std::unique_ptr<pcre2_code, void (*)(pcre2_code*)> code(
        pcre2_compile(unitsOf(query.text), query.text.size(), options, &failure, &failure_offset,
                      nullptr),
        pcre2_code_free);
    if (!code) {
        refusePattern(query, failure);
    }

    const std::unique_ptr<pcre2_match_data, void (*)(pcre2_match_data*)> data(
        pcre2_match_data_create_from_pattern(code.get(), nullptr), pcre2_match_data_free);
    const PCRE2_SIZE* const bounds = pcre2_get_ovector_pointer(data.get());
    TextMatch match(pcre2_get_ovector_count(data.get()));
    for (std::size_t from = 0;;) {
        // The first search checks the whole text.
        const int result = pcre2_match(code.get(), unitsOf(text), text.size(), from,
                                       from > 0 ? PCRE2_NO_UTF_CHECK : 0, data.get(), nullptr);
        if (result == PCRE2_ERROR_NOMATCH) {
            return;
        }
        if (result < 0) {
            refusePattern(query, result);
        }

        for (std::size_t group = 0; group < match.size(); ++group) {
            const PCRE2_SIZE begin = bounds[2 * group];
            match[group] =
                begin == PCRE2_UNSET ? "" : text.substr(begin, bounds[2 * group + 1] - begin);
        }
        from = bounds[1];
        if (!visit(match) || (match[0].empty() && from == text.size())) {
            return;
        }
        from += match[0].empty() ? firstCharacter(text.substr(from)).size() : 0;
    }
}

}  // namespace kouten::script
