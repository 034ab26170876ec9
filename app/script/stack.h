#pragma once

// The parser, the checker and the evaluator recurse as deeply as the script does. They watch the
// stack itself, not a count, since a frame's size depends on the compiler and its sanitizers.

#include <cstdint>
#include <functional>

#include "core/src/platform/compiler.h"

namespace kouten::script {

class StackGuard {
public:
    /// Watches the calling thread.
    StackGuard();

    /// Whether no more is left than library functions may need.
    bool isLow() const { return stackAddress() < floor_; }

private:
    std::uintptr_t floor_;
};

/// Runs `work` on a thread with room for tens of thousands of a script's calls, and waits for it.
/// What it throws is passed on.
void withLargeStack(const std::function<void()>& work);

}  // namespace kouten::script
