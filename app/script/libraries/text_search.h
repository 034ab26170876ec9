#pragma once

#include <functional>
#include <string_view>
#include <vector>

namespace kouten::script {

struct TextQuery {
    std::string_view text;

    /// Whether it is a regular expression.
    bool is_pattern = false;

    /// Where a match must begin and end.
    bool is_at_start = false;
    bool is_at_end = false;
};

/// The whole match, and then its groups. One that took no part is empty.
using TextMatch = std::vector<std::string_view>;

/// Calls `visit` for each match, from left to right and without overlaps, until it says no. Both
/// texts are UTF-8. Throws Error for a pattern that is wrong, or takes too long.
void visitMatches(std::string_view text, const TextQuery& query,
                  const std::function<bool(const TextMatch&)>& visit);

}  // namespace kouten::script
