#pragma once

#include "python/src/module.h"

namespace kouten::python {

/// Releases the GIL while it lives, unless the interpreter has begun to exit.
class WithoutGil {
public:
    WithoutGil();
    ~WithoutGil();

    WithoutGil(const WithoutGil&) = delete;
    WithoutGil& operator=(const WithoutGil&) = delete;

private:
    PyThreadState* state_ = nullptr;
};

template <typename Work>
auto whileReleased(const Work& work) {
    const WithoutGil released;
    return work();
}

/// Raises KeyboardInterrupt after Ctrl-C, or whatever else a signal's handler raises. A daemon
/// thread gets SystemExit once the interpreter has begun to exit.
void checkSignals();

/// Python ends a daemon thread where it next asks for the GIL, which C++ frames do not survive. So
/// this has the interpreter wait, at its exit, for the calls that are under way.
void waitForCallsAtExit();

}  // namespace kouten::python
