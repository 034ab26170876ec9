#pragma once

// The contents of the panel at the side, and the timeline, each laid out in ImGui's current window.

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "app/viewer/panels/widgets.h"
#include "app/viewer/pieces.h"
#include "app/viewer/viewer.h"

namespace kouten::app {

/// What the panels keep from pass to pass, and is no part of the scene.
struct PanelMemory {
    /// The list of parts or materials: what is typed, and what was found for which scene.
    PieceKind piece_kind = PieceKind::Part;
    std::string search;
    std::optional<std::uint64_t> searched_version;
    std::vector<ItemPiece> found;
    std::optional<ItemPiece> last_selected;

    /// For each kind of flaw, the one to go to next.
    std::array<std::size_t, kFlawKinds.size()> next_flaws{};

    /// Whether the user has asked for a file of poses, for the selected object.
    bool asks_for_path = false;
};

/// The list of objects, and a tab for each tool.
void layOutObjects(Viewer& viewer, PanelMemory& memory, Widgets& widgets);
void layOutParts(Viewer& viewer, PanelMemory& memory, Widgets& widgets);
void layOutSection(Viewer& viewer, Widgets& widgets);
void layOutColor(Viewer& viewer, Widgets& widgets);

/// A tab for each topic.
void layOutInspector(Viewer& viewer, PanelMemory& memory, Widgets& widgets);
void layOutPairs(const Viewer& viewer, Switches& switches, Widgets& widgets);
void layOutClashes(Viewer& viewer, Switches& switches, Widgets& widgets);
void layOutFlaws(Viewer& viewer, Switches& switches, PanelMemory& memory, Widgets& widgets);

/// The buttons to copy and clear the query, which stay at the foot of the panel.
void layOutFooter(Viewer& viewer, Widgets& widgets);

void layOutTimeline(Viewer& viewer, Widgets& widgets);

void layOutSample(Viewer& viewer, SamplePlayer& player, Widgets& widgets);

/// Pause, step and reset.
void layOutTransport(Viewer& viewer, Widgets& widgets);

/// Puts the present query's command on the clipboard.
void copyCommand(Viewer& viewer);

}  // namespace kouten::app
