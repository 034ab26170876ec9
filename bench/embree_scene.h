#pragma once

#include <cstdint>
#include <span>
#include <vector>

#if KOUTEN_EMBREE_MAJOR == 3
#include <embree3/rtcore.h>
#else
#include <embree4/rtcore.h>
#endif

#include <kouten/core/placement.h>

#include "bench/workloads.h"

namespace kouten::bench {

/// Embree gets its input already in float, so that converting it is not counted against it.
struct FloatRay {
    glm::vec3 origin;
    glm::vec3 direction;
};

struct FloatMesh {
    explicit FloatMesh(const Workload& mesh);

    std::vector<glm::vec3> positions;
    std::vector<TriangleIndices> triangles;
};

/// What Embree reports of a ray. The distance is in units of its direction, and infinite on a miss.
struct EmbreeHit {
    float distance;
    std::uint32_t triangle;
    float u;
    float v;
    std::array<float, 3> normal;
};

struct EmbreeClosestPoint {
    float distance;
    glm::vec3 point;
    std::uint32_t triangle;
};

std::vector<FloatRay> toFloat(std::span<const Ray> rays);

/// Row by row, with directions of length 1.
std::vector<FloatRay> toFloat(const RayGrid& grid);

/// One mesh in Embree, or instances of it, built and queried on one thread.
class EmbreeScene {
public:
    /// All but `Default` and `HighQuality` use Embree's robust mode.
    enum class Mode { Default, Robust, HighQuality, Refit };

    /// The mesh must outlive the scene.
    EmbreeScene(const FloatMesh& mesh, Mode mode, std::span<const Placement> instances = {});
    ~EmbreeScene();

    EmbreeScene(const EmbreeScene&) = delete;
    EmbreeScene& operator=(const EmbreeScene&) = delete;

    /// Replaces the BVH with a new one.
    void rebuild();

    /// After the mesh's positions have changed.
    void refit();

    void castNearest(std::span<const FloatRay> rays, std::span<EmbreeHit> hits) const;
    void castAny(std::span<const FloatRay> rays, std::span<std::uint8_t> answers) const;

    /// The widest packet that this build of Embree runs natively on this processor.
    int packetWidth() const;

    /// Casts a picture's rays, given row by row, as coherent packets of that width, four pixels
    /// wide. Its sides must be multiples of four.
    void castPackets(std::span<const FloatRay> rays, std::size_t width,
                     std::span<EmbreeHit> hits) const;
    void castPackets(std::span<const FloatRay> rays, std::size_t width,
                     std::span<float> distances) const;

    /// For a scene without instances.
    void findClosest(std::span<const glm::vec3> points,
                     std::span<EmbreeClosestPoint> closest) const;

private:
    RTCScene newScene() const;

    const FloatMesh& mesh_;
    Mode mode_;
    std::span<const Placement> instances_;
    RTCDevice device_;
    RTCScene scene_ = nullptr;
};

}  // namespace kouten::bench
