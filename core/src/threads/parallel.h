#pragma once

#include <cstddef>
#include <functional>

namespace kouten {

/// Throws Error unless `threads` is a count, or 0 for every core.
void checkThreadCount(int threads);

/// `threads`, or if that is 0, the number of cores that this process may use.
int threadCountOf(int threads);

/// Runs `work`, and whatever parallel work it starts, on at most `threads` threads (0: all).
void withThreads(int threads, const std::function<void()>& work);

/// Calls `work(begin, end)` for each block of `block_size` indices in [0, count). The blocks do not
/// depend on the thread count. With one thread or one block, all runs on the caller's thread.
/// Each block runs in the default floating-point mode.
/// If several blocks throw, the first one's exception is the one passed on.
void forEachBlock(std::size_t count, std::size_t block_size, int threads,
                  const std::function<void(std::size_t begin, std::size_t end)>& work);

}  // namespace kouten
