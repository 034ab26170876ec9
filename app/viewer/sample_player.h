#pragma once

#include <memory>

#include "app/samples/catalogue.h"

namespace kouten::app {

/// Plays a sample in real time.
class SamplePlayer {
public:
    explicit SamplePlayer(const SampleEntry& entry) : entry_(entry), sample_(entry.make()) {}

    const SampleEntry& entry() const { return entry_; }

    Sample& sample() const { return *sample_; }

    void reset() { sample_ = entry_.make(); }

    /// Lets time pass. If the steps take too long to keep up with, the sample slows down.
    void advance(double seconds);

    /// Presses the control that has this key, and returns whether there is one.
    bool press(const KeyEvent& event);

private:
    SampleEntry entry_;
    std::unique_ptr<Sample> sample_;
    double since_step_ = 0;
};

}  // namespace kouten::app
