#include <utility>

#include <kouten/collision/relate.h>

#include "collision/src/shapes/swapped_contact.h"

namespace kouten {

Manifold swapped(Manifold manifold) {
    if (manifold.relation == Relation::Contains) {
        manifold.relation = Relation::Contained;
    } else if (manifold.relation == Relation::Contained) {
        manifold.relation = Relation::Contains;
    }

    // Subtracting from zero, unlike negating, never gives -0.
    std::swap(manifold.point_a, manifold.point_b);
    manifold.normal = 0.0 - manifold.normal;
    for (Contact& contact : manifold.contacts) {
        contact = detail::swappedContact(contact);
    }
    return manifold;
}

}  // namespace kouten
