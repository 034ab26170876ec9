#include "python/src/gil.h"

#include <chrono>
#include <optional>
#include <thread>

#include "core/src/platform/system.h"

namespace kouten::python {
namespace {

// The GIL guards both.
int calls_without_gil = 0;
std::optional<std::thread::id> exiting_thread;

void waitForCalls() {
    exiting_thread = std::this_thread::get_id();
    while (calls_without_gil > 0) {
        const nb::gil_scoped_release released;
        std::this_thread::sleep_for(std::chrono::milliseconds(1));
    }
}

}  // namespace

WithoutGil::WithoutGil() {
    if (!exiting_thread) {
        ++calls_without_gil;
        state_ = PyEval_SaveThread();
    }
}

WithoutGil::~WithoutGil() {
    if (state_ != nullptr) {
        PyEval_RestoreThread(state_);
        --calls_without_gil;
    }
}

void checkSignals() {
    const nb::gil_scoped_acquire gil;
    if (exiting_thread && exiting_thread != std::this_thread::get_id()) {
        PyErr_SetNone(PyExc_SystemExit);
        throw nb::python_error();
    }
    if (PyErr_CheckSignals() != 0) {
        throw nb::python_error();
    }
}

void waitForCallsAtExit() {
    nb::module_::import_("atexit").attr("register")(nb::cpp_function(waitForCalls));
    callInForkedChildren([] { calls_without_gil = 0; });
}

}  // namespace kouten::python
