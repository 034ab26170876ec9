#include <algorithm>
#include <array>
#include <cmath>

#include <fmt/format.h>

#include <kouten/core/error.h>

#include "app/viewer/panels/side_panels.h"
#include "app/viewer/wording.h"
#include "core/src/geometry/vectors.h"

namespace kouten::app {
namespace {

void cutWith(Viewer& viewer, const Section& section) {
    viewer.edit([&](EditableScene& scene) { scene.setSection(section); });
}

/// A new direction goes through the pivot, and takes away the side of the eye.
void layOutSectionAxes(Viewer& viewer, const Section& section, Widgets& widgets) {
    static const std::array<std::string, 5> names{"X", "Y", "Z", "View", "Flip"};
    std::size_t axis = 0;
    while (axis < 3 && std::abs(section.normal[static_cast<int>(axis)]) != 1) {
        ++axis;
    }
    widgets.label("Across");
    const std::optional<std::size_t> pressed = widgets.tabs(names, axis < 3 ? axis : names.size());
    if (pressed == names.size() - 1) {
        cutWith(viewer, {0.0 - section.normal, 0.0 - section.offset});
    } else if (pressed) {
        const Vec3 back = 0.0 - viewer.camera().camera().forward;
        const Vec3 along = *pressed < 3 ? Mat3(1)[static_cast<int>(*pressed)] : back;
        const Vec3 normal = glm::dot(along, back) < 0 ? 0.0 - along : along;
        cutWith(viewer, {normal, glm::dot(normal, viewer.camera().pivot())});
    }
}

/// Along an axis, the numbers are coordinates, whichever side is cut away.
void layOutSectionPlace(Viewer& viewer, const Section& section, Widgets& widgets) {
    const Layout& layout = viewer.layout();
    const double sign =
        std::min({section.normal.x, section.normal.y, section.normal.z}) == -1 ? -1 : 1;
    const double middle = sign * glm::dot(section.normal, layout.center());
    const double reach =
        glm::dot(magnitudesOf(section.normal), layout.bounds.max - layout.bounds.min) / 2;
    const int decimals =
        static_cast<int>(std::clamp(4 - std::floor(std::log10(layout.size)), 0.0, 15.0));

    double place = sign * section.offset;
    const bool has_slid = widgets.slider("At", place, middle - reach, middle + reach,
                                         fmt::format("%.{}f", decimals).c_str());
    if (ImGui::IsItemActivated()) {
        viewer.beginGesture();
    }
    if (has_slid) {
        viewer.editInGesture([&](EditableScene& scene) {
            scene.setSection(Section{section.normal, sign * place});
        });
    }
}

}  // namespace

void layOutSection(Viewer& viewer, Widgets& widgets) {
    if (bool is_on = viewer.scene().section().has_value();
        widgets.checkbox("Cut with a plane", is_on, kSectionColor)) {
        viewer.toggleSection();
    }
    const std::optional<Section> section = viewer.scene().section();
    if (!section) {
        widgets.note("See inside: all beyond the plane is cut away, and solids are capped.");
        return;
    }
    layOutSectionAxes(viewer, *section, widgets);
    layOutSectionPlace(viewer, *section, widgets);
    if (const auto typed = widgets.field("Facing", spellVector(section->normal, 1), "x, y, z")) {
        viewer.attempt([&] {
            const Vec3 direction = readVector(*typed, section->normal, 1);
            if (direction == Vec3(0)) {
                throw Error("a section must face some direction other than zero");
            }
            const Vec3 normal = unitVector(direction);
            cutWith(viewer, {normal, glm::dot(normal, section->footOf(viewer.layout().center()))});
        });
    }
}

}  // namespace kouten::app
