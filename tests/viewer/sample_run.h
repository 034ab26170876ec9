#pragma once

// A sample is tested as it is used: by its keys, and by what it draws and reports.

#include <memory>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

#include "app/samples/catalogue.h"

namespace kouten::test {

class SampleRun {
public:
    explicit SampleRun(std::string_view name) : sample_(app::findSample(name).make()) {}

    void step(int steps = 1) {
        for (int i = 0; i < steps; ++i) {
            sample_->step();
        }
    }

    void press(Key key, int times = 1) {
        for (int i = 0; i < times; ++i) {
            controlOf(key).press();
        }
    }

    Frame frame() const {
        Frame frame;
        sample_->draw(frame);
        return frame;
    }

    app::SamplePanel panel() { return sample_->panel(); }

    std::vector<app::Control> controls() {
        std::vector<app::Control> all;
        for (const app::ControlRow& row : panel().rows) {
            all.insert(all.end(), row.controls.begin(), row.controls.end());
        }
        return all;
    }

    std::string reading(std::string_view label) {
        for (const app::Reading& reading : panel().readings) {
            if (reading.label == label) {
                return reading.value;
            }
        }
        throw std::out_of_range("no reading is labelled " + std::string(label));
    }

    /// The copies of a mesh that are drawn.
    std::vector<Instance> copiesOf(const std::shared_ptr<const Mesh>& mesh) const {
        std::vector<Instance> copies;
        for (const Surface& surface : frame().surfaces) {
            if (surface.mesh == mesh) {
                copies.insert(copies.end(), surface.instances.begin(), surface.instances.end());
            }
        }
        return copies;
    }

private:
    app::Control controlOf(Key key) {
        for (const app::Control& control : controls()) {
            if (control.key == key) {
                return control;
            }
        }
        throw std::out_of_range("no control has the key " + std::string(nameOf(key)));
    }

    std::unique_ptr<app::Sample> sample_;
};

inline Vec3 placeOf(const Instance& instance) {
    return instance.placement.translation();
}

}  // namespace kouten::test
