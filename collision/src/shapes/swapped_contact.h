#pragma once

#include <kouten/collision/manifold.h>

namespace kouten::detail {

/// The same contact, with A and B exchanged. Taking the normal from zero leaves no -0 in it.
inline Contact swappedContact(const Contact& contact) {
    return {contact.point_b, contact.point_a,    0.0 - contact.normal,
            contact.depth,   contact.triangle_b, contact.triangle_a};
}

}  // namespace kouten::detail
