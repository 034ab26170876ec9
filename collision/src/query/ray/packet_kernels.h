#pragma once

// Casting 64 rays from one origin as a packet. Each call runs the version for the best instruction
// set of the processor, and all versions give the same results.

#include <array>
#include <cstddef>
#include <cstdint>
#include <limits>

#include <kouten/collision/ray.h>
#include <kouten/collision/target.h>

namespace kouten::detail {

inline constexpr std::size_t kPacketSide = 8;
inline constexpr std::size_t kPacketSize = kPacketSide * kPacketSide;

/// One value for each ray of a packet.
template <typename T>
struct alignas(64) PerRay : std::array<T, kPacketSize> {};

/// One vector for each, axis by axis.
struct PacketVectors : std::array<PerRay<double>, 3> {
    Vec3 get(std::size_t ray) const { return {(*this)[0][ray], (*this)[1][ray], (*this)[2][ray]}; }

    void set(std::size_t ray, const Vec3& vector) {
        (*this)[0][ray] = vector.x;
        (*this)[1][ray] = vector.y;
        (*this)[2][ray] = vector.z;
    }
};

/// Rays that differ in nothing but their directions, and have no source. They are quickest if each
/// run of 8, and of 16, lies close together.
struct RayPacket {
    /// It is valid, and its direction is not used.
    Ray shared;

    PacketVectors directions;

    Ray operator[](std::size_t ray) const {
        Ray result = shared;
        result.direction = directions.get(ray);
        return result;
    }
};

/// A miss has an infinite distance, and nothing else is set for it.
struct PacketHits {
    PerRay<double> distances;
    PerRay<std::uint32_t> objects;
    PerRay<std::uint32_t> triangles;

    // These are set only for a cast that measures surfaces.
    PacketVectors points;
    PacketVectors normals;
    PerRay<double> u;
    PerRay<double> v;
    PerRay<std::uint8_t> front_faces;

    bool isHit(std::size_t ray) const {
        return distances[ray] < std::numeric_limits<double>::infinity();
    }

    Hit operator[](std::size_t ray) const {
        return {distances[ray], points.get(ray), normals.get(ray), u[ray],
                v[ray],         objects[ray],    triangles[ray],   front_faces[ray] != 0};
    }

    void set(std::size_t ray, const Hit& hit) {
        distances[ray] = hit.distance;
        objects[ray] = hit.object;
        triangles[ray] = hit.triangle;
        points.set(ray, hit.point);
        normals.set(ray, hit.normal);
        u[ray] = hit.u;
        v[ray] = hit.v;
        front_faces[ray] = hit.front_face ? 1 : 0;
    }
};

struct PacketCast {
    TargetView target;
    const QueryOptions& options;

    /// Whether more is wanted of a hit than its distance, object and triangle.
    bool measures_surfaces;
};

inline constexpr std::uint64_t kEveryRay = ~std::uint64_t{0};

/// Finds the nearest hits, and returns a bit for each ray that must be cast again on its own: one
/// that float leaves uncertain, or all, if they spread too widely or over too many triangles.
std::uint64_t castPacket(const PacketCast& cast, const RayPacket& rays, PacketHits& hits);

}  // namespace kouten::detail
