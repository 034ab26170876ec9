#pragma once

#include "graphics3d/src/gui/session.h"
#include "graphics3d/src/object_table.h"

namespace kouten::graphics3d {

struct ContextData {
    ObjectTable objects;
    Session session;
};

ContextData& currentContext();

}  // namespace kouten::graphics3d
