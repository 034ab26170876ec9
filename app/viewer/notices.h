#pragma once

#include <cstddef>
#include <span>
#include <string>
#include <vector>

namespace kouten::app {

enum class NoticeKind { News, Warning, Failure };

struct Notice {
    NoticeKind kind = NoticeKind::News;
    std::string text;
    double seconds_left = 0;
};

/// The messages over the scene. News and warnings go by themselves; a failure stays until it is
/// dismissed, or newer ones push it out.
class Notices {
public:
    void add(NoticeKind kind, const std::string& text);
    void dismiss(std::size_t index);

    /// Oldest first.
    std::span<const Notice> all() const { return notices_; }

    void advance(double seconds);

    /// Until the next one goes.
    double secondsLeft() const;

private:
    std::vector<Notice> notices_;
};

}  // namespace kouten::app
