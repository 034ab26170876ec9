// The tabs that list what is wrong or near: pairs, clashes and flaws.

#include <algorithm>
#include <cmath>

#include <fmt/format.h>

#include <kouten/core/error.h>

#include "app/stage/numbers.h"
#include "app/stage/relation_word.h"
#include "app/viewer/inspector/overlays.h"
#include "app/viewer/panels/side_panels.h"
#include "app/viewer/wording.h"
#include "core/src/text/text.h"

namespace kouten::app {
namespace {

constexpr std::size_t kMostListedPairs = 100;

std::string describePair(const Manifold& manifold) {
    const std::string_view relation = relationWord(manifold.relation);
    if (manifold.gap > 0) {
        return fmt::format("{}, gap {}", relation, spellNumber(manifold.gap));
    }
    return manifold.relation == Relation::Intersecting
               ? fmt::format("{}, depth {:.4g}", relation, manifold.depth.value_or(0))
               : std::string(relation);
}

void layOutPair(const PairReport& pair, Widgets& widgets) {
    const std::string name = fmt::format("{} and {}", pair.a, pair.b);
    widgets.reading(name, describePair(pair.manifold), colorOf(pair.manifold.relation));
    for (const auto& [object, part] : {std::pair(pair.a, pair.part_a), {pair.b, pair.part_b}}) {
        if (!part.empty()) {
            widgets.nameReading(fmt::format("Part of {}", object), part);
        }
    }
}

void layOutNearParts(std::span<const PartGap> parts, Widgets& widgets) {
    if (parts.empty()) {
        return;
    }
    widgets.heading("Nearest parts");
    for (std::size_t i = 0; i < std::min(parts.size(), kMostListedPairs); ++i) {
        const Manifold& manifold = parts[i].manifold;
        const std::string amount = manifold.relation == Relation::Separate
                                       ? fmt::format("{:.4g}", manifold.gap)
                                   : manifold.relation == Relation::Touching ? "touches"
                                   : manifold.depth ? fmt::format("{:.2g} deep", *manifold.depth)
                                                    : "nested";
        widgets.label(amount, false, colorOf(manifold.relation));
        widgets.mark(fmt::format("Near gap {}", i), amount);
        widgets.longName(parts[i].part.name);
        widgets.mark(fmt::format("Near part {}", i), parts[i].part.name);
    }
}

void layOutPairNotes(const Viewer& viewer, const Switches& switches, Widgets& widgets) {
    const PairSurvey& survey = viewer.inspector().pairs();
    const auto in_room = std::ranges::find_if(
        survey.pairs, [](const PairReport& pair) { return pair.inside_out.has_value(); });
    if (in_room != survey.pairs.end()) {
        widgets.note(fmt::format(
            "Object {} faces inward, and is read as a solid. If it is a room, select it and tick "
            "Hollow.",
            in_room->inside_out.value_or(0)));
    }

    const auto count_note = [&](std::size_t count, std::string_view fate) {
        if (count > 0) {
            widgets.note(fmt::format("{} {}.", spellCount(count, "pair is", "pairs are"), fate));
        }
    };
    count_note(survey.pairs.size() - std::min(survey.pairs.size(), kMostListedPairs), "not listed");
    count_note(survey.distant, "further apart");
    count_note(survey.filtered, "ruled out by groups and masks");
    if (viewer.inspector().isRelating() && survey.pairs.empty()) {
        widgets.note("Relating...");
    } else if (switches.pairs && !viewer.scene().selection()) {
        widgets.note("Ctrl+drag an object to move it.");
    }
}

void layOutClashRow(Viewer& viewer, const PartClash& clash, std::size_t index, Widgets& widgets) {
    const std::optional<ShownClash>& shown = viewer.inspector().shownClash();
    const bool is_shown = shown && shown->index == index;
    const std::optional<double>& depth = clash.manifold.depth;
    const auto contents = [&] {
        const std::string amount = depth ? fmt::format("{:.4g}", *depth) : "nested";
        const float left = ImGui::GetCursorPosX();
        widgets.clippedText(amount, 3.6F * em(), is_shown ? theme::kText : palette::kContact);
        widgets.mark(fmt::format("Depth {}", index), amount);
        ImGui::SameLine();
        ImGui::SetCursorPosX(left + 3.8F * em());
        ImGui::BeginGroup();
        widgets.clippedText(clash.a.name, ImGui::GetContentRegionAvail().x,
                            is_shown ? kClashColors[0] : theme::kText);
        ImGui::SetCursorPosY(ImGui::GetCursorPosY() - ImGui::GetStyle().ItemSpacing.y);
        widgets.clippedText(clash.b.name, ImGui::GetContentRegionAvail().x,
                            is_shown ? kClashColors[1] : theme::kDimText);
        ImGui::EndGroup();
        widgets.mark(fmt::format("Parts {}", index), clash.a.name + " and " + clash.b.name);
    };
    if (widgets.listRow(fmt::format("Clash {}", index), is_shown, contents, 2)) {
        is_shown ? viewer.inspector().showClash(std::nullopt) : viewer.goToClash(index);
    }
}

/// Frames one of the flaws of a kind, counted through all the objects in focus.
void goToFlaw(Viewer& viewer, std::size_t kind, std::size_t number) {
    for (std::size_t item = 0; item < viewer.scene().items().size(); ++item) {
        const FlawReport* report = viewer.inspector().flawsOf(item);
        const std::size_t count = report != nullptr ? report->kinds[kind].places.size() : 0;
        if (number < count) {
            const Placement& placement = viewer.scene().stage().models()[item].placement;
            viewer.frameDetail(cornersOf(placed(report->kinds[kind].places[number], placement)));
            return;
        }
        number -= count;
    }
}

void layOutFlawKind(Viewer& viewer, std::size_t kind, std::size_t& next, Widgets& widgets) {
    std::size_t count = 0;
    for (std::size_t item = 0; item < viewer.scene().items().size(); ++item) {
        const FlawReport* report = viewer.inspector().flawsOf(item);
        count += report != nullptr ? report->kinds[kind].places.size() : 0;
    }
    const std::string name(kFlawKinds[kind].name);
    widgets.label(name, true, count > 0 ? kFlawKinds[kind].color : theme::kDimText);
    widgets.text(count > 0 ? withThousands(count) : "none",
                 count > 0 ? theme::kText : theme::kDimText);
    widgets.mark(name, withThousands(count));
    if (count > 0) {
        ImGui::SameLine();
        ImGui::SetCursorPosX(ImGui::GetContentRegionMax().x -
                             Widgets::widthOfButton("Go to next", {}));
        if (widgets.button("Go to next##" + name)) {
            goToFlaw(viewer, kind, next++ % count);
        }
    }
}

}  // namespace

void layOutPairs(const Viewer& viewer, Switches& switches, Widgets& widgets) {
    if (viewer.scene().modelCount() < 2 && !viewer.scene().selectedPiece()) {
        widgets.note(
            "A pair takes two models. Open another, or select a part of this one to find its "
            "neighbours.");
        return;
    }
    widgets.checkbox("Relate the objects", switches.pairs);
    const std::vector<PairReport>& pairs = viewer.inspector().pairs().pairs;
    for (const PairReport& pair :
         std::span(pairs).first(std::min(pairs.size(), kMostListedPairs))) {
        layOutPair(pair, widgets);
    }
    ImGui::Spacing();
    layOutPairNotes(viewer, switches, widgets);
    layOutNearParts(viewer.inspector().nearParts(), widgets);
}

void layOutClashes(Viewer& viewer, Switches& switches, Widgets& widgets) {
    widgets.checkbox("Find the parts that overlap", switches.clashes, palette::kContact);
    if (!switches.clashes) {
        return;
    }
    if (const auto typed = widgets.field("Deeper than", spellNumber(switches.max_depth))) {
        viewer.attempt([&] {
            const double depth = parseNumber(stripped(*typed, " ")).value_or(NAN);
            if (!(depth >= 0 && depth <= kMaxCoordinate)) {
                throw Error(quote(*typed) + ": expected a depth of 0 or more");
            }
            switches.max_depth = depth;
        });
    }

    const std::vector<PartClash>* clashes = viewer.inspector().clashes();
    if (clashes == nullptr || clashes->empty()) {
        widgets.note(clashes == nullptr ? "Searching..." : "No parts clash.");
        return;
    }
    widgets.note(spellCount(clashes->size(), "clash. Click to go to it.",
                            "clashes, deepest first. Click to go to one."));
    const float stride = 2 * em() + ImGui::GetStyle().ItemSpacing.y;
    const float rows =
        std::max((ImGui::GetWindowHeight() - ImGui::GetCursorPosY() - em()) / stride, 3.4F);
    Widgets::longList(
        "Clashes", clashes->size(), rows,
        [&](std::size_t row) { layOutClashRow(viewer, (*clashes)[row], row, widgets); }, {}, 2);
}

void layOutFlaws(Viewer& viewer, Switches& switches, PanelMemory& memory, Widgets& widgets) {
    widgets.checkbox("Show the flaws", switches.flaws);
    if (!switches.flaws) {
        return;
    }
    bool is_known = true;
    for (std::size_t item = 0; item < viewer.scene().items().size(); ++item) {
        is_known = is_known &&
                   (!viewer.scene().isInFocus(item) || viewer.inspector().flawsOf(item) != nullptr);
    }
    if (!is_known) {
        widgets.note("Searching...");
        return;
    }
    widgets.makeRoomFor(kFlawKinds.back().name);
    for (std::size_t kind = 0; kind < kFlawKinds.size(); ++kind) {
        layOutFlawKind(viewer, kind, memory.next_flaws[kind], widgets);
    }
    widgets.setLabelWidth(0);
    if (viewer.scene().items().size() > 1) {
        widgets.note(viewer.scene().selection()
                         ? "Of the selected object."
                         : "Of all objects. Select one to see only its own.");
    }
}

}  // namespace kouten::app
