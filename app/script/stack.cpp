#include "app/script/stack.h"

#include <pthread.h>

#include <algorithm>
#include <exception>
#include <system_error>

#include <kouten/core/error.h>

namespace kouten::script {
namespace {

/// The most that AddressSanitizer can throw an exception through.
constexpr std::size_t kLargeStackBytes = std::size_t{64} << 20;

std::uintptr_t findStackFloor() {
    pthread_attr_t attributes;
    void* bottom = nullptr;
    std::size_t size = 0;
    if (::pthread_getattr_np(::pthread_self(), &attributes) != 0) {
        throw Error("cannot find the size of the stack");
    }
    ::pthread_attr_getstack(&attributes, &bottom, &size);
    ::pthread_attr_destroy(&attributes);

    const std::size_t usable = std::min(size, kLargeStackBytes) / 8 * 7;
    return reinterpret_cast<std::uintptr_t>(bottom) + size - usable;
}

struct StackJob {
    const std::function<void()>& work;
    std::exception_ptr failure;
};

void* runStackJob(void* address) {
    StackJob& job = *static_cast<StackJob*>(address);
    try {
        job.work();
    } catch (...) {
        job.failure = std::current_exception();
    }
    return nullptr;
}

}  // namespace

StackGuard::StackGuard() {
    thread_local const std::uintptr_t floor = findStackFloor();
    floor_ = floor;
}

void withLargeStack(const std::function<void()>& work) {
    // std::thread cannot be given a stack size.
    StackJob job{work, nullptr};
    pthread_attr_t attributes;
    pthread_t thread{};
    ::pthread_attr_init(&attributes);
    ::pthread_attr_setstacksize(&attributes, kLargeStackBytes);
    const int failure = ::pthread_create(&thread, &attributes, runStackJob, &job);
    ::pthread_attr_destroy(&attributes);
    if (failure != 0) {
        throw Error("cannot start the script's thread: " +
                    std::generic_category().message(failure));
    }
    ::pthread_join(thread, nullptr);
    if (job.failure) {
        std::rethrow_exception(job.failure);
    }
}

}  // namespace kouten::script
