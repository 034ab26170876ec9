#pragma once

#include <functional>
#include <vector>

#include "graphics3d/src/call.h"
#include "graphics3d/src/painting/image_file.h"

namespace kouten::graphics3d {

/// A script's NULL.
inline constexpr int kNull = -1;

/// Its picture and its 2D renderer are made when it is first turned on.
struct FrameworkLayer {
    bool is_on = false;
    int graphics = kNull;
    int renderer = kNull;
};

struct FrameworkState {
    int shownGraphics() const { return back.is_on ? back.graphics : graphics; }

    /// The program can get at these ids, and so may have deleted what they name.
    int window = 0;
    int label = 0;
    int graphics = 0;
    int renderer = 0;
    int directional_light = 0;
    int ambient_light = 0;
    FrameworkLayer back;
    FrameworkLayer front;

    int margin_top = 0;
    int margin_bottom = 0;
    int margin_left = 0;
    int margin_right = 0;

    /// The size of the window when the picture was last fitted to it.
    PixelSize fitted_size;
    bool is_resize_due = false;

    double frame_rate = 30;
    Clock::Duration shortest_wait{0};
    Clock::Duration longest_wait = Clock::Duration::max();

    /// Zero before the first frame has ended.
    Clock::Duration last_frame_time{0};

    bool is_looping = true;
    bool is_animating = true;
    bool paints_3d = true;
    bool paints_2d = true;

    std::function<void(int renderer)> on_paint;
    bool is_in_on_paint = false;

    std::vector<ImageFile> exports;
};

/// The first call makes the window, the renderer and the lights.
FrameworkState& frameworkState();

/// Fits the picture between the margins, and asks for a call of onResize.
void fitPicture(const Call& call);

}  // namespace kouten::graphics3d
