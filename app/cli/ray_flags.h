#pragma once

// What the commands that fire rays share.

#include <kouten/collision/ray.h>
#include <kouten/collision/target.h>

#include "app/cli/command.h"

namespace kouten::cli {

/// --tree, which loadStage reads.
Flags treeFlags();

/// --min, --max, --cull-back, --ray-mask and --tree.
Flags rayFlags();

/// A ray with only its range set.
Ray readRange(const FlagValues& flags);

QueryOptions readQueryOptions(const Invocation& invocation);

}  // namespace kouten::cli
