#include "app/viewer/inspector/overlays.h"

#include <algorithm>
#include <cmath>
#include <string>
#include <utility>

#include <fmt/format.h>

#include <kouten/collision/shape.h>

#include "app/samples/marks.h"
#include "app/viewer/display/display.h"
#include "app/viewer/orbit_camera.h"
#include "app/viewer/wording.h"
#include "core/src/geometry/vectors.h"

namespace kouten::app {
namespace {

constexpr Rgba kInk(0.07, 0.08, 0.11, 1);

/// How plainly a line shows through a model.
constexpr float kFaintly = 0.25F;
constexpr float kClearly = 0.6F;

// As shares of the picture's height, so that they keep their size at any zoom.
constexpr double kNormalLength = 0.14;
constexpr double kRingRadius = 0.022;
constexpr double kHairlineGap = 1e-5;

/// How far the lit face is brought toward the eye, as a share of the picture's height.
constexpr double kFaceLift = 2e-4;

/// A ray's origin is at hand within this many sizes of the scene's middle. The eye seldom is.
constexpr double kFramedOriginReach = 1.6;

/// More labels than this would cover each other.
constexpr std::size_t kMostLabels = 12;

/// More marks than these would be slow to draw.
constexpr std::size_t kMostClashDots = 2000;
constexpr std::size_t kMostFlawEdges = 100'000;

Rgba faded(const Rgba& color, float opacity) {
    return {Color(color), opacity};
}

/// Glows in one colour, whatever the light.
Material glowing(const Rgba& color, float opacity) {
    return {.diffuse = Color(color) * 0.4F, .emission = Color(color) * 0.85F, .opacity = opacity};
}

void drawDot(const Vec3& center, const Rgba& color, float pixels, Frame& frame) {
    frame.dots.push_back({center, kInk, 0, pixels + 1.75F, 1});
    frame.dots.push_back({center, color, 0, pixels, 1});
}

void drawTag(const Vec3& position, std::string text, const Rgba& color, Frame& frame) {
    frame.labels.push_back({.position = position,
                            .text = std::move(text),
                            .color = color,
                            .background = faded(kInk, 0.82F),
                            .pixel_height = 17,
                            .anchor = {0.5, 0},
                            .pixel_offset = {0, 10},
                            .show_through = 1});
}

/// A line between two dots, with its length.
void drawSpan(const Vec3& from, const Vec3& to, const Rgba& color, Frame& frame) {
    frame.lines.push_back({from, to, color, 2, 0, kClearly});
    drawDot(from, color, 3, frame);
    drawDot(to, color, 3, frame);
    drawTag((from + to) / 2.0, spellNumber(glm::distance(from, to)), color, frame);
}

void drawNearestHit(const Hit& hit, const HitFace& face, const std::optional<ClipPlane>& clip,
                    Frame& frame) {
    frame.surfaces.push_back({.mesh = face.mesh,
                              .material = glowing(palette::kRay, 0.5F),
                              .depth_offset = -kFaceLift * pictureHeightAt(frame.camera, hit.point),
                              .clip = clip});
    for (const auto& [from, to] : face.border) {
        frame.lines.push_back({from, to, palette::kRay, 1.5F, 0, kFaintly});
    }

    const double height = pictureHeightAt(frame.camera, hit.point);
    drawRing(hit.point, hit.normal, kRingRadius * height,
             {.color = palette::kNormal, .width = 1.5F, .show_through = kFaintly}, frame);
    frame.lines.push_back({hit.point, hit.point + hit.normal * (kNormalLength * height),
                           palette::kNormal, 3, 17, kFaintly});
    drawDot(hit.point, palette::kRay, 4.25F, frame);
}

void drawRay(const RayReport& report, bool all_hits, const Layout& layout,
             const std::optional<ClipPlane>& clip, Frame& frame) {
    const Ray& ray = report.query.ray;
    const Vec3 direction = unitVector(ray.direction);
    const Vec3 start = ray.origin + direction * ray.min_distance;
    const double beyond =
        std::max(glm::dot(layout.center() - ray.origin, direction),
                 report.hits.empty() ? ray.min_distance
                                     : report.hits.back().distance - layout.size / 2) +
        0.8 * layout.size;
    const Vec3 end = ray.origin + direction * std::min(beyond, ray.max_distance);
    if (report.hits.empty()) {
        frame.lines.push_back({start, end, palette::kMiss, 2, 13, kFaintly});

        // Seen from where it was fired, a ray is a single point.
        frame.dots.push_back({.center = end, .color = palette::kMiss, .pixel_radius = 2.5F});
        return;
    }

    const Hit& nearest = report.hits.front();
    frame.lines.push_back({start, nearest.point, palette::kRay, 2, 0, kFaintly});
    frame.dots.push_back({.center = start, .color = palette::kRay, .pixel_radius = 3});
    if (all_hits) {
        frame.lines.push_back({nearest.point, end, faded(palette::kRay, 0.8F), 1.5F, 11, kClearly});
        for (const Hit& hit : std::span(report.hits).subspan(1)) {
            drawDot(hit.point, hit.front_face ? palette::kRay : palette::kMiss, 3, frame);
        }
    }
    drawNearestHit(nearest, report.face, clip, frame);
}

void drawVisitedBoxes(const Stage& stage, const detail::TraversalRecord& traversal, Frame& frame) {
    for (const detail::EnteredBox& entered :
         std::span(traversal.boxes).first(std::min(traversal.boxes.size(), kMostDrawnBoxes))) {
        const Line style{.color = faded(palette::kTree, entered.is_leaf ? 1 : 0.6F),
                         .width = entered.is_leaf ? 2.0F : 1.2F,
                         .show_through = entered.is_leaf ? kClearly : kFaintly};
        drawOutline(entered.box, style, frame, stage.models()[entered.object].placement);
    }
}

void drawTrees(const Inspector& inspector, Frame& frame) {
    struct Candidate {
        double remoteness;
        const Aabb* box;
        const Placement* placement;
    };

    std::vector<Candidate> candidates;
    const std::span<const PlacedModel> models = inspector.scene().stage().models();
    for (std::size_t item = 0; item < models.size(); ++item) {
        if (const TreeSlice* slice = inspector.treeOf(item)) {
            const Placement& placement = models[item].placement;
            for (const Aabb& box : slice->boxes) {
                const Vec3 center = placement.pointToWorld((box.min + box.max) / 2.0);
                candidates.push_back(
                    {lengthSquared(center - frame.camera.position), &box, &placement});
            }
        }
    }
    if (candidates.size() > kMostDrawnBoxes) {
        std::ranges::nth_element(candidates, candidates.begin() + kMostDrawnBoxes, {},
                                 &Candidate::remoteness);
        candidates.resize(kMostDrawnBoxes);
    }

    const Line style{.color = faded(palette::kTree, 0.85F), .width = 1.1F};
    for (const Candidate& candidate : candidates) {
        drawOutline(*candidate.box, style, frame, *candidate.placement);
    }
}

void drawProxies(const Proxies& proxies, const Vec3& offset, const Switches& switches,
                 Frame& frame) {
    const auto style = [](const Rgba& color) {
        return Line{.color = color, .width = 1.6F, .show_through = 0.12F};
    };
    const Placement placement = Placement().moved(offset);
    if (switches.sphere) {
        drawOutline(placed(proxies.sphere, placement), style(palette::kSphere), frame);
    }
    if (switches.box) {
        drawOutline(proxies.box, style(palette::kBox), frame, placement);
    }
    if (switches.oriented_box && proxies.tight) {
        drawOutline(placed(proxies.tight->oriented_box, placement), style(palette::kOrientedBox),
                    frame);
    }
    if (switches.hull && proxies.tight) {
        Surface hull{.mesh = proxies.tight->hull,
                     .instances = {{placement}},
                     .material = glowing(palette::kHull, 0.16F),
                     .cull_back = true,
                     .depth_offset = -kFaceLift *
                                     pictureHeightAt(frame.camera, proxies.sphere.center + offset)};
        frame.surfaces.push_back(hull);
        hull.material = glowing(palette::kHull, 0.4F);
        hull.wireframe = true;
        frame.surfaces.push_back(hull);
    }
}

void drawPair(const PairReport& pair, bool has_label, Frame& frame) {
    const Manifold& manifold = pair.manifold;
    const Rgba color = colorOf(manifold.relation);
    for (const Crossing& crossing : pair.crossings) {
        frame.lines.push_back({crossing.from, crossing.to, color, 3, 0, 0.4F});
    }
    if (manifold.gap > 0 &&
        manifold.gap < kHairlineGap * pictureHeightAt(frame.camera, manifold.point_a)) {
        drawDot(manifold.point_a, color, 3, frame);  // A tag would only cover what rests there.
    } else if (manifold.gap > 0 && has_label) {
        drawSpan(manifold.point_a, manifold.point_b, color, frame);
    } else if (pair.crossings.empty()) {
        for (const Contact& contact : manifold.contacts) {
            drawDot(contact.point_a, color, 3.5F, frame);
        }
    }
}

/// The pairs show the least gap to a model. Where an object rests on that, this adds the next.
void drawNearParts(const Inspector& inspector, Frame& frame) {
    for (const PartGap& near : inspector.nearParts()) {
        const Manifold& manifold = near.manifold;
        if (manifold.relation == Relation::Separate &&
            manifold.gap > kHairlineGap * pictureHeightAt(frame.camera, manifold.point_a)) {
            if (std::ranges::count(frame.labels, spellNumber(manifold.gap), &Label::text) == 0) {
                drawSpan(manifold.point_a, manifold.point_b, palette::kClear, frame);
            }
            return;
        }
    }
}

double heightOver(const std::optional<ClipPlane>& clip, const Vec3& point) {
    return clip ? glm::dot(point - clip->point, clip->normal) : 0;
}

/// Adds what a plane leaves of a line.
void drawClipped(Line line, const std::optional<ClipPlane>& clip, Frame& frame) {
    const double from = heightOver(clip, line.from);
    const double to = heightOver(clip, line.to);
    if ((from > 0) != (to > 0)) {
        const Vec3 crossing = glm::mix(line.from, line.to, from / (from - to));
        (from > 0 ? line.from : line.to) = crossing;
    }
    if (from <= 0 || to <= 0) {
        frame.lines.push_back(line);
    }
}

void drawClashes(const std::vector<PartClash>& clashes, const std::optional<ShownClash>& shown,
                 const std::optional<ClipPlane>& clip, Frame& frame) {
    if (!shown) {
        for (const PartClash& clash :
             std::span(clashes).first(std::min(clashes.size(), kMostClashDots))) {
            if (heightOver(clip, clash.manifold.point_a) <= 0) {
                drawDot(clash.manifold.point_a, palette::kContact, 3.5F, frame);
            }
        }
        return;
    }

    // A section that would cut the clash away spares its two parts.
    const Manifold& manifold = clashes[shown->index].manifold;
    const bool is_cut_away = heightOver(clip, manifold.point_a) > 0;
    for (std::size_t i = 0; i < shown->parts.size(); ++i) {
        frame.surfaces.push_back(highlight(shown->parts[i], {}, kClashColors[i], frame.camera));
        frame.surfaces.back().clip = is_cut_away ? std::nullopt : clip;
    }
    for (const Crossing& crossing : shown->crossings) {
        frame.lines.push_back({crossing.from, crossing.to, palette::kContact, 3, 0, 1});
    }
    const std::string depth =
        manifold.depth ? fmt::format("depth {:.4g}", *manifold.depth) : "nested";
    drawDot(manifold.point_a, palette::kContact, 3.5F, frame);
    drawTag(manifold.point_a, depth, kMeasureColor, frame);
}

void drawFlaws(const FlawReport& report, const Placement& placement,
               const std::optional<ClipPlane>& clip, Frame& frame) {
    for (std::size_t kind = 0; kind < kFlawKinds.size(); ++kind) {
        const FlawMarks& marks = report.kinds[kind];
        const Rgba& color = kFlawKinds[kind].color;
        for (const auto& [from, to] :
             std::span(marks.edges).first(std::min(marks.edges.size(), kMostFlawEdges))) {
            drawClipped(
                {placement.pointToWorld(from), placement.pointToWorld(to), color, 2, 0, kFaintly},
                clip, frame);
        }
        if (marks.triangles) {
            Surface& surface = frame.surfaces.emplace_back(
                highlight(marks.triangles, placement, color, frame.camera));
            surface.depth_offset *= static_cast<double>(kind);  // A triangle may have several.
            surface.clip = clip;
        }
    }
}

}  // namespace

Rgba colorOf(Relation relation) {
    if (relation == Relation::Separate) {
        return palette::kClear;
    }
    return relation == Relation::Touching ? palette::kRay : palette::kContact;
}

std::vector<Vec3> outlineOfFindings(const Inspector& inspector, const Layout& layout) {
    std::vector<Vec3> points;
    if (const std::optional<RayReport>& report = inspector.ray();
        report && glm::distance(report->query.ray.origin, layout.center()) <
                      kFramedOriginReach * layout.size) {
        points.push_back(report->query.ray.origin);
    }

    const Switches& switches = inspector.switches();
    const std::span<const PlacedModel> models = inspector.scene().stage().models();
    for (std::size_t item = 0; item < models.size(); ++item) {
        const auto add = [&](const Shape& shape) {
            for (const Vec3& point : toMesh(shape, 12).positions) {
                points.push_back(point + models[item].placement.translation());
            }
        };
        const Proxies* proxies = inspector.proxiesOf(item);
        if (proxies != nullptr && switches.sphere) {
            add(proxies->sphere);
        }
        if (proxies != nullptr && switches.box) {
            add(toObb(proxies->box));
        }
        if (proxies != nullptr && switches.oriented_box && proxies->tight) {
            add(proxies->tight->oriented_box);
        }
    }
    return points;
}

void drawFindings(const Inspector& inspector, const Layout& layout, Frame& frame) {
    const Stage& stage = inspector.scene().stage();
    const Switches& switches = inspector.switches();
    const std::optional<ClipPlane> clip = clipPlaneOf(inspector.scene(), frame.camera);
    drawTrees(inspector, frame);
    for (std::size_t item = 0; item < stage.models().size(); ++item) {
        if (const Proxies* proxies = inspector.proxiesOf(item)) {
            drawProxies(*proxies, stage.models()[item].placement.translation(), switches, frame);
        }
        if (const FlawReport* flaws = inspector.flawsOf(item)) {
            drawFlaws(*flaws, stage.models()[item].placement, clip, frame);
        }
    }
    for (const PairReport& pair : inspector.pairs().pairs) {
        drawPair(pair, frame.labels.size() < kMostLabels, frame);
    }
    drawNearParts(inspector, frame);
    if (const std::vector<PartClash>* clashes = inspector.clashes()) {
        drawClashes(*clashes, inspector.shownClash(), clip, frame);
    }
    if (const std::optional<Measurement> measurement = inspector.measurement()) {
        drawSpan(measurement->from, measurement->to, kMeasureColor, frame);
    }
    if (const std::optional<RayReport>& report = inspector.ray()) {
        if (switches.visited_boxes) {
            drawVisitedBoxes(stage, report->traversal, frame);
        }
        drawRay(*report, switches.all_hits, layout, clip, frame);
    }
}

void drawPaths(const EditableScene& scene, const Timeline& timeline, Frame& frame) {
    constexpr int kSegments = 200;
    for (const Item& item : scene.items()) {
        const Vec3 center =
            item.pose.placement().pointToWorld((item.bounds().min + item.bounds().max) / 2.0);
        const auto at = [&](int i) {
            const double time = std::lerp(timeline.start(), timeline.end(), 1.0 * i / kSegments);
            return item.motionAt(time).pointToWorld(center);
        };
        for (int i = 0; i < kSegments && item.motion && item.isDrawn(); ++i) {
            frame.lines.push_back({at(i), at(i + 1), palette::kOrientedBox, 1.6F, 0, kFaintly});
        }
    }
    if (const FirstContact* contact = timeline.contact();
        contact != nullptr && timeline.isAtContact()) {
        drawDot(contact->point, palette::kContact, 5, frame);
        drawTag(contact->point, "first contact", kMeasureColor, frame);
        frame.labels.back().pixel_offset.y = -30;  // The pair's own tag is above.
    }
}

}  // namespace kouten::app
