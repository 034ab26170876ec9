#pragma once

#include <cstddef>
#include <span>
#include <string>
#include <vector>

namespace kouten::app {

/// A refusal answers what the user has just done. A failure may come while nobody is looking.
enum class NoticeKind { News, Refusal, Warning, Failure };

struct Notice {
    NoticeKind kind = NoticeKind::News;
    std::string text;
    double seconds_left = 0;
};

/// The messages over the scene. A failure stays until it is dismissed, or newer ones push it
/// out. The others go by themselves, and news and refusals give way to the next message.
class Notices {
public:
    void add(NoticeKind kind, const std::string& text);
    void dismiss(std::size_t index);

    /// For when the user tries again.
    void dismissErrors();

    /// Oldest first.
    std::span<const Notice> all() const { return notices_; }

    void advance(double seconds);

    /// Until the next one goes.
    double secondsLeft() const;

private:
    std::vector<Notice> notices_;
};

}  // namespace kouten::app
