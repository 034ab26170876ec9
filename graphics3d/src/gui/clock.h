#pragma once

#include <chrono>
#include <optional>

namespace kouten::graphics3d {

/// The time since a context was made. A virtual clock moves only when it is told to.
class Clock {
public:
    using Duration = std::chrono::microseconds;

    /// Reading a virtual clock moves it on by a microsecond, so that a loop that waits for it ends.
    Duration read() {
        if (virtual_time_) {
            return ++*virtual_time_;
        }
        return std::chrono::duration_cast<Duration>(std::chrono::steady_clock::now() - start_);
    }

    void makeVirtual(bool is_virtual) {
        virtual_time_ = is_virtual ? std::optional(Duration(0)) : std::nullopt;
    }

    /// Has no effect on a real clock.
    void skip(Duration duration) {
        if (virtual_time_) {
            *virtual_time_ += duration;
        }
    }

private:
    std::chrono::steady_clock::time_point start_ = std::chrono::steady_clock::now();
    std::optional<Duration> virtual_time_;
};

}  // namespace kouten::graphics3d
