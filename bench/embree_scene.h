#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include <embree3/rtcore.h>

#include "bench/workloads.h"

namespace kouten::bench {

/// Embree gets its input already in float, so that converting it is not counted against it.
struct FloatRay {
    std::array<float, 3> origin;
    std::array<float, 3> direction;
};

struct FloatMesh {
    explicit FloatMesh(const Workload& mesh);

    std::vector<std::array<float, 3>> positions;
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

std::vector<FloatRay> toFloat(std::span<const Ray> rays);

/// One mesh in Embree, built and cast on one thread.
class EmbreeScene {
public:
    enum class Mode { Default, Robust, HighQuality };

    EmbreeScene(const FloatMesh& mesh, Mode mode);
    ~EmbreeScene();

    EmbreeScene(const EmbreeScene&) = delete;
    EmbreeScene& operator=(const EmbreeScene&) = delete;

    /// Replaces the tree with a new one.
    void rebuild();

    void castNearest(std::span<const FloatRay> rays, std::span<EmbreeHit> hits) const;
    void castAny(std::span<const FloatRay> rays, std::span<std::uint8_t> answers) const;

    /// Casts a picture's rays, given row by row, as coherent packets of 4 by 2.
    void castPackets(std::span<const FloatRay> rays, std::size_t width,
                     std::span<EmbreeHit> hits) const;

private:
    const FloatMesh& mesh_;
    Mode mode_;
    RTCDevice device_;
    RTCScene scene_ = nullptr;
};

}  // namespace kouten::bench
