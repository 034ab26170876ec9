#pragma once

#include <optional>

#include "app/viewer/panels/widgets.h"

namespace kouten::app {

/// The names of ImGui's popups.
inline constexpr const char* kKeysPopup = "Keys";
inline constexpr const char* kFilePopup = "File dialog";
inline constexpr const char* kUnsavedPopup = "Unsaved";

/// If a popup is open, starts it in the middle of the picture, as wide as so many ems if there is
/// room. A click beside a modal one does not close it. End it with ImGui::EndPopup.
bool beginDialog(const char* name, float ems, bool is_modal);

/// Lists what the mouse and the keys do, if its popup is open.
void layOutKeyList(Widgets& widgets);

enum class UnsavedAnswer { Save, Discard, Cancel };

/// Asks what to do with unsaved changes, if its popup is open. An answer closes it.
std::optional<UnsavedAnswer> layOutUnsavedDialog(Widgets& widgets);

}  // namespace kouten::app
