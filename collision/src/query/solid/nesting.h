#pragma once

#include "collision/src/query/solid/shells.h"

namespace kouten::detail {

struct ColliderData;

/// Finds the shells that are cavities or furnished rooms, by which lie within which, and sets
/// their signs.
void resolveNesting(const ColliderData& model, Shells& shells);

/// The shells that have a point within them, in order, whatever their signs.
std::vector<std::uint32_t> shellsAround(const ColliderData& model, const Shells& shells,
                                        const Vec3& point);

}  // namespace kouten::detail
