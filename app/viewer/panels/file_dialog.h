#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "app/viewer/panels/widgets.h"

namespace kouten::app {

enum class FileErrand { Open, SaveScene, ChoosePath };

/// A field for a path, over the folders and files whose paths start with what is typed.
class FileDialog {
public:
    /// Call it before the popup opens. The field starts with `suggestion`, or else with the last
    /// folder, all selected so that typing replaces it.
    void prepare(FileErrand errand, const std::string& suggestion = {});

    FileErrand errand() const { return errand_; }

    /// If its popup is open. Returns the file that was chosen. To save over one, it asks first.
    std::optional<std::filesystem::path> layOut(Widgets& widgets);

private:
    enum class Focus { Kept, OnAll, AtEnd };

    /// Each returns whether the user has confirmed what is in the field.
    bool layOutField(Widgets& widgets);
    bool layOutFiles(Widgets& widgets);
    bool layOutButtons(Widgets& widgets);

    std::optional<std::filesystem::path> confirm();
    void list();

    FileErrand errand_ = FileErrand::Open;
    std::string typed_;
    std::string last_folder_;

    /// Whether the list is narrowed to what is typed, as it is not after a click.
    bool filters_ = false;

    /// What was typed when the user was told that it exists.
    std::optional<std::string> warned_of_;

    /// The folder that is listed, as typed. The names of folders in it end with a slash.
    std::optional<std::string> folder_;
    std::vector<std::string> names_;

    Focus focus_ = Focus::Kept;
    bool selects_all_ = false;
};

}  // namespace kouten::app
