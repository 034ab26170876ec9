#pragma once

// A sample is a state, a step and a drawing. It knows no window and no panel, so it runs the same
// in the viewer and in a test.
//
// To add one, start from disks.cpp, and name it in makers.h, catalogue.cpp and CMakeLists.txt. kit/
// has solids, captions, seeded random numbers and a stopwatch.

#include <functional>
#include <string>
#include <utility>
#include <vector>

#include <kouten/collision/primitives.h>
#include <kouten/renderer/events.h>
#include <kouten/renderer/frame.h>

namespace kouten::app {

/// The seconds of real time that one step stands for.
inline constexpr double kSampleStep = 1.0 / 60;

/// How a sample is best seen. Y is up.
struct Framing {
    /// What to keep in the picture.
    Aabb bounds;

    /// The camera's turn about Y from looking along -Z, and its angle above the horizon.
    double yaw = 0.6;
    double pitch = 0.33;

    /// Whether the viewer lays its ground under the bounds.
    bool has_ground = true;
};

/// A button in the sample's panel, and the key that does the same.
struct Control {
    std::string label;
    Key key = Key::Other;

    /// Whether it shows as switched on.
    bool is_on = false;

    /// Whether holding it down repeats it.
    bool repeats = false;

    std::function<void()> press;
};

/// A control that switches a setting on and off.
inline Control toggle(const char* label, Key key, bool& setting) {
    return {
        .label = label, .key = key, .is_on = setting, .press = [&setting] { setting = !setting; }};
}

/// A control that repeats while it is held down.
inline Control repeating(const char* label, Key key, std::function<void()> press) {
    return {.label = label, .key = key, .repeats = true, .press = std::move(press)};
}

/// Controls that stand together, as the options of one choice do.
struct ControlRow {
    std::string label;
    std::vector<Control> controls;
};

/// One line of figures, such as "Pairs" and "1,204".
struct Reading {
    std::string label;
    std::string value;

    /// Of the value; the panel's own colour if it has no opacity.
    Rgba color{0};
};

struct Curve {
    std::string label;
    Rgba color{1};

    /// At equal intervals, oldest first.
    std::vector<float> values;
};

/// Curves on one pair of axes.
struct Plot {
    std::string label;
    float lowest = 0;
    float highest = 1;
    std::vector<Curve> curves;
};

/// What the viewer shows beside a sample. It holds until the sample next changes.
struct SamplePanel {
    std::vector<ControlRow> rows;
    std::vector<Reading> readings;
    std::vector<Plot> plots;
};

/// To reset a sample, make it anew.
class Sample {
public:
    Sample() = default;
    virtual ~Sample() = default;

    Sample(const Sample&) = delete;
    Sample& operator=(const Sample&) = delete;

    virtual Framing framing() const = 0;

    virtual void step() = 0;

    /// Adds itself to a frame that has its camera, background and lights.
    virtual void draw(Frame& frame) const = 0;

    /// Its controls act on this sample.
    virtual SamplePanel panel() = 0;
};

}  // namespace kouten::app
