#pragma once

#include <atomic>
#include <mutex>
#include <optional>

namespace kouten::detail {

/// A value that is worked out when it is first wanted. Safe to use from many threads.
template <typename Value>
class Lazy {
public:
    template <typename Make>
    const Value& get(const Make& make) const {
        if (!is_made_.load(std::memory_order_acquire)) {
            const std::scoped_lock lock(making_);
            if (!value_) {
                value_.emplace(make());
            }
            is_made_.store(true, std::memory_order_release);
        }
        return *value_;
    }

    /// Null if nobody has wanted it yet.
    const Value* peek() const { return is_made_ ? &*value_ : nullptr; }

private:
    mutable std::mutex making_;
    mutable std::atomic<bool> is_made_ = false;
    mutable std::optional<Value> value_;
};

}  // namespace kouten::detail
