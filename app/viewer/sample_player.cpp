#include "app/viewer/sample_player.h"

#include <algorithm>

namespace kouten::app {
namespace {

/// Steps that are slower than real time would otherwise pile up, more of them at each frame.
constexpr double kMostSampleStepsAtOnce = 6;

}  // namespace

void SamplePlayer::advance(double seconds) {
    since_step_ = std::min(since_step_ + seconds, kMostSampleStepsAtOnce * kSampleStep);
    while (since_step_ >= kSampleStep) {
        sample_->step();
        since_step_ -= kSampleStep;
    }
}

bool SamplePlayer::press(const KeyEvent& event) {
    for (const ControlRow& row : sample_->panel().rows) {
        for (const Control& control : row.controls) {
            if (control.key == event.key && event.key != Key::Other &&
                (control.repeats || !event.is_repeat)) {
                control.press();
                return true;
            }
        }
    }
    return false;
}

}  // namespace kouten::app
