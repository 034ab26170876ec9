#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "app/viewer/panels/widgets.h"

namespace kouten::app {

/// The names of ImGui's popups.
inline constexpr const char* kKeysPopup = "Keys";
inline constexpr const char* kOpenPopup = "Open";

/// Lists what the mouse and the keys do, if its popup is open.
void layOutKeyList(Widgets& widgets);

/// A field for a path, over the folders and models whose paths start with what is typed.
class OpenDialog {
public:
    /// If its popup is open. Returns the file that was chosen.
    std::optional<std::filesystem::path> layOut(Widgets& widgets);

private:
    void list();

    std::string typed_;

    /// The folder that is listed, as typed. The names of folders in it end with a slash.
    std::optional<std::string> folder_;
    std::vector<std::string> names_;

    bool wants_focus_ = false;
};

}  // namespace kouten::app
