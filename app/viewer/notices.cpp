#include "app/viewer/notices.h"

#include <algorithm>

#include "core/src/geometry/vectors.h"
#include "core/src/text/text.h"

namespace kouten::app {
namespace {

constexpr std::size_t kMostNotices = 4;

double secondsFor(NoticeKind kind) {
    switch (kind) {
        case NoticeKind::News:
            return 5;
        case NoticeKind::Refusal:
        case NoticeKind::Warning:
            return 15;
        case NoticeKind::Failure:
            break;
    }
    return kInfinity;
}

}  // namespace

void Notices::add(NoticeKind kind, const std::string& text) {
    const Notice notice{kind, printable(text), secondsFor(kind)};
    std::erase_if(notices_, [&](const Notice& old) {
        return old.kind == NoticeKind::News || old.kind == NoticeKind::Refusal ||
               old.text == notice.text;
    });
    if (notices_.size() == kMostNotices) {
        const auto least = std::ranges::min_element(notices_, {}, &Notice::seconds_left);
        notices_.erase(least);
    }
    notices_.push_back(notice);
}

void Notices::dismiss(std::size_t index) {
    notices_.erase(notices_.begin() + static_cast<std::ptrdiff_t>(index));
}

void Notices::dismissErrors() {
    std::erase_if(notices_, [](const Notice& notice) {
        return notice.kind == NoticeKind::Failure || notice.kind == NoticeKind::Refusal;
    });
}

void Notices::advance(double seconds) {
    for (Notice& notice : notices_) {
        notice.seconds_left -= seconds;
    }
    std::erase_if(notices_, [](const Notice& notice) { return notice.seconds_left <= 0; });
}

double Notices::secondsLeft() const {
    return notices_.empty() ? kInfinity
                            : std::ranges::min(notices_, {}, &Notice::seconds_left).seconds_left;
}

}  // namespace kouten::app
