#pragma once

#include <kouten/collision/shape.h>

namespace kouten::python {

/// Keeps nanobind from taking the variant apart.
struct AnyShape {
    Shape shape;
};

}  // namespace kouten::python
