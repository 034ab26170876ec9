#pragma once

#include "app/script/bind.h"

namespace kouten::script {

Library systemLibrary();
Library mathLibrary();
Library timeLibrary();
Library textLibrary();
Library fileLibrary();

// Parts of System.

/// `round(x, digits, mode)`, and the constants for its modes.
void bindRounding(Binder& bind);

/// `open`, and all else that reads or writes.
void bindFileAccess(Binder& bind);

}  // namespace kouten::script
