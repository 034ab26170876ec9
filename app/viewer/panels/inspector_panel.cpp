#include <algorithm>
#include <array>
#include <numbers>

#include <fmt/format.h>

#include "app/stage/numbers.h"
#include "app/viewer/inspector/overlays.h"
#include "app/viewer/panels/side_panels.h"
#include "app/viewer/wording.h"
#include "core/src/geometry/vectors.h"

namespace kouten::app {
namespace {

/// A ray may cross any number of faces.
constexpr std::size_t kMostListedRows = 100;

/// To open the tab of the clashes or of the flaws is to ask for them, until another is opened.
void layOutTabs(Viewer& viewer, Switches& switches, Widgets& widgets) {
    static const std::array<std::string, 6> tabs{"Ray",     "Bounds", "Pairs",
                                                 "Clashes", "Flaws",  "Ball"};
    if (const auto tab = widgets.tabs(tabs, static_cast<std::size_t>(viewer.topic()))) {
        viewer.setTopic(static_cast<Topic>(*tab));
        switches.clashes = viewer.topic() == Topic::Clashes;
        switches.flaws = viewer.topic() == Topic::Flaws;
    }
    ImGui::Spacing();
}

/// Before there is a ray, the fields offer one that comes down on the middle of the scene.
RayQuery rayInFields(const Viewer& viewer) {
    if (const std::optional<RayReport>& report = viewer.inspector().ray()) {
        return report->query;
    }
    const Vec3 up = viewer.camera().upward();
    return {{viewer.layout().center() + up * viewer.layout().size, 0.0 - up}};
}

void layOutRayFields(Viewer& viewer, Widgets& widgets) {
    RayQuery query = rayInFields(viewer);
    const auto fire_with = [&](const std::function<void()>& change) {
        viewer.attempt([&] {
            change();
            viewer.inspector().fire(query);
        });
    };
    const auto vector_field = [&](const std::string& name, Vec3& vector, double size) {
        if (const auto typed = widgets.field(name, spellVector(vector, size), "x, y, z")) {
            fire_with([&] {
                vector = readVector(*typed, vector, size);
                query.ray.min_distance = 0;
            });
        }
    };
    vector_field("Origin", query.ray.origin, viewer.layout().size);
    vector_field("Direction", query.ray.direction, 2 * largestMagnitude(query.ray.direction));
    if (viewer.scene().modelCount() > 1 || query.options.mask != kAllGroups) {
        if (const auto typed = widgets.field("Ray mask", spellBits(query.options.mask))) {
            fire_with([&] { query.options.mask = readBits(*typed); });
        }
    }
    if (!viewer.inspector().ray()) {
        if (widgets.button("Fire", {.width = Widgets::shareOfLine(1)})) {
            fire_with([] {});
        }
    } else if (widgets.checkbox("Pass through back faces", query.options.cull_back_faces)) {
        fire_with([] {});
    }
}

void layOutHit(const Viewer& viewer, const RayReport& report, Widgets& widgets) {
    const Hit& hit = report.hits.front();
    widgets.reading("Distance", spellNumber(hit.distance), palette::kRay);
    widgets.reading("Point", spellVector(hit.point, viewer.layout().size));
    widgets.reading("Normal", spellVector(hit.normal, 1), palette::kNormal);
    if (viewer.scene().items().size() > 1) {
        widgets.nameReading("Object", fmt::format("{}  {}", hit.object,
                                                  nameOf(viewer.scene().items()[hit.object])));
    }
    widgets.reading("Face",
                    fmt::format("{}{}", report.face.number, hit.front_face ? "" : ", from behind"));
    if (!report.face.part.empty()) {
        widgets.nameReading("Part", report.face.part);
    }
    if (!report.face.material.empty()) {
        widgets.nameReading("Material", report.face.material);
    }
}

void layOutAllHits(const Stage& stage, std::span<const Hit> hits, Widgets& widgets) {
    if (hits.empty()) {
        return;
    }
    Widgets::beginList("Hits", hits.size(), Widgets::readingGap());
    widgets.setLabelWidth(widthOf("Hit 00"));
    for (std::size_t i = 0; i < std::min(hits.size(), kMostListedRows); ++i) {
        const Hit& hit = hits[i];
        const std::string object =
            stage.models().size() > 1 ? fmt::format(" of {}", hit.object) : "";
        widgets.reading(fmt::format("Hit {}", i),
                        fmt::format("{} {} face {}{}", spellNumber(hit.distance),
                                    hit.front_face ? "in," : "out,", faceOf(stage, hit), object));
    }
    if (hits.size() > kMostListedRows) {
        widgets.note(fmt::format("and {} more", withThousands(hits.size() - kMostListedRows)));
    }
    widgets.setLabelWidth(0);
    ImGui::EndChild();
}

void layOutRay(Viewer& viewer, Switches& switches, Widgets& widgets) {
    if (!viewer.inspector().ray()) {
        widgets.note("Click in the scene to fire a ray, or type one here.");
    }
    layOutRayFields(viewer, widgets);
    const std::optional<RayReport>& report = viewer.inspector().ray();
    if (!report) {
        return;
    }

    widgets.heading("Hit");
    if (report->hits.empty()) {
        widgets.note("The ray misses.");
    } else {
        layOutHit(viewer, *report, widgets);
        ImGui::Spacing();
    }
    widgets.checkbox("All hits along it", switches.all_hits, palette::kRay);
    if (switches.all_hits) {
        layOutAllHits(viewer.scene().stage(), report->hits, widgets);
    }
    widgets.checkbox("Measure from the last pick", switches.measurement, kMeasureColor);
    if (const std::optional<Measurement> measurement = viewer.inspector().measurement()) {
        widgets.reading("Length", spellNumber(measurement->length()));
        widgets.reading("Offset",
                        spellVector(measurement->to - measurement->from, measurement->length()));
    }

    widgets.heading("Work");
    const detail::TraversalRecord& traversal = report->traversal;
    widgets.reading("Tree",
                    spellCount(traversal.box_tests, "box", "boxes") + ", " +
                        spellCount(traversal.triangle_tests, "triangle", "triangles"),
                    palette::kTree);
    widgets.reading("Brute force",
                    spellCount(traversal.brute_force_tests, "triangle", "triangles"));
    ImGui::Spacing();
    widgets.checkbox("Boxes that it visited", switches.visited_boxes, palette::kTree);
}

/// A proxy's switch, with its volume at the right.
void layOutProxy(const std::string& name, bool& is_on, const Rgba& color,
                 std::optional<double> volume, bool is_fitting, Widgets& widgets) {
    widgets.checkbox(name, is_on, color);
    if (is_on && (volume || is_fitting)) {
        const std::string text = volume ? "volume " + spellNumber(*volume) : "fitting...";
        ImGui::SameLine();
        ImGui::SetCursorPosX(
            std::max(ImGui::GetCursorPosX(), ImGui::GetContentRegionMax().x - widthOf(text) - 1));
        widgets.clippedText(text, ImGui::GetContentRegionAvail().x, color);
        widgets.mark(name + " volume", text);
    }
}

void layOutProxies(const Viewer& viewer, Switches& switches, Widgets& widgets) {
    const EditableScene& scene = viewer.scene();
    const bool is_about_one = scene.selection() || scene.items().size() == 1;
    const Proxies* proxies =
        is_about_one ? viewer.inspector().proxiesOf(scene.selection().value_or(0)) : nullptr;

    std::array<std::optional<double>, 4> volumes;
    if (proxies != nullptr) {
        const auto product = [](const Vec3& sides) { return sides.x * sides.y * sides.z; };
        volumes[0] = 4 * std::numbers::pi / 3 * product(Vec3(proxies->sphere.radius));
        volumes[1] = product(proxies->box.max - proxies->box.min);
        if (const std::optional<Proxies::Tight>& tight = proxies->tight) {
            volumes[2] = product(2.0 * tight->oriented_box.half_extents);
            volumes[3] = tight->hull_volume;
        }
    }
    const bool is_fitting = viewer.inspector().isFitting();
    layOutProxy("Sphere", switches.sphere, palette::kSphere, volumes[0], is_fitting, widgets);
    layOutProxy("Box", switches.box, palette::kBox, volumes[1], is_fitting, widgets);
    layOutProxy("Oriented box", switches.oriented_box, palette::kOrientedBox, volumes[2],
                is_fitting, widgets);
    layOutProxy("Hull", switches.hull, palette::kHull, volumes[3], is_fitting, widgets);
    if (!is_about_one) {
        widgets.note("Select an object to read its volumes.");
    }
}

void layOutTree(const Viewer& viewer, Switches& switches, Widgets& widgets) {
    widgets.heading("Tree");
    widgets.checkbox("Boxes by depth", switches.tree, palette::kTree);
    if (!switches.tree) {
        return;
    }
    int deepest = 0;
    std::size_t boxes = 0;
    for (std::size_t item = 0; item < viewer.scene().items().size(); ++item) {
        if (const TreeSlice* slice = viewer.inspector().treeOf(item)) {
            deepest = std::max(deepest, slice->deepest);
            boxes += slice->boxes.size();
        }
    }

    const int depth = std::min(switches.tree_depth, deepest);
    const float side = ImGui::GetFrameHeight();
    widgets.label("Depth");
    if (widgets.button("-##Depth", {.width = side, .is_enabled = depth > 0})) {
        switches.tree_depth = depth - 1;
    }
    ImGui::SameLine();
    if (widgets.button("+##Depth", {.width = side, .is_enabled = depth < deepest})) {
        switches.tree_depth = depth + 1;
    }
    ImGui::SameLine();
    widgets.text(fmt::format("{} of {}", depth, deepest));
    widgets.reading("Boxes", withThousands(boxes));
    if (boxes > kMostDrawnBoxes) {
        widgets.note(fmt::format("The nearest {} are drawn.", withThousands(kMostDrawnBoxes)));
    }
}

void layOutBall(Viewer& viewer, Widgets& widgets) {
    widgets.note("Point anywhere and press B to drop a ball there.");
    if (bool drops = viewer.clickDropsBall(); widgets.checkbox("A click drops one too", drops)) {
        viewer.setClickDropsBall(drops);
    }
    const bool is_classic = viewer.ball() && viewer.ball()->settings().classic;
    if (double share = viewer.restitution();
        !is_classic && widgets.slider("Restitution", share, 0, 1, "%.2f")) {
        viewer.setRestitution(share);
    }
    if (!viewer.ball()) {
        return;
    }

    widgets.heading(is_classic ? "The classic point" : "The ball");
    layOutTransport(viewer, widgets);
    if (const std::optional<BouncePlayer>& ball = viewer.ball()) {
        // Two digits fewer than elsewhere, as they would only flicker.
        const double size = 100 * viewer.layout().size;
        widgets.reading("Time", fmt::format("{:.2f} s", ball->state().time));
        widgets.reading("Position", spellVector(ball->state().position, size / 10));
        widgets.reading("Velocity", spellVector(ball->state().velocity, size));
        widgets.reading("Radius", spellNumber(ball->settings().radius));
        if (ball->isLost()) {
            widgets.note("It has fallen out of the scene. Reset drops it again.");
        }
    }
}

}  // namespace

void layOutInspector(Viewer& viewer, PanelMemory& memory, Widgets& widgets) {
    widgets.heading("Inspect");
    Switches switches = viewer.inspector().switches();
    layOutTabs(viewer, switches, widgets);
    switch (viewer.topic()) {
        case Topic::Ray:
            layOutRay(viewer, switches, widgets);
            break;
        case Topic::Bounds:
            layOutProxies(viewer, switches, widgets);
            layOutTree(viewer, switches, widgets);
            break;
        case Topic::Pairs:
            layOutPairs(viewer, switches, widgets);
            break;
        case Topic::Clashes:
            layOutClashes(viewer, switches, widgets);
            break;
        case Topic::Flaws:
            layOutFlaws(viewer, switches, memory, widgets);
            break;
        case Topic::Ball:
            layOutBall(viewer, widgets);
            break;
    }
    if (switches != viewer.inspector().switches()) {
        viewer.attempt([&] { viewer.inspector().setSwitches(switches); });
    }
}

void layOutFooter(Viewer& viewer, Widgets& widgets) {
    const bool is_ray = viewer.topic() == Topic::Ray && viewer.inspector().ray();
    const bool is_ball = viewer.topic() == Topic::Ball && viewer.ball();
    const float clear_width =
        is_ray || is_ball ? Widgets::shareOfLine(4) + ImGui::GetStyle().ItemSpacing.x : 0;
    if (widgets.button("Copy command", {.key = "Ctrl+C",
                                        .width = Widgets::shareOfLine(1) - clear_width,
                                        .is_enabled = viewer.hasCommand()})) {
        copyCommand(viewer);
    }
    if (is_ray || is_ball) {
        ImGui::SameLine();
        if (widgets.button("Clear", {.width = Widgets::shareOfLine(1)})) {
            is_ray ? viewer.inspector().clearRay() : viewer.removeBall();
        }
    }
}

void copyCommand(Viewer& viewer) {
    if (!viewer.hasCommand()) {
        viewer.notices().add(NoticeKind::News,
                             "There is no query to copy yet. Click to fire a ray.");
        return;
    }
    viewer.attempt([&] {
        const std::string command = viewer.command();
        ImGui::SetClipboardText(command.c_str());
        viewer.notices().add(NoticeKind::News, "Copied: " + command);
    });
}

}  // namespace kouten::app
