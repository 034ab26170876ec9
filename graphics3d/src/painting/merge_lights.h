#pragma once

#include <vector>

#include <kouten/renderer/frame.h>

namespace kouten::graphics3d {

/// Leaves at most kMaxLights directional and point lights, with the same total of each colour.
/// Those that stay are strong and far apart as seen from `center`; each of the others joins the
/// nearest. Returns whether there were too many.
bool mergeLights(std::vector<Light>& lights, const Vec3& center);

}  // namespace kouten::graphics3d
