#pragma once

#include <vector>

#include <kouten/collision/manifold.h>

#include "collision/src/shapes/convex/separation.h"

namespace kouten::detail::convex {

/// One to four contacts of two shapes that meet, the deepest first, in the cores' coordinates.
/// Places that are at most `tolerance` apart count as meeting.
std::vector<Contact> contactsOf(const Core& a, const Core& b, const Separation& separation,
                                double tolerance);

}  // namespace kouten::detail::convex
