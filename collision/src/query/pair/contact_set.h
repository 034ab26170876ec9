#pragma once

#include <cstddef>
#include <functional>
#include <utility>
#include <vector>

#include <kouten/collision/manifold.h>

namespace kouten::detail {

/// How surely a contact's normal is that of the whole surface, and not just of two triangles. A
/// ghost's is known not to be, as where it points along a flat floor from an inner edge.
enum class Footing { Face, OneSided, Unsure, Ghost };

using GhostTest = std::function<bool(const Contact&)>;

/// Gathers the contacts of many triangles, in bounded memory, and keeps the most telling.
class ContactSet {
public:
    /// Points within about `tolerance` of each other are one, and so are depths below it.
    /// `is_ghost` is asked only about contacts that are not on a face's footing.
    ContactSet(std::size_t most, double tolerance, GhostTest is_ghost = {})
        : most_(most), tolerance_(tolerance), is_ghost_(std::move(is_ghost)) {}

    bool isEmpty() const { return entries_.empty(); }

    /// Takes in the contacts of one pair, and names its triangles in them.
    void add(const Manifold& pair, Footing footing, std::uint32_t triangle_a,
             std::uint32_t triangle_b = 0);

    /// Takes in a contact whose normal is known to be right.
    void add(const Contact& contact);

    /// The manifold of shapes that meet at these contacts, of which there must be some. Its depth
    /// and normal are those of the deepest.
    Manifold toManifold(Relation relation);

private:
    struct Entry {
        Contact contact;
        Footing footing;
    };

    void addEntry(const Entry& entry);

    bool isBetter(const Entry& a, const Entry& b) const;

    /// Leaves at most `count` entries, with one of the best first.
    void thinOut(std::size_t count);

    /// Does so only if the deepest contact is real. If not, the shapes are so deep in each other
    /// that any normal is a guess, and the few that pass by chance would mark the place badly.
    void dropGhosts();

    /// Leaves the first entry of each place.
    void mergeEqualPlaces();

    /// Among equals, one at a corner of the patch that they make.
    const Entry& outermostOfTheBest() const;

    /// Leaves one of the best and then, again and again, the one farthest from those kept.
    void spreadOut(std::size_t count);

    std::size_t most_;
    double tolerance_;
    GhostTest is_ghost_;
    bool converged_ = true;
    std::vector<Entry> entries_;
};

}  // namespace kouten::detail
