#pragma once

// The extension `kouten._core`. The Python files check and broadcast the arguments and make the
// arrays for the results; this fills them.

#include <nanobind/nanobind.h>

namespace kouten::python {

namespace nb = nanobind;

void bindModels(nb::module_& module);
void bindRays(nb::module_& module);
void bindPoints(nb::module_& module);
void bindPairs(nb::module_& module);
void bindMotion(nb::module_& module);
void bindImpact(nb::module_& module);
void bindWorld(nb::module_& module);

}  // namespace kouten::python
