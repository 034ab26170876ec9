#include "python/src/module.h"

#include <exception>

#include <kouten/core/error.h>

#include "python/src/gil.h"

// NOLINTNEXTLINE(performance-unnecessary-value-param, modernize-avoid-c-arrays): the macro's own.
NB_MODULE(_core, module) {
    using namespace kouten::python;

    // A daemon thread may still hold objects when the interpreter ends.
    nb::set_leak_warnings(false);
    nb::register_exception_translator([](const std::exception_ptr& failure, void* /*payload*/) {
        try {
            std::rethrow_exception(failure);
        } catch (const kouten::Error& error) {
            PyErr_SetString(PyExc_ValueError, error.what());
        }
    });

    waitForCallsAtExit();

    module.attr("version") = KOUTEN_VERSION;
    bindModels(module);
    bindRays(module);
    bindPoints(module);
    bindPairs(module);
    bindMotion(module);
    bindImpact(module);
    bindWorld(module);
}
