#include "renderer/src/mark_pass.h"

#include <algorithm>
#include <array>
#include <cstddef>
#include <vector>

#include <shaders.h>

#include "core/src/vectors.h"

namespace kouten::detail {
namespace {

/// A mark is drawn this many pixels nearer than it is, so that it shows on a surface that it lies
/// in.
constexpr double kLiftPixels = 2;

/// Half an arrowhead's width over its length.
constexpr float kArrowheadSlope = 0.36F;

/// Cuts a segment of the view's space down to what is beyond the near depth and within `margin`
/// pixels of the picture. Returns whether anything is left.
bool clipToView(const View& view, double margin, Vec3& start, Vec3& end) {
    const Vec2 slope = (view.halfSize() + margin) / view.focalLength();
    const auto clearances = [&](const Vec3& p) {
        return std::array{-p.z - 1, -p.z * slope.x - p.x, -p.z * slope.x + p.x,
                          -p.z * slope.y - p.y, -p.z * slope.y + p.y};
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

glm::vec3 projectMark(const View& view, const Vec3& point, float pixel_scale) {
    const double depth = -point.z;
    const double lifted =
        std::max(depth * (1 - kLiftPixels * pixel_scale / view.focalLength()), 1.0);
    return {Vec2(point.x, point.y) * (view.focalLength() / depth), view.deviceDepth(lifted)};
}

void addLine(const Line& line, const View& view, float pixel_scale, std::vector<Mark>& marks) {
    const float radius = line.width * pixel_scale / 2;
    const float arrowhead = line.arrowhead * pixel_scale;
    const Vec3 tip = view.pointToView(line.to);
    Vec3 from = view.pointToView(line.from);
    Vec3 to = tip;
    if (!(radius > 0) || !clipToView(view, radius + arrowhead + 1, from, to)) {
        return;
    }

    const glm::vec3 start = projectMark(view, from, pixel_scale);
    const glm::vec3 end = projectMark(view, to, pixel_scale);
    const float length = glm::distance(glm::vec2(start), glm::vec2(end));
    if (arrowhead > 0 && length > 1 && to == tip) {
        const glm::vec3 neck = glm::mix(end, start, std::min(arrowhead / length, 1.0F));
        marks.push_back({start, neck, {radius, radius}, line.color, line.show_through});
        marks.push_back(
            {neck, end, {arrowhead * kArrowheadSlope, 0}, line.color, line.show_through});
    } else {
        marks.push_back({start, end, {radius, radius}, line.color, line.show_through});
    }
}

void addDisc(const Disc& disc, const View& view, float pixel_scale, std::vector<Mark>& marks) {
    const Vec3 center = view.pointToView(disc.center);
    const double radius = disc.radius / view.unit() * view.focalLength() / -center.z +
                          disc.pixel_radius * pixel_scale;
    if (isFinite(center) && -center.z >= 1 && radius > 0) {
        const glm::vec3 place = projectMark(view, center, pixel_scale);
        marks.push_back(
            {place, place, glm::vec2(static_cast<float>(radius)), disc.color, disc.show_through});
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
    for (const Disc& disc : frame.discs) {
        addDisc(disc, view, frame.pixel_scale, marks);
    }

    // What is on top goes in front of all else, in the order given; the rest from far to near,
    // by their far ends, so that a disc covers a line that runs through it.
    for (Mark& mark : marks) {
        if (mark.show_through >= 1) {
            mark.start.z = mark.end.z = -1;
        }
    }
    std::ranges::stable_sort(marks, std::greater(),
                             [](const Mark& mark) { return std::max(mark.start.z, mark.end.z); });

    upload(gl_, buffer_, marks, GL_STREAM_DRAW);
    count_ = static_cast<GLsizei>(marks.size());
}

void MarkPass::draw(const View& view) const {
    program_.use();
    program_.set("half_size", glm::vec2(view.halfSize()));
    gl_.BindVertexArray(attributes_);
    gl_.Enable(GL_DEPTH_TEST);
    gl_.Enable(GL_BLEND);
    gl_.Disable(GL_CULL_FACE);

    const auto draw_all = [&](GLenum depth_test, float least_opacity) {
        program_.set("is_hidden", static_cast<int>(depth_test == GL_GREATER));
        program_.set("least_opacity", least_opacity);
        gl_.DepthFunc(depth_test);
        gl_.DrawArraysInstanced(GL_TRIANGLE_STRIP, 0, 4, count_);
    };
    gl_.DepthMask(GL_FALSE);
    draw_all(GL_GREATER, 0);
    draw_all(GL_LEQUAL, 0);

    // Depth is written last, or the soft edge of one mark would cut into its neighbour.
    gl_.DepthMask(GL_TRUE);
    gl_.ColorMask(GL_FALSE, GL_FALSE, GL_FALSE, GL_FALSE);
    draw_all(GL_LESS, 0.5F);
    gl_.ColorMask(GL_TRUE, GL_TRUE, GL_TRUE, GL_TRUE);
}

}  // namespace kouten::detail
