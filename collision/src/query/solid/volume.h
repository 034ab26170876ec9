#pragma once

namespace kouten::detail {

struct ColliderData;

/// Exact for shells that do not overlap. What they share is sampled, to a standard error of 0.05%,
/// and so is what open patches surround, less finely.
double volumeOfSolid(const ColliderData& model);

}  // namespace kouten::detail
