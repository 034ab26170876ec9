#include "collision/src/contact/convex/contacts.h"

#include <algorithm>
#include <utility>

#include "collision/src/contact/convex/clipping.h"
#include "collision/src/contact/convex/directions.h"

namespace kouten::detail::convex {
namespace {

/// Where a ray from a point of a core's face leaves the shape. On a capsule that leans, that is
/// more than a radius away.
Vec3 surfaceOver(const Core& core, const Vec3& point, const Vec3& direction) {
    if (core.kind != Core::Kind::Segment || core.radius == 0) {
        return point;
    }
    const Vec3 axis = directionOf(core.corners[1] - core.corners[0]);
    const double cosine = glm::dot(axis, direction);
    const double sine = glm::length(glm::cross(axis, direction));
    const double room = glm::distance(point, core.corners[cosine > 0 ? 1 : 0]);
    if (core.radius * std::abs(cosine) < room * sine) {
        return point + direction * (core.radius / sine);
    }

    // The ray leaves through the round end.
    const double miss = room * sine;
    const double half_chord = std::sqrt(std::max((core.radius - miss) * (core.radius + miss), 0.0));
    return point + direction * (room * std::abs(cosine) + half_chord);
}

/// Contacts at those of the pairs where the shapes meet. A depth is negative across a slight gap.
std::vector<Contact> contactsAt(const std::vector<PointPair>& pairs, const Core& a, const Core& b,
                                const Vec3& normal, double slack) {
    std::vector<Contact> contacts;
    contacts.reserve(pairs.size() + 1);
    for (const PointPair& pair : pairs) {
        const Vec3 point_a = surfaceOver(a, pair.on_a, normal);
        const Vec3 point_b = surfaceOver(b, pair.on_b, -normal);
        const double depth = glm::dot(point_a - point_b, normal);
        if (depth >= -slack) {
            contacts.push_back({point_a, point_b, normal, depth});
        }
    }
    return contacts;
}

/// Keeps the first contact, and up to three more that each lie farthest outside those before them.
/// None is kept for being at most `slack` outside.
void keepWidest(std::vector<Contact>& contacts, double slack) {
    const Vec3 normal = contacts[0].normal;
    const auto point = [&](std::size_t index) { return contacts[index].point_a; };
    std::size_t kept = 1;
    const auto keep_farthest = [&](const auto& distance_of) {
        const auto rest = contacts.begin() + static_cast<std::ptrdiff_t>(kept);
        const auto farthest = std::ranges::max_element(
            rest, contacts.end(), {}, [&](const Contact& c) { return distance_of(c.point_a); });
        if (farthest == contacts.end() || distance_of(farthest->point_a) <= slack) {
            return false;
        }
        std::iter_swap(rest, farthest);
        ++kept;
        return true;
    };
    const auto right_of = [&](std::size_t from, std::size_t to) {
        const Vec3 right = directionOf(glm::cross(point(to) - point(from), normal));
        return [right, start = point(from)](const Vec3& p) { return glm::dot(right, p - start); };
    };

    const auto from_first = [&](const Vec3& p) {
        return glm::length(partAcross(p - point(0), normal));
    };
    if (keep_farthest(from_first)) {
        const auto beyond_first = right_of(0, 1);
        if (keep_farthest([&](const Vec3& p) { return std::abs(beyond_first(p)); })) {
            const double turn = beyond_first(point(2)) < 0 ? 1 : -1;
            const auto beyond_second = right_of(1, 2);
            const auto beyond_third = right_of(2, 0);
            keep_farthest([&](const Vec3& p) {
                return std::max(
                    {turn * beyond_first(p), turn * beyond_second(p), turn * beyond_third(p)});
            });
        }
    }
    contacts.resize(kept);
}

/// The contacts round the patch in which the faces or edges of two shapes meet.
std::vector<Contact> contactsOfPatch(const Core& a, const Core& b, const Vec3& normal,
                                     double slack) {
    if (a.kind == Core::Kind::Point || b.kind == Core::Kind::Point) {
        return {};
    }
    const Face face_of_a = faceToward(a, normal, slack);
    const Face face_of_b = faceToward(b, -normal, slack);
    std::vector<PointPair> pairs = overlapOfFaces(face_of_a, face_of_b, normal, noiseOf(a, b));

    // Of an edge that runs along a face's rim, clipping keeps whatever rounding leaves inside.
    if (const auto ends = overlapOfEdges(face_of_a, face_of_b, normal, slack)) {
        pairs.insert(pairs.end(), ends->begin(), ends->end());
    }
    return contactsAt(pairs, a, b, normal, slack);
}

}  // namespace

std::vector<Contact> contactsOf(const Core& a, const Core& b, const Separation& separation,
                                double tolerance) {
    const Vec3& normal = separation.normal;
    const double depth = (a.radius + b.radius) - separation.distance;
    const double noise = noiseOf(a, b) + 8 * kRoundoff * (a.radius + b.radius);
    const double slack = std::max(tolerance, noise);

    std::vector<Contact> contacts = contactsOfPatch(a, b, normal, slack);
    auto deepest = std::ranges::max_element(contacts, {}, &Contact::depth);
    if (deepest == contacts.end() || std::abs(deepest->depth - depth) > 2 * noise) {
        const PointPair points = pointsOf(separation, a, b);
        contacts.push_back(
            {points.on_a + normal * a.radius, points.on_b - normal * b.radius, normal});
        deepest = contacts.end() - 1;
    }
    deepest->depth = depth;
    std::iter_swap(contacts.begin(), deepest);
    keepWidest(contacts, slack);

    for (Contact& contact : contacts) {
        contact.depth = std::max(0.0, std::min(contact.depth, depth));
    }
    return contacts;
}

}  // namespace kouten::detail::convex
