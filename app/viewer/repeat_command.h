#pragma once

// The command lines that repeat the viewer's queries, for a shell in any folder. Numbers keep every
// bit, and a hidden item is put in no group, so that the objects keep their numbers too.

#include <span>
#include <string>
#include <string_view>

#include "app/stage/bounce.h"
#include "app/viewer/setup.h"

namespace kouten::app {

/// One word of a shell's command.
std::string quoteForShell(std::string_view word);

std::string castCommandFor(std::span<const Item> items, const RayQuery& query, bool all_hits,
                           TreeQuality quality);
std::string collideCommandFor(std::span<const Item> items);
std::string infoCommandFor(const Item& item);
std::string bounceCommandFor(std::span<const Item> items, const BounceSettings& settings);

}  // namespace kouten::app
