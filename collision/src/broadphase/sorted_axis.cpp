#include "collision/src/broadphase/sorted_axis.h"

#include <algorithm>

namespace kouten::detail::broad {

void SortedAxis::add(const BoxTable& table, std::span<const Key> keys) {
    const auto old_count = std::ssize(ends_);
    for (const Key key : keys) {
        ends_.push_back(endOf(table.box(key), key));
        ends_.push_back(endOf(table.box(key), key | End::kUpper));
    }
    std::sort(ends_.begin() + old_count, ends_.end());
    std::inplace_merge(ends_.begin(), ends_.begin() + old_count, ends_.end());
}

void SortedAxis::removeIf(const std::function<bool(Key)>& is_gone) {
    std::erase_if(ends_, [&](const End& end) { return is_gone(end.key()); });
}

std::size_t SortedAxis::move(Key key, const Aabb& from, const Aabb& to, const Listener& listener) {
    std::size_t passes = 0;
    for (const std::uint32_t name : {key, key | End::kUpper}) {
        const End before = endOf(from, name);
        const End after = endOf(to, name);
        const std::size_t place =
            std::lower_bound(ends_.begin(), ends_.end(), before) - ends_.begin();
        ends_[place] = after;
        passes += after < before ? slideDown(place, listener) : slideUp(place, listener);
    }
    return passes;
}

bool SortedAxis::moveAll(const BoxTable& table, std::size_t most_passes, const Listener& listener) {
    for (End& end : ends_) {
        end = endOf(table.box(end.key()), end.name);
    }
    std::size_t passes = 0;
    for (std::size_t place = 1; place < ends_.size() && passes <= most_passes; ++place) {
        passes += slideDown(place, listener);
    }
    return passes <= most_passes;
}

std::size_t SortedAxis::slideDown(std::size_t place, const Listener& listener) {
    const End moved = ends_[place];
    std::size_t to = place;
    for (; to > 0 && moved < ends_[to - 1]; --to) {
        ends_[to] = ends_[to - 1];
    }
    ends_[to] = moved;

    // An overlap begins only where a lower end gets below an upper one.
    if (!moved.isUpper()) {
        report(moved, std::span(ends_).subspan(to + 1, place - to), listener);
    }
    return place - to;
}

std::size_t SortedAxis::slideUp(std::size_t place, const Listener& listener) {
    const End moved = ends_[place];
    std::size_t to = place;
    for (; to + 1 < ends_.size() && ends_[to + 1] < moved; ++to) {
        ends_[to] = ends_[to + 1];
    }
    ends_[to] = moved;

    if (moved.isUpper()) {
        report(moved, std::span(ends_).subspan(place, to - place), listener);
    }
    return to - place;
}

void SortedAxis::report(End moved, std::span<const End> passed, const Listener& listener) {
    Key* keys = withRoomFor(passed.size(), passed_);
    std::size_t count = 0;
    for (const End& end : passed) {
        keys[count] = end.key();
        count += end.isUpper() != moved.isUpper() ? 1 : 0;
    }
    if (count > 0) {
        listener(moved.key(), {keys, count});
    }
}

}  // namespace kouten::detail::broad
