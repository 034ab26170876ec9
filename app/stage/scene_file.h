#pragma once

// A saved scene: JSON that names its models. docs/formats.md describes it.

#include <array>
#include <filesystem>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include <kouten/collision/filter.h>

#include "app/stage/pose.h"
#include "app/stage/viewer_setup.h"

namespace kouten::app {

inline constexpr int kSceneVersion = 1;

/// The field that is worked out, not read: the signed distance to the other visible models.
inline constexpr std::string_view kDeviation = "deviation";

/// Colours by a number that each point or face carries.
struct Coloring {
    std::string field;

    /// The numbers at the two ends of the colour map. Without them, it suits the field.
    std::optional<std::array<double, 2>> range = {};

    bool operator==(const Coloring&) const = default;
};

/// An object that is yet to be loaded. Its paths are absolute, or from the current folder.
struct ObjectEntry {
    /// Empty for the built-in box.
    std::string path;

    bool is_cloud = false;
    Pose pose = {};
    bool is_hollow = false;
    PairFilter filter = {};
    bool is_visible = true;
    std::vector<PieceName> hidden = {};
    std::optional<Coloring> coloring = {};

    /// The poses that it moves through; empty if it stands still.
    std::string path_file = {};

    /// If so, the other objects still open when this one cannot.
    bool is_from_scene = false;

    bool operator==(const ObjectEntry&) const = default;
};

struct SceneFile {
    std::vector<ObjectEntry> objects;
    ViewerSetup setup = {};
};

/// Told by the content. What is no plain file, such as a pipe, is not read and is no scene.
bool isSceneFile(const std::filesystem::path& path);

/// Opens none of the models. Throws Error, which names the field, for a file that is broken or of a
/// later version.
SceneFile readSceneFile(const std::filesystem::path& path);

/// Replaces the file in one step, or throws Error and leaves it as it was.
void writeSceneFile(const std::filesystem::path& path, const SceneFile& scene);

}  // namespace kouten::app
