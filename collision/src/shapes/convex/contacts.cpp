#include "collision/src/shapes/convex/contacts.h"

#include <algorithm>
#include <array>
#include <utility>

#include "collision/src/shapes/convex/clipping.h"
#include "collision/src/shapes/convex/directions.h"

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

/// Manifold reduction. It picks the first contact, and up to three more that each lie farthest
/// outside those before them. None is picked for being at most `slack` outside.
class ManifoldReducer {
public:
    ManifoldReducer(std::vector<Contact>& contacts, double slack)
        : contacts_(contacts), normal_(contacts[0].normal), slack_(slack) {}

    /// Moves the picked contacts to the front, and returns their number.
    std::size_t pick() {
        const auto from_first = [&](const Vec3& p) {
            return glm::length(perpendicularPart(p - point(0), normal_));
        };
        if (!pickFarthest(from_first) || picked_ == contacts_.size()) {
            return picked_;
        }

        const Vec3 side = rightOf(0, 1);
        if (pickFarthest([&](const Vec3& p) { return std::abs(glm::dot(side, p - point(0))); })) {
            pickOutsideTriangle(glm::dot(side, point(2) - point(0)) < 0 ? 1 : -1);
        } else {
            // They lie in a line, of which the first need not be an end.
            const Vec3 backward = glm::cross(side, normal_);
            pickFarthest([&](const Vec3& p) { return glm::dot(backward, p - point(0)); });
        }
        return picked_;
    }

private:
    const Vec3& point(std::size_t index) const { return contacts_[index].point_a; }

    Vec3 rightOf(std::size_t from, std::size_t to) const {
        return directionOf(glm::cross(point(to) - point(from), normal_));
    }

    /// `turn` is 1 if the first three run anticlockwise about the normal, and otherwise -1.
    void pickOutsideTriangle(double turn) {
        const std::array outward{rightOf(0, 1) * turn, rightOf(1, 2) * turn, rightOf(2, 0) * turn};
        pickFarthest([&](const Vec3& p) {
            return std::max({glm::dot(outward[0], p - point(0)), glm::dot(outward[1], p - point(1)),
                             glm::dot(outward[2], p - point(2))});
        });
    }

    template <typename Measure>
    bool pickFarthest(const Measure& distance_of) {
        std::size_t farthest = picked_;
        double widest = slack_;
        for (std::size_t index = picked_; index < contacts_.size(); ++index) {
            const double distance = distance_of(point(index));
            farthest = distance > widest ? index : farthest;
            widest = std::max(widest, distance);
        }
        if (widest == slack_) {
            return false;
        }
        std::swap(contacts_[picked_++], contacts_[farthest]);
        return true;
    }

    std::vector<Contact>& contacts_;
    Vec3 normal_;
    double slack_;
    std::size_t picked_ = 1;
};

/// Of the contacts that have a depth to within `noise`, one at a corner of the patch, if any.
Contact* outermostAtDepth(std::vector<Contact>& contacts, double depth, double noise) {
    Vec3 middle(0);
    for (const Contact& contact : contacts) {
        middle += contact.point_a * (1 / static_cast<double>(contacts.size()));
    }

    Contact* outermost = nullptr;
    double widest = -1;
    for (Contact& contact : contacts) {
        const double square = lengthSquared(contact.point_a - middle);
        if (std::abs(contact.depth - depth) <= noise && square > widest) {
            outermost = &contact;
            widest = square;
        }
    }
    return outermost;
}

/// The contacts round the patch in which the faces or edges of two shapes meet.
std::vector<Contact> clippedContacts(const Core& a, const Core& b, const Vec3& normal,
                                     double slack) {
    if (a.kind == Core::Kind::Point || b.kind == Core::Kind::Point) {
        return {};
    }
    const Face face_of_a = supportingFace(a, normal, slack);
    const Face face_of_b = supportingFace(b, -normal, slack);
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

    std::vector<Contact> contacts = clippedContacts(a, b, normal, slack);
    Contact* deepest = outermostAtDepth(contacts, depth, 2 * noise);
    if (deepest == nullptr) {
        const PointPair points = witnessPointsOf(separation, a, b);
        contacts.push_back(
            {points.on_a + normal * a.radius, points.on_b - normal * b.radius, normal});
        deepest = &contacts.back();
    }
    deepest->depth = depth;
    std::swap(contacts[0], *deepest);
    contacts.resize(ManifoldReducer(contacts, slack).pick());

    for (Contact& contact : contacts) {
        contact.depth = std::max(0.0, std::min(contact.depth, depth));
    }
    return contacts;
}

}  // namespace kouten::detail::convex
