#include "app/script/typos.h"

#include <algorithm>

#include "core/src/text/edit_distance.h"
#include "core/src/text/text.h"

namespace kouten::script {

std::string_view likelyMeant(std::string_view typed, std::span<const std::string_view> names) {
    constexpr std::size_t kLettersPerTypo = 5;
    constexpr std::size_t kMostTypos = 2;

    // The comparison takes the product of the lengths.
    constexpr std::size_t kLongestName = 100;
    if (typed.size() > kLongestName) {
        return "";
    }

    const std::string lower = lowerCase(typed);
    std::string_view best;
    std::size_t fewest = std::min(typed.size() / kLettersPerTypo, kMostTypos) + 1;
    for (const std::string_view name : names) {
        if (const std::size_t typos = editDistance(lower, lowerCase(name)); typos < fewest) {
            fewest = typos;
            best = name;
        }
    }
    return best;
}

}  // namespace kouten::script
