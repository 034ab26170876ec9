#pragma once

#include <cstddef>
#include <vector>

#include <kouten/collision/manifold.h>

namespace kouten::detail {

/// How surely a contact's normal is that of the whole surface, and not just of two triangles.
enum class Footing { Face, OneSided, Unsure };

/// Gathers the contacts of many triangles, in bounded memory, and keeps the most telling.
class ContactSet {
public:
    /// Points within about `tolerance` of each other are one, and so are depths below it.
    ContactSet(std::size_t most, double tolerance) : most_(most), tolerance_(tolerance) {}

    bool isEmpty() const { return entries_.empty(); }

    /// Takes in the contacts of one pair, and names its triangles in them.
    void add(const Manifold& pair, Footing footing, std::uint32_t triangle_a,
             std::uint32_t triangle_b = 0);

    /// The manifold of shapes that meet at these contacts, of which there must be some.
    Manifold toManifold(bool intersects);

private:
    struct Entry {
        Contact contact;
        Footing footing;
    };

    bool isBetter(const Entry& a, const Entry& b) const;

    /// Leaves the best entry of each place, and the best of all first.
    void mergeEqualPlaces();

    /// Among equals, one at a corner of the patch that they make.
    const Entry& outermostOfTheBest() const;

    /// Leaves one of the best and then, again and again, the one farthest from those kept.
    void spreadOut(std::size_t count);

    std::size_t most_;
    double tolerance_;
    bool converged_ = true;
    std::vector<Entry> entries_;
};

}  // namespace kouten::detail
