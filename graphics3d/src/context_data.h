#pragma once

#include <kouten/graphics3d/context.h>

#include "graphics3d/src/gui/session.h"
#include "graphics3d/src/object_table.h"

namespace kouten::graphics3d {

struct detail::ContextData {
    ObjectTable objects;
    Session session;
};

using detail::ContextData;

ContextData& currentContext();

}  // namespace kouten::graphics3d
