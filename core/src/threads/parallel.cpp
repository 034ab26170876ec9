#include "core/src/threads/parallel.h"

#include <algorithm>
#include <atomic>
#include <exception>
#include <mutex>

#include <oneapi/tbb/info.h>
#include <oneapi/tbb/parallel_for.h>
#include <oneapi/tbb/task_arena.h>

#include <kouten/core/error.h>

#include "core/src/platform/system.h"
#include "core/src/threads/float_mode.h"

namespace kouten {
namespace {

std::atomic<bool> has_lost_workers = false;

/// A forked child has none of oneTBB's workers, and may have the locks that they held. So once they
/// may have been started, a child does all its work on the calling thread.
bool mayUseWorkers() {
    [[maybe_unused]] static const bool registered =
        callInForkedChildren([] { has_lost_workers = true; });
    return !has_lost_workers;
}

}  // namespace

void checkThreadCount(int threads) {
    if (threads < 0) {
        throw Error("the number of threads must be positive, or 0 for all");
    }
}

int threadCountOf(int threads) {
    if (threads != 0) {
        return threads;
    }
    return mayUseWorkers() ? tbb::info::default_concurrency() : 1;
}

void withThreads(int threads, const std::function<void()>& work) {
    checkThreadCount(threads);
    if (threads == 0 || !mayUseWorkers() || threads >= tbb::this_task_arena::max_concurrency()) {
        work();
    } else {
        tbb::task_arena(threads).execute(work);
    }
}

void forEachBlock(std::size_t count, std::size_t block_size, int threads,
                  const std::function<void(std::size_t begin, std::size_t end)>& work) {
    checkThreadCount(threads);
    const std::size_t blocks = (count + block_size - 1) / block_size;
    const auto run = [&](std::size_t block) {
        const DefaultFloatMode float_mode;
        work(block * block_size, std::min(count, (block + 1) * block_size));
    };

    if (threads == 1 || blocks <= 1 || !mayUseWorkers()) {
        for (std::size_t block = 0; block < blocks; ++block) {
            run(block);
        }
        return;
    }

    std::mutex failure_mutex;
    std::exception_ptr failure;
    std::atomic<std::size_t> failed_block = blocks;
    const auto run_and_catch = [&](std::size_t block) {
        try {
            if (block < failed_block) {
                run(block);
            }
        } catch (...) {
            const std::scoped_lock lock(failure_mutex);
            if (block < failed_block) {
                failed_block = block;
                failure = std::current_exception();
            }
        }
    };

    withThreads(threads, [&] { tbb::parallel_for(std::size_t{0}, blocks, run_and_catch); });
    if (failure) {
        std::rethrow_exception(failure);
    }
}

}  // namespace kouten
