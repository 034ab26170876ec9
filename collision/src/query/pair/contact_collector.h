#pragma once

#include <cstddef>
#include <functional>
#include <utility>
#include <vector>

#include <kouten/collision/manifold.h>

namespace kouten::detail {

/// How surely a contact's normal is that of the whole surface, and not just of two triangles. A
/// ghost contact's is known not to be, as where it points along a flat floor from an internal edge.
enum class NormalQuality { Face, OneSided, Unsure, Ghost };

using GhostTest = std::function<bool(const Contact&)>;

/// Gathers the contacts of many triangles, in bounded memory, and reduces them to a manifold.
class ContactCollector {
public:
    /// Points within about `tolerance` of each other are one, and so are depths below it.
    /// `is_ghost` is asked only about contacts whose normal is not a face's.
    ContactCollector(std::size_t max_contacts, double tolerance, GhostTest is_ghost = {})
        : max_contacts_(max_contacts), tolerance_(tolerance), is_ghost_(std::move(is_ghost)) {}

    bool isEmpty() const { return entries_.empty(); }

    /// Takes in the contacts of one pair, and names its triangles in them.
    void add(const Manifold& pair, NormalQuality quality, std::uint32_t triangle_a,
             std::uint32_t triangle_b = 0);

    /// Takes in a contact whose normal is known to be right.
    void add(const Contact& contact);

    /// The manifold of shapes that meet at these contacts, of which there must be some. Its depth
    /// and normal are those of the deepest.
    Manifold toManifold(Relation relation);

private:
    struct Entry {
        Contact contact;
        NormalQuality quality;
    };

    void addEntry(const Entry& entry);

    bool isBetter(const Entry& a, const Entry& b) const;

    /// Leaves at most `count` entries, with one of the best first.
    void reduce(std::size_t count);

    /// Does so only if the deepest contact is real. If not, the shapes are so deep in each other
    /// that any normal is a guess, and the few that pass by chance would mark the place badly.
    void dropGhosts();

    /// Leaves the first entry of each place.
    void weldDuplicates();

    /// Among equals, one at a corner of the patch that they make.
    const Entry& outermostOfTheBest() const;

    /// Leaves one of the best and then, again and again, the one farthest from those kept.
    void keepSpreadOut(std::size_t count);

    std::size_t max_contacts_;
    double tolerance_;
    GhostTest is_ghost_;
    bool converged_ = true;
    std::vector<Entry> entries_;
};

}  // namespace kouten::detail
