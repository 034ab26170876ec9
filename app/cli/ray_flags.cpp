#include "app/cli/ray_flags.h"

#include "core/src/text/text.h"

namespace kouten::cli {

Flags treeFlags() {
    return {{"--tree", "standard|high", "High: slower to build, faster in buildings and CAD"}};
}

Flags rayFlags() {
    return joined({
        {
            {"--min", "D", "Ignore hits nearer than D (default: 0)"},
            {"--max", "D", "Ignore hits farther than D (default: inf)"},
            {"--cull-back", "", "Pass through the backs of faces"},
            {"--ray-mask", "BITS", "See only models whose --group has one of the bits"},
        },
        treeFlags(),
    });
}

Ray readRange(const FlagValues& flags) {
    Ray range;
    range.min_distance = flags.number("--min").value_or(range.min_distance);
    if (parseNumber(flags.text("--max").value_or("")) != range.max_distance) {
        range.max_distance = flags.number("--max").value_or(range.max_distance);
    }

    if (range.min_distance < 0 || range.max_distance < 0) {
        flags.refuse(range.min_distance < 0 ? "--min" : "--max", "a distance must not be negative");
    }
    if (range.max_distance < range.min_distance) {
        flags.refuse("--max", "must not be less than --min");
    }
    return range;
}

QueryOptions readQueryOptions(const Invocation& invocation) {
    return {.cull_back_faces = invocation.flags.has("--cull-back"),
            .mask = invocation.flags.bits("--ray-mask").value_or(kAllGroups),
            .threads = invocation.threads};
}

}  // namespace kouten::cli
