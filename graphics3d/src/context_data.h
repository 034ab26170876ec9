#pragma once

#include "graphics3d/src/object_table.h"

namespace kouten::graphics3d {

struct ContextData {
    ObjectTable objects;
};

ContextData& currentContext();

}  // namespace kouten::graphics3d
