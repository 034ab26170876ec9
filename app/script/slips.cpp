#include "app/script/slips.h"

#include <algorithm>

#include "core/src/text/edit_distance.h"
#include "core/src/text/text.h"

namespace kouten::script {

std::string_view likelyMeant(std::string_view typed, std::span<const std::string_view> names) {
    constexpr std::size_t kLettersPerSlip = 5;
    constexpr std::size_t kMostSlips = 2;

    // The comparison takes the product of the lengths.
    constexpr std::size_t kLongestName = 100;
    if (typed.size() > kLongestName) {
        return "";
    }

    const std::string lower = lowerCase(typed);
    std::string_view best;
    std::size_t fewest = std::min(typed.size() / kLettersPerSlip, kMostSlips) + 1;
    for (const std::string_view name : names) {
        if (const std::size_t slips = editDistance(lower, lowerCase(name)); slips < fewest) {
            fewest = slips;
            best = name;
        }
    }
    return best;
}

}  // namespace kouten::script
