#pragma once

#include <chrono>
#include <functional>
#include <future>
#include <optional>
#include <utility>

namespace kouten::app {

/// Work on another thread, one piece at a time. Only the latest request waits its turn, so slow
/// work keeps up with a drag by skipping. Destroying the job waits for the piece in hand.
template <typename Result>
class BackgroundJob {
public:
    void request(std::function<Result()> work) {
        waiting_ = std::move(work);
        startNext();
    }

    /// Forgets all that was asked for. The piece in hand runs on, but its outcome is dropped.
    void cancel() {
        waiting_ = nullptr;
        is_cancelled_ = running_.valid();
    }

    bool isBusy() const { return running_.valid(); }

    /// The result of the piece in hand, if it comes within this many seconds.
    /// Throws what the work threw.
    std::optional<Result> poll(double patience) {
        if (!running_.valid() || running_.wait_for(std::chrono::duration<double>(patience)) !=
                                     std::future_status::ready) {
            return std::nullopt;
        }
        std::future<Result> done = std::move(running_);
        startNext();
        if (std::exchange(is_cancelled_, false)) {
            return std::nullopt;
        }
        return done.get();
    }

private:
    void startNext() {
        if (!running_.valid() && waiting_) {
            running_ = std::async(std::launch::async, std::exchange(waiting_, nullptr));
        }
    }

    std::function<Result()> waiting_;
    std::future<Result> running_;
    bool is_cancelled_ = false;
};

}  // namespace kouten::app
