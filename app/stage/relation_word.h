#pragma once

#include <string_view>

#include <kouten/collision/manifold.h>

namespace kouten::app {

/// What the command and the viewer call a relation.
inline std::string_view relationWord(Relation relation) {
    switch (relation) {
        case Relation::Separate:
            return "separate";
        case Relation::Touching:
            return "touching";
        case Relation::Intersecting:
            return "intersecting";
        case Relation::Contains:
            return "contains";
        case Relation::Contained:
            break;
    }
    return "contained";
}

}  // namespace kouten::app
