#include <algorithm>

#include "app/viewer/edits.h"
#include "app/viewer/panels/side_panels.h"
#include "app/viewer/wording.h"
#include "core/src/text/text.h"

namespace kouten::app {
namespace {

/// The selection, or else what is most likely meant: an item in colours, a cloud, or the only one.
std::optional<std::size_t> itemToColor(const EditableScene& scene) {
    const std::span<const Item> items = scene.items();
    const auto colored =
        std::ranges::find_if(items, [](const Item& item) { return item.coloring.has_value(); });
    if (scene.selection()) {
        return scene.selection();
    }
    if (colored != items.end()) {
        return static_cast<std::size_t>(colored - items.begin());
    }
    return items.size() == 1 || items.back().isCloud() ? std::optional(items.size() - 1)
                                                       : std::nullopt;
}

void setColoring(Viewer& viewer, std::size_t index, const std::optional<Coloring>& coloring) {
    viewer.editItem(index, [&](Item& item) { item.coloring = coloring; });
}

void layOutFieldChoice(Viewer& viewer, std::size_t index, Widgets& widgets) {
    const Item& item = viewer.scene().items()[index];
    const std::vector<std::string> fields = fieldNames(item);
    std::vector<std::string> options{"its own colours"};
    for (const std::string& field : fields) {
        options.push_back(printable(field));
    }
    const std::string shown = item.coloring ? printable(item.coloring->field) : options.front();
    if (const auto chosen = widgets.choice("Colour by", shown, options)) {
        setColoring(viewer, index,
                    *chosen == 0 ? std::nullopt : std::optional(Coloring{fields[*chosen - 1]}));
    }
}

void layOutRange(Viewer& viewer, std::size_t index, const Coloring& coloring,
                 const ColorScale& scale, Widgets& widgets) {
    const float width = -Widgets::widthOfButton("Auto", {}) - ImGui::GetStyle().ItemSpacing.x;
    const std::string shown = spellNumber(scale.low) + ", " + spellNumber(scale.high);
    if (const auto typed = widgets.field("Range", shown, "low, high", width)) {
        viewer.attempt([&] {
            setColoring(viewer, index, Coloring{coloring.field, readRange(*typed)});
        });
    }
    ImGui::SameLine();
    if (widgets.button("Auto", {.is_enabled = coloring.range.has_value()})) {
        setColoring(viewer, index, Coloring{coloring.field});
    }

    const FieldSummary& summary = scale.summary;
    widgets.reading("Least", spellNumber(summary.least));
    widgets.reading("Most", spellNumber(summary.most));
    widgets.reading("Mean", spellNumber(summary.mean));
    if (scale.is_signed) {
        widgets.reading("RMS", spellNumber(summary.root_mean_square));
    }
    ImGui::Spacing();
}

void layOutColoring(Viewer& viewer, std::size_t index, Widgets& widgets) {
    if (viewer.scene().items().size() > 1 && !viewer.scene().selection()) {
        widgets.nameReading("Of", nameOf(viewer.scene().items()[index]));
    }
    layOutFieldChoice(viewer, index, widgets);
    const std::optional<Coloring> coloring = viewer.scene().items()[index].coloring;
    if (const ColorScale* scale = viewer.display().scaleOf(index); scale != nullptr && coloring) {
        layOutRange(viewer, index, *coloring, ColorScale(*scale), widgets);
    } else if (coloring) {
        widgets.note(
            viewer.display().isMeasuring()
                ? "Measuring..."
                : "A deviation is measured from the other visible models, and there are none.");
    }
}

}  // namespace

void layOutColor(Viewer& viewer, Widgets& widgets) {
    const EditableScene& scene = viewer.scene();
    if (const std::optional<std::size_t> index = itemToColor(scene);
        index && !scene.items()[*index].unopened) {
        layOutColoring(viewer, *index, widgets);
    } else {
        widgets.note("Select an object to colour it by a number that it carries.");
    }

    if (Look look = viewer.look();
        scene.items().back().isCloud() &&
        widgets.slider("Point size", look.point_size, 1, kLargestPointSize, "%.0f")) {
        viewer.setLook(look);
    }
    const std::optional<std::size_t> subject = deviationSubject(scene);
    if (subject && scene.items()[*subject].coloring.value_or(Coloring()).field != kDeviation &&
        widgets.button("Show the deviation", {.key = "D", .width = Widgets::shareOfLine(1)})) {
        viewer.edit(showDeviation);
    }
}

}  // namespace kouten::app
