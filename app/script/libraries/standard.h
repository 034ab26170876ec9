#pragma once

#include "app/script/library.h"

namespace kouten::script {

Library systemLibrary();
Library mathLibrary();

}  // namespace kouten::script
