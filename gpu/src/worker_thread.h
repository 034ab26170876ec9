#pragma once

#include <condition_variable>
#include <future>
#include <mutex>
#include <stop_token>
#include <thread>
#include <utility>

namespace kouten::detail::gpu {

/// One thread that does work for others, for things that must always be used from the same one.
class WorkerThread {
public:
    /// Waits for the work, and passes on what it throws. There must be one call at a time.
    template <typename Work>
    void run(Work work) {
        std::packaged_task<void()> task(std::move(work));
        std::future<void> done = task.get_future();
        {
            const std::scoped_lock lock(mutex_);
            task_ = std::move(task);
        }
        has_task_.notify_one();
        done.get();
    }

private:
    void serve(const std::stop_token& stop) {
        std::unique_lock lock(mutex_);
        while (has_task_.wait(lock, stop, [this] { return task_.valid(); })) {
            std::exchange(task_, {})();
        }
    }

    std::mutex mutex_;
    std::condition_variable_any has_task_;
    std::packaged_task<void()> task_;
    std::jthread thread_{[this](const std::stop_token& stop) { serve(stop); }};
};

}  // namespace kouten::detail::gpu
