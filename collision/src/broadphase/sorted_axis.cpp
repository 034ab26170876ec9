#include "collision/src/broadphase/sorted_axis.h"

#include <algorithm>

namespace kouten::detail::broad {

void SortedAxis::add(const BoxTable& table, std::span<const Key> keys) {
    const auto old_count = std::ssize(endpoints_);
    for (const Key key : keys) {
        endpoints_.push_back(endpointOf(table.box(key), key));
        endpoints_.push_back(endpointOf(table.box(key), key | Endpoint::kUpper));
    }
    std::sort(endpoints_.begin() + old_count, endpoints_.end());
    std::inplace_merge(endpoints_.begin(), endpoints_.begin() + old_count, endpoints_.end());
}

void SortedAxis::removeIf(const std::function<bool(Key)>& is_gone) {
    std::erase_if(endpoints_, [&](const Endpoint& end) { return is_gone(end.key()); });
}

std::size_t SortedAxis::move(Key key, const Aabb& from, const Aabb& to, const Listener& listener) {
    std::size_t swaps = 0;
    for (const std::uint32_t id : {key, key | Endpoint::kUpper}) {
        const Endpoint before = endpointOf(from, id);
        const Endpoint after = endpointOf(to, id);
        const std::size_t index =
            std::lower_bound(endpoints_.begin(), endpoints_.end(), before) - endpoints_.begin();
        endpoints_[index] = after;
        swaps += after < before ? sortDown(index, listener) : sortUp(index, listener);
    }
    return swaps;
}

bool SortedAxis::moveAll(const BoxTable& table, std::size_t max_swaps, const Listener& listener) {
    for (Endpoint& end : endpoints_) {
        end = endpointOf(table.box(end.key()), end.id);
    }
    std::size_t swaps = 0;
    for (std::size_t index = 1; index < endpoints_.size() && swaps <= max_swaps; ++index) {
        swaps += sortDown(index, listener);
    }
    return swaps <= max_swaps;
}

std::size_t SortedAxis::sortDown(std::size_t index, const Listener& listener) {
    const Endpoint moved = endpoints_[index];
    std::size_t to = index;
    for (; to > 0 && moved < endpoints_[to - 1]; --to) {
        endpoints_[to] = endpoints_[to - 1];
    }
    endpoints_[to] = moved;

    // An overlap begins only where a lower endpoint gets below an upper one.
    if (!moved.isUpper()) {
        report(moved, std::span(endpoints_).subspan(to + 1, index - to), listener);
    }
    return index - to;
}

std::size_t SortedAxis::sortUp(std::size_t index, const Listener& listener) {
    const Endpoint moved = endpoints_[index];
    std::size_t to = index;
    for (; to + 1 < endpoints_.size() && endpoints_[to + 1] < moved; ++to) {
        endpoints_[to] = endpoints_[to + 1];
    }
    endpoints_[to] = moved;

    if (moved.isUpper()) {
        report(moved, std::span(endpoints_).subspan(index, to - index), listener);
    }
    return to - index;
}

void SortedAxis::report(Endpoint moved, std::span<const Endpoint> passed,
                        const Listener& listener) {
    Key* keys = withRoomFor(passed.size(), passed_);
    std::size_t count = 0;
    for (const Endpoint& end : passed) {
        keys[count] = end.key();
        count += end.isUpper() != moved.isUpper() ? 1 : 0;
    }
    if (count > 0) {
        listener(moved.key(), {keys, count});
    }
}

}  // namespace kouten::detail::broad
