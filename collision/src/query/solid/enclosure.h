#pragma once

// Some models are skins in many pieces, with gaps between them that no cap can close. A point is
// inside such a model if the pieces surround it: if nearly every ray from it leaves through the
// back of a face. That is a generalised winding number near 1, found by sampling.

#include "collision/src/query/solid/shells.h"

namespace kouten::detail {

struct ColliderData;

bool isSurroundedByOpenPatches(const ColliderData& model, const Shells& shells, const Vec3& point);

}  // namespace kouten::detail
