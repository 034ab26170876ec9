#pragma once

#include <cmath>
#include <filesystem>
#include <string>
#include <utility>
#include <vector>

#include "app/viewer/controls.h"
#include "app/viewer/viewer.h"
#include "tests/viewer/stages.h"

namespace kouten::test {

inline constexpr PixelSize kPicture{800, 600};
inline constexpr Vec2 kMiddle(400, 300);

/// Where a point lands in the picture, by the camera that the renderer is given. Its z is 0.
inline Vec3 project(const app::Viewer& viewer, const Vec3& point) {
    const Camera camera = viewer.frame().camera;
    const PixelSize size = viewer.camera().size();
    const Vec3 offset = point - camera.position;
    const Vec3 right = glm::cross(camera.forward, camera.up);
    const double scale =
        camera.orthographic_height > 0
            ? size.height / camera.orthographic_height
            : size.height / 2.0 / std::tan(camera.fov_y / 2) / glm::dot(offset, camera.forward);
    return {size.width * (0.5 + camera.shift.x) + scale * glm::dot(offset, right),
            size.height * (0.5 - camera.shift.y) - scale * glm::dot(offset, camera.up), 0};
}

/// A viewer without a window or panels, and a hand on its mouse and keyboard.
struct DrivenViewer {
    explicit DrivenViewer(std::vector<app::Item> items, const app::ViewerSetup& setup = {})
        : viewer(kPicture, setup, justThese(std::move(items))) {
        viewer.finishWork();
    }

    Vec3 pixelOf(const Vec3& point) const { return project(viewer, point); }

    void drag(Button button, const Vec2& from, const Vec2& to, bool shift = false,
              bool control = false) {
        controls.handle(ButtonEvent{button, true, from, shift, control});
        controls.handle(PointerMoveEvent{(from + to) / 2.0});
        controls.handle(PointerMoveEvent{to});
        controls.handle(ButtonEvent{button, false, to, shift, control});
    }

    /// Returns the hit, or one at an infinite distance.
    Hit click(const Vec2& pixel) {
        controls.wait(1);
        drag(Button::Left, pixel, pixel);
        const std::optional<app::RayReport>& ray = viewer.inspector().ray();
        return ray && !ray->hits.empty() ? ray->hits.front() : Hit{.distance = INFINITY};
    }

    void press(Key key, bool control = false, bool shift = false) {
        controls.handle(KeyEvent{key, true, false, shift, control});
        controls.handle(KeyEvent{key, false});
    }

    /// Returns once they are loaded, and all is worked out.
    void open(const std::vector<std::filesystem::path>& paths) {
        viewer.open(paths);
        viewer.finishWork();
    }

    const app::Item& item(std::size_t index) const { return viewer.scene().items()[index]; }

    /// The latest notice, or nothing.
    std::string notice() const {
        return viewer.notices().all().empty() ? "" : viewer.notices().all().back().text;
    }

    app::Viewer viewer;
    app::Controls controls{viewer};
};

}  // namespace kouten::test
