// How the viewer frames the scene, the selection or a detail.

#include <algorithm>
#include <utility>

#include "app/viewer/inspector/overlays.h"
#include "app/viewer/viewer.h"

namespace kouten::app {
namespace {

/// A detail is framed with this much round it on each side, in its own sizes.
constexpr double kDetailMargin = 0.6;

}  // namespace

OrbitCamera& Viewer::moveCamera() {
    framed_.reset();
    return camera_;
}

bool Viewer::resize(PixelSize size, const Area& free_area) {
    if (size == camera_.size() && free_area == camera_.area()) {
        return false;
    }
    camera_.resize(size, free_area);
    if (framed_) {
        camera_.frame(*framed_);
    }
    return true;
}

void Viewer::frameScene() {
    layOutAgain();
    Layout target = layout_;
    if (!sample_) {
        const std::vector<Vec3> points = outlineOfFindings(inspector_, layout_);
        target.outline.insert(target.outline.end(), points.begin(), points.end());
    }
    fit(std::move(target));
    frames_all_ = true;
}

void Viewer::frameSelection() {
    std::vector<Vec3> outline = display_.outlineOfSelection();
    if (outline.empty() || sample_) {
        frameScene();
    } else {
        fit(layOut(std::move(outline)));
    }
}

void Viewer::frameDetail(const std::vector<Vec3>& points) {
    const Layout detail = layOut(points);
    const double margin = kDetailMargin * std::min(detail.size, layout_.size / 4);
    fit(layOut(cornersOf({detail.bounds.min - margin, detail.bounds.max + margin})));
}

void Viewer::viewFrom(const Vec2& angles) {
    camera_.turnTo(angles);
    if (framed_) {
        camera_.frame(*framed_);
    }
}

void Viewer::fit(Layout target) {
    camera_.frame(target);
    framed_ = std::move(target);
    frames_all_ = false;
}

/// A camera that the user has set stays, if the selection is in its picture.
void Viewer::revealSelection() {
    const std::vector<Vec3> outline = display_.outlineOfSelection();
    const std::optional<Vec2> pixel =
        outline.empty() ? std::nullopt : camera_.pixelOf(layOut(outline).center());
    if ((framed_ && frames_all_) || !pixel || !camera_.area().contains(*pixel)) {
        frameScene();
    }
}

}  // namespace kouten::app
