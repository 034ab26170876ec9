#include "renderer/src/mark_pass.h"

#include <algorithm>
#include <array>
#include <cstddef>
#include <vector>

#include <shaders.h>

#include "core/src/geometry/vectors.h"
#include "renderer/src/flat_shapes.h"

namespace kouten::detail {
namespace {

/// Half an arrowhead's width over its length.
constexpr float kArrowheadSlope = 0.36F;

/// Cuts a segment of the view's space down to what is beyond the near depth and within `margin`
/// pixels and `radius` units of the picture. Returns whether anything is left.
bool clipToView(const View& view, double margin, double radius, Vec3& start, Vec3& end) {
    const Vec2 low = (-view.halfSize() - margin - view.shift()) / view.focalLength();
    const Vec2 high = (view.halfSize() + margin - view.shift()) / view.focalLength();
    const auto clearances = [&](const Vec3& p) {
        const double w = view.divisorAt(-p.z);
        return std::array{-p.z - 1, radius + w * high.x - p.x, radius - w * low.x + p.x,
                          radius + w * high.y - p.y, radius - w * low.y + p.y};
    };
    for (std::size_t plane = 0; plane < clearances(start).size(); ++plane) {
        const double at_start = clearances(start)[plane];
        const double at_end = clearances(end)[plane];
        if (at_start < 0 && at_end < 0) {
            return false;
        }
        if (at_start < 0) {
            start = end + (start - end) * (at_end / (at_end - at_start));
        } else if (at_end < 0) {
            end = start + (end - start) * (at_start / (at_start - at_end));
        }
    }
    return isFinite(start) && isFinite(end);
}

void addLine(const Line& line, const View& view, float pixel_scale, std::vector<Mark>& marks) {
    const float radius = line.width * pixel_scale / 2;
    const float arrowhead = line.arrowhead * pixel_scale;
    const double world_radius = std::max(line.world_width, 0.0) / (2 * view.unit());
    const Vec3 tip = view.pointToView(line.to);
    Vec3 from = view.pointToView(line.from);
    Vec3 to = tip;
    if (!(radius > 0) || !clipToView(view, radius + arrowhead + 1, world_radius, from, to)) {
        return;
    }

    const glm::vec3 start = view.projectMark(from, pixel_scale);
    const glm::vec3 end = view.projectMark(to, pixel_scale);
    const float length = glm::distance(glm::vec2(start), glm::vec2(end));
    const auto radius_at = [&](const Vec3& point) {
        constexpr double kWidest = 1e6;
        return std::max(static_cast<float>(std::min(
                            world_radius * view.focalLength() / view.divisorAt(-point.z), kWidest)),
                        radius);
    };
    if (world_radius > 0) {
        marks.push_back(
            {start, end, {radius_at(from), -radius_at(to)}, line.color, line.show_through});
    } else if (arrowhead > 0 && length > 1 && to == tip) {
        const glm::vec3 neck = glm::mix(end, start, std::min(arrowhead / length, 1.0F));
        marks.push_back({start, neck, {radius, radius}, line.color, line.show_through});
        marks.push_back(
            {neck, end, {arrowhead * kArrowheadSlope, 0}, line.color, line.show_through});
    } else {
        marks.push_back({start, end, {radius, radius}, line.color, line.show_through});
    }
}

void addDot(const Dot& dot, const View& view, float pixel_scale, std::vector<Mark>& marks) {
    const Vec3 center = view.pointToView(dot.center);
    const double radius =
        dot.radius / view.unit() * view.focalLength() / view.divisorAt(-center.z) +
        dot.pixel_radius * pixel_scale;
    if (isFinite(center) && -center.z >= 1 && radius > 0) {
        const glm::vec3 place = view.projectMark(center, pixel_scale);
        marks.push_back(
            {place, place, glm::vec2(static_cast<float>(radius)), dot.color, dot.show_through});
    }
}

}  // namespace

MarkPass::MarkPass(const Gl& gl)
    : gl_(gl), program_(gl, {shaders::kMarkVert}, {shaders::kMarkFrag}) {
    gl.BindVertexArray(attributes_);
    bindAttributes(gl, {.buffer = buffer_, .stride = sizeof(Mark), .per_instance = true},
                   {{3, offsetof(Mark, start)},
                    {3, offsetof(Mark, end)},
                    {2, offsetof(Mark, radii)},
                    {4, offsetof(Mark, color)},
                    {1, offsetof(Mark, show_through)}});
}

void MarkPass::prepare(const Frame& frame, const View& view) {
    std::vector<Mark> marks;
    for (const Line& line : frame.lines) {
        addLine(line, view, frame.pixel_scale, marks);
    }
    for (const Dot& dot : frame.dots) {
        addDot(dot, view, frame.pixel_scale, marks);
    }

    // What is on top goes in front of all else, in the order given; the rest from far to near,
    // by their far ends, so that a dot covers a line that runs through it.
    shows_through_ = false;
    for (Mark& mark : marks) {
        shows_through_ |= mark.show_through > 0 && mark.show_through < 1;
        if (mark.show_through >= 1) {
            mark.start.z = mark.end.z = -1;
        }
    }
    std::ranges::stable_sort(marks, std::greater(),
                             [](const Mark& mark) { return std::max(mark.start.z, mark.end.z); });

    upload(gl_, buffer_, marks, GL_STREAM_DRAW);
    count_ = static_cast<GLsizei>(marks.size());
}

void MarkPass::draw(const View& view, bool writes_depth) const {
    if (count_ == 0) {
        return;
    }
    program_.use();
    program_.set("half_size", glm::vec2(view.halfSize()));
    gl_.BindVertexArray(attributes_);
    drawFlatShapes(gl_, program_, {.shows_through = shows_through_, .writes_depth = writes_depth},
                   [&] { gl_.DrawArraysInstanced(GL_TRIANGLE_STRIP, 0, 4, count_); });
}

}  // namespace kouten::detail
