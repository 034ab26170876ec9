#include "collision/src/query/pair/mesh/contact_normals.h"

#include <algorithm>
#include <cmath>
#include <optional>
#include <utility>

namespace kouten::detail {
namespace {

/// The normal of a face, on the side where the other mesh belongs, if that is known. A surface that
/// is no solid can be met from behind. The other's centre shows the side if the surface is flat, or
/// the other is small beside it.
std::optional<Vec3> normalTowardOther(const Facet& face, const PlacedMesh& own,
                                      const PlacedMesh& other, double tolerance) {
    constexpr double kSmallShare = 0.5;

    if (face.bounds_solid) {
        return face.normal;
    }
    const auto height = [&](const PlacedMesh& mesh) {
        return glm::dot(mesh.center() - face.corners[0], face.normal);
    };
    if (std::abs(height(other)) > tolerance &&
        (std::abs(height(own)) <= tolerance || other.diagonal() < kSmallShare * own.diagonal())) {
        return height(other) > 0 ? face.normal : -face.normal;
    }
    return std::nullopt;
}

std::pair<Vec3, NormalQuality> normalOfFlushFaces(const TriangleContact& touch, const PlacedMesh& a,
                                                  const PlacedMesh& b) {
    const bool face_one_way = glm::dot(touch.a.normal, touch.b.normal) > 0;
    if (touch.b.bounds_solid) {
        // Solids whose faces lie on each other and face one way are side by side.
        return {-touch.b.normal,
                touch.a.bounds_solid && face_one_way ? NormalQuality::Ghost : NormalQuality::Face};
    }
    if (const auto toward_b = normalTowardOther(touch.a, a, b, touch.tolerance)) {
        return {*toward_b, NormalQuality::Face};
    }
    if (const auto toward_a = normalTowardOther(touch.b, b, a, touch.tolerance)) {
        return {-*toward_a, NormalQuality::Face};
    }
    return {touch.a.normal, face_one_way ? NormalQuality::Ghost : NormalQuality::Face};
}

/// The side of a mesh's face on which a facet of the other mesh rests: 1 in front, -1 behind, and 0
/// if it reaches across. Nothing rests behind the face of a solid.
double restingSide(const Facet& facet, const Facet& under, double tolerance) {
    if (facet.lowest() >= -tolerance) {
        return 1;
    }
    return facet.highest() <= tolerance && !under.bounds_solid ? -1 : 0;
}

std::pair<Vec3, NormalQuality> normalOfTouch(const TriangleContact& touch, const PlacedMesh& a,
                                             const PlacedMesh& b) {
    if (touch.a.normal == Vec3(0) || touch.b.normal == Vec3(0)) {
        // Placing a sliver can round its area away.
        return {touch.manifold.normal, NormalQuality::Ghost};
    }
    if (touch.isFlush()) {
        // Faces that share no area may be the walls of two things that are stacked.
        const auto [normal, quality] = normalOfFlushFaces(touch, a, b);
        const bool share_area = touch.manifold.contacts.size() > 2;
        return {normal, share_area ? quality : std::max(quality, NormalQuality::OneSided)};
    }

    const double side_of_a = restingSide(touch.b, touch.a, touch.tolerance);
    const double side_of_b = restingSide(touch.a, touch.b, touch.tolerance);
    if (side_of_a != 0) {
        return {side_of_a * touch.a.normal,
                side_of_b == 0 ? NormalQuality::OneSided : NormalQuality::Unsure};
    }
    if (side_of_b != 0) {
        return {-side_of_b * touch.b.normal, NormalQuality::OneSided};
    }
    return {touch.manifold.normal, NormalQuality::Unsure};
}

}  // namespace

NormalQuality correctNormal(TriangleContact& touch, const PlacedMesh& a, const PlacedMesh& b) {
    const auto [normal, quality] = normalOfTouch(touch, a, b);
    touch.manifold.normal = normal + 0.0;
    return quality;
}

}  // namespace kouten::detail
