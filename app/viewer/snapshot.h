#pragma once

#include <filesystem>

#include <kouten/core/image.h>

#include "app/viewer/orbit_camera.h"

namespace kouten::app {

/// The area must lie within the image.
Image cropped(const Image& image, const Area& area);

/// Writes kouten-1.png in the folder, or the first such name that is free, and returns its path.
/// Throws Error if it cannot.
std::filesystem::path saveSnapshot(const Image& image, const std::filesystem::path& folder);

}  // namespace kouten::app
