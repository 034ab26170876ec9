#pragma once

#include "app/script/bind.h"

namespace kouten::script {

/// `round(x, digits, mode)`, and the constants for its modes.
void bindRounding(Binder& bind);

}  // namespace kouten::script
