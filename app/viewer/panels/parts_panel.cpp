#include <algorithm>
#include <array>
#include <utility>

#include "app/viewer/edits.h"
#include "app/viewer/panels/side_panels.h"
#include "app/viewer/wording.h"

namespace kouten::app {
namespace {

std::optional<ItemPiece> selectedItemPiece(const EditableScene& scene) {
    const std::optional<std::size_t> item = scene.selection();
    const std::optional<Piece> piece = scene.selectedPiece();
    return item && piece ? std::optional(ItemPiece{*item, *piece}) : std::nullopt;
}

void layOutSearch(PanelMemory& memory, Widgets& widgets) {
    static const std::array<std::string, 2> kinds{"Parts##kind", "Materials##kind"};
    ImGui::SetNextItemWidth(
        ImGui::GetContentRegionAvail().x - Widgets::widthOfButton(kinds[0], {}) -
        Widgets::widthOfButton(kinds[1], {}) - ImGui::GetStyle().ItemSpacing.x - 2);
    bool has_changed =
        editText("##Search", memory.search, "Search", ImGuiInputTextFlags_AutoSelectAll);
    widgets.mark("Search", memory.search);
    ImGui::SameLine();
    if (const auto kind = widgets.tabs(kinds, static_cast<std::size_t>(memory.piece_kind))) {
        memory.piece_kind = static_cast<PieceKind>(*kind);
        has_changed = true;
    }
    if (has_changed) {
        memory.searched_version.reset();
    }
}

void layOutPieceRow(Viewer& viewer, const ItemPiece& row, Widgets& widgets) {
    const Item item = viewer.scene().items()[row.item];
    const std::string name = shownNameOf(item, row.piece);
    const bool is_selected = selectedItemPiece(viewer.scene()) == row;
    const bool was_shown = !(item.hidden && item.hidden->has(row.piece));
    bool is_shown = was_shown;
    const auto contents = [&] {
        widgets.checkbox("##Show", is_shown);
        widgets.mark("Show " + name, is_shown ? "on" : "off");
        ImGui::SameLine();
        if (viewer.scene().modelCount() > 1) {
            widgets.clippedText(std::to_string(row.item), 3 * em(),
                                is_selected ? theme::kText : theme::kDimText);
            ImGui::SameLine();
        }
        widgets.clippedText(name, ImGui::GetContentRegionAvail().x,
                            was_shown || is_selected ? theme::kText : theme::kDimText);
    };

    if (widgets.listRow(name, is_selected, contents)) {
        viewer.edit([&](EditableScene& scene) {
            is_selected ? scene.select(std::nullopt) : scene.select(row.item, row.piece);
        });
    }
    if (is_shown != was_shown) {
        viewer.edit([&](EditableScene& scene) {
            changeItems(scene, [&](std::vector<Item>& items) {
                setHidden(items, {&row, 1}, !is_shown);
            });
        });
    }
}

/// They act on the selected piece, or else on all that a search has found.
void layOutPieceButtons(Viewer& viewer, const PanelMemory& memory, Widgets& widgets) {
    const std::optional<ItemPiece> selected = selectedItemPiece(viewer.scene());
    const bool has_subject = selected || (!memory.search.empty() && !memory.found.empty());
    const auto edit_found = [&](const std::function<void(std::vector<Item>&)>& change) {
        viewer.edit([&](EditableScene& scene) { changeItems(scene, change); });
    };

    const float width = Widgets::shareOfLine(3);
    if (widgets.button("Hide",
                       {.key = selected ? "H" : "", .width = width, .is_enabled = has_subject})) {
        selected ? viewer.edit(hideSelection)
                 : edit_found([&](auto& items) { setHidden(items, memory.found, true); });
    }
    ImGui::SameLine();
    if (widgets.button("Isolate",
                       {.key = selected ? "I" : "", .width = width, .is_enabled = has_subject})) {
        selected ? viewer.edit(isolateSelection)
                 : edit_found([&](auto& items) { isolate(items, memory.found); });
    }
    ImGui::SameLine();
    if (widgets.button("Show all", {.width = width, .is_enabled = hidesAnything(viewer.scene())})) {
        viewer.edit(showAll);
    }
}

}  // namespace

void layOutParts(Viewer& viewer, PanelMemory& memory, Widgets& widgets) {
    const EditableScene& scene = viewer.scene();
    const std::optional<ItemPiece> selected = selectedItemPiece(scene);
    const bool is_newly_selected = std::exchange(memory.last_selected, selected) != selected;
    if (is_newly_selected && selected && selected->piece.kind != memory.piece_kind) {
        memory.piece_kind = selected->piece.kind;
        memory.searched_version.reset();
    }
    layOutSearch(memory, widgets);
    if (std::exchange(memory.searched_version, scene.state().version) != scene.state().version) {
        memory.found = searchPieces(scene.items(), memory.piece_kind, memory.search);
    }

    const std::vector<ItemPiece>& found = memory.found;
    std::optional<std::size_t> wanted_row;
    if (is_newly_selected && selected) {
        const auto row =
            static_cast<std::size_t>(std::ranges::find(found, *selected) - found.begin());
        wanted_row = row < found.size() ? std::optional(row) : std::nullopt;
    }
    if (!found.empty()) {
        Widgets::longList(
            "Pieces", found.size(), 8.4F,
            [&](std::size_t row) { layOutPieceRow(viewer, found[row], widgets); }, wanted_row);
    }

    const std::string count = memory.piece_kind == PieceKind::Part
                                  ? spellCount(found.size(), "part", "parts")
                                  : spellCount(found.size(), "material", "materials");
    const std::string summary = selected
                                    ? shownNameOf(scene.items()[selected->item], selected->piece)
                                    : count + (memory.search.empty() ? "" : " found");
    widgets.text(summary, selected ? theme::kText : theme::kDimText);
    widgets.mark("Pieces", summary);
    layOutPieceButtons(viewer, memory, widgets);
}

}  // namespace kouten::app
