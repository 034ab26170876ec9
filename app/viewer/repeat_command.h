#pragma once

// The command lines that repeat the viewer's queries, for a shell in any folder. Numbers keep every
// bit, and a hidden item is put in no group, so that the objects keep their numbers too. Clouds
// and missing models are left out.

#include <span>
#include <string>
#include <string_view>

#include "app/stage/bounce.h"
#include "app/viewer/inspector/ray_report.h"
#include "app/viewer/item.h"

namespace kouten::app {

/// One word of a shell's command.
std::string quoteForShell(std::string_view word);

/// Its range starts past what is cut away or hidden before the first hit.
std::string castCommandFor(std::span<const Item> items, const RayReport& report, bool all_hits,
                           TreeQuality quality);
std::string collideCommandFor(std::span<const Item> items);
std::string clashCommandFor(std::span<const Item> items, double max_depth);
std::string infoCommandFor(const Item& item);
std::string bounceCommandFor(std::span<const Item> items, const BounceSettings& settings);

}  // namespace kouten::app
