#include "bench/embree_scene.h"

#include <limits>
#include <utility>

#include <glm/gtc/type_ptr.hpp>

#include <kouten/core/error.h>

namespace kouten::bench {
namespace {

constexpr float kNoHit = std::numeric_limits<float>::infinity();

/// The calls that differ between Embree 3 and 4.
class EmbreeCalls {
public:
#if RTC_VERSION_MAJOR == 3
    explicit EmbreeCalls(RTCScene scene, bool is_coherent = false) : scene_(scene) {
        rtcInitIntersectContext(&context_);
        context_.flags = is_coherent ? RTC_INTERSECT_CONTEXT_FLAG_COHERENT
                                     : RTC_INTERSECT_CONTEXT_FLAG_INCOHERENT;
    }

    void occluded(RTCRay& ray) {
        rtcOccluded1(scene_, &context_, &ray);
    }

    void intersect(RTCRayHit& ray) {
        rtcIntersect1(scene_, &context_, &ray);
    }

    template <typename Call, typename Packet>
    void intersect(Call call, const int* valid, Packet& packet) {
        call(valid, scene_, &context_, &packet);
    }

private:
    RTCIntersectContext context_{};
#else
    explicit EmbreeCalls(RTCScene scene, bool is_coherent = false) : scene_(scene) {
        rtcInitIntersectArguments(&arguments_);
        arguments_.flags =
            is_coherent ? RTC_RAY_QUERY_FLAG_COHERENT : RTC_RAY_QUERY_FLAG_INCOHERENT;
    }

    void occluded(RTCRay& ray) {
        rtcOccluded1(scene_, &ray);
    }

    void intersect(RTCRayHit& ray) {
        rtcIntersect1(scene_, &ray, &arguments_);
    }

    template <typename Call, typename Packet>
    void intersect(Call call, const int* valid, Packet& packet) {
        call(valid, scene_, &packet, &arguments_);
    }

private:
    RTCIntersectArguments arguments_{};
#endif

    RTCScene scene_;
};

RTCRay embreeRay(const FloatRay& ray) {
    return {.org_x = ray.origin.x,
            .org_y = ray.origin.y,
            .org_z = ray.origin.z,
            .dir_x = ray.direction.x,
            .dir_y = ray.direction.y,
            .dir_z = ray.direction.z,
            .tfar = kNoHit,
            .mask = ~0U};
}

template <typename Packet>
void readLane(const Packet& packet, std::size_t lane, EmbreeHit& result) {
    const auto& hit = packet.hit;
    result = {packet.ray.tfar[lane],
              hit.primID[lane],
              hit.u[lane],
              hit.v[lane],
              {hit.Ng_x[lane], hit.Ng_y[lane], hit.Ng_z[lane]}};
}

template <typename Packet>
void readLane(const Packet& packet, std::size_t lane, float& distance) {
    distance = packet.ray.tfar[lane];
}

template <typename Packet, typename Call, typename Result>
void castPacketsOf(Call call, RTCScene scene, std::span<const FloatRay> rays, std::size_t width,
                   std::span<Result> results) {
    constexpr std::size_t kRays = sizeof(Packet::ray.tfar) / sizeof(float);

    alignas(64) std::array<int, kRays> valid{};
    valid.fill(-1);
    EmbreeCalls calls(scene, true);
    Packet packet{};
    for (std::size_t row_start = 0; row_start < rays.size(); row_start += kRays / 4 * width) {
        for (std::size_t corner = row_start; corner < row_start + width; corner += 4) {
            const auto pixel = [&](std::size_t lane) {
                return corner + lane / 4 * width + lane % 4;
            };
            for (std::size_t lane = 0; lane < kRays; ++lane) {
                const FloatRay& ray = rays[pixel(lane)];
                packet.ray.org_x[lane] = ray.origin.x;
                packet.ray.org_y[lane] = ray.origin.y;
                packet.ray.org_z[lane] = ray.origin.z;
                packet.ray.dir_x[lane] = ray.direction.x;
                packet.ray.dir_y[lane] = ray.direction.y;
                packet.ray.dir_z[lane] = ray.direction.z;
                packet.ray.tfar[lane] = kNoHit;
                packet.ray.mask[lane] = ~0U;
                packet.hit.geomID[lane] = RTC_INVALID_GEOMETRY_ID;
            }

            calls.intersect(call, valid.data(), packet);
            for (std::size_t lane = 0; lane < kRays; ++lane) {
                readLane(packet, lane, results[pixel(lane)]);
            }
        }
    }
}

template <typename... Arguments>
void castWidePackets(int packet_width, Arguments... arguments) {
    if (packet_width == 16) {
        castPacketsOf<RTCRayHit16>(rtcIntersect16, arguments...);
    } else if (packet_width == 8) {
        castPacketsOf<RTCRayHit8>(rtcIntersect8, arguments...);
    } else {
        castPacketsOf<RTCRayHit4>(rtcIntersect4, arguments...);
    }
}

/// Embree leaves the test of a triangle to its user. This is the usual one, which finds the point's
/// Voronoi region from six dot products and stops at the first that fits.
glm::vec3 closestOnTriangle(const glm::vec3& point, const glm::vec3& a, const glm::vec3& b,
                            const glm::vec3& c) {
    const glm::vec3 ab = b - a;
    const glm::vec3 ac = c - a;
    const auto along_edges = [&](const glm::vec3& corner) {
        return glm::vec2(glm::dot(ab, point - corner), glm::dot(ac, point - corner));
    };
    const auto wedge = [](const glm::vec2& p, const glm::vec2& q) { return p.x * q.y - q.x * p.y; };

    const glm::vec2 from_a = along_edges(a);
    if (from_a.x <= 0 && from_a.y <= 0) {
        return a;
    }
    const glm::vec2 from_b = along_edges(b);
    if (from_b.x >= 0 && from_b.y <= from_b.x) {
        return b;
    }
    const glm::vec2 from_c = along_edges(c);
    if (from_c.y >= 0 && from_c.x <= from_c.y) {
        return c;
    }

    const glm::vec3 weights(wedge(from_b, from_c), wedge(from_c, from_a), wedge(from_a, from_b));
    if (weights.z <= 0 && from_a.x >= 0 && from_b.x <= 0) {
        return a + ab * (from_a.x / (from_a.x - from_b.x));
    }
    if (weights.y <= 0 && from_a.y >= 0 && from_c.y <= 0) {
        return a + ac * (from_a.y / (from_a.y - from_c.y));
    }
    const float past_b = from_b.y - from_b.x;
    const float before_c = from_c.x - from_c.y;
    if (weights.x <= 0 && past_b >= 0 && before_c >= 0) {
        return b + (c - b) * (past_b / (past_b + before_c));
    }
    return a + (ab * weights.y + ac * weights.z) / (weights.x + weights.y + weights.z);
}

struct ClosestPointQuery {
    const FloatMesh& mesh;
    EmbreeClosestPoint& closest;
};

bool offerTriangle(RTCPointQueryFunctionArguments* arguments) {
    const auto& [mesh, closest] = *static_cast<ClosestPointQuery*>(arguments->userPtr);
    RTCPointQuery& query = *arguments->query;
    const glm::vec3 from(query.x, query.y, query.z);
    const auto [a, b, c] = mesh.triangles[arguments->primID];
    const glm::vec3 point =
        closestOnTriangle(from, mesh.positions[a], mesh.positions[b], mesh.positions[c]);
    const float distance = glm::distance(from, point);
    if (!(distance < query.radius)) {
        return false;
    }
    query.radius = distance;
    closest = {distance, point, arguments->primID};
    return true;
}

}  // namespace

FloatMesh::FloatMesh(const Workload& mesh)
    : positions(mesh.positions.begin(), mesh.positions.end()), triangles(mesh.triangles) {
    positions.emplace_back(0);  // Embree reads 16 bytes at the last position.
}

std::vector<FloatRay> toFloat(std::span<const Ray> rays) {
    std::vector<FloatRay> result;
    for (const Ray& ray : rays) {
        result.push_back({ray.origin, ray.direction});
    }
    return result;
}

std::vector<FloatRay> toFloat(const RayGrid& grid) {
    std::vector<FloatRay> result;
    for (int row = 0; row < grid.height(); ++row) {
        for (int column = 0; column < grid.width(); ++column) {
            const Ray ray = grid.ray(column, row);
            result.push_back({ray.origin, glm::normalize(ray.direction)});
        }
    }
    return result;
}

EmbreeScene::EmbreeScene(const FloatMesh& mesh, Mode mode, std::span<const Placement> instances)
    : mesh_(mesh), mode_(mode), instances_(instances), device_(rtcNewDevice("threads=1")) {
    if (device_ == nullptr) {
        throw Error("Embree could not start");
    }
    rebuild();
}

EmbreeScene::~EmbreeScene() {
    rtcReleaseScene(scene_);
    rtcReleaseDevice(device_);
}

RTCScene EmbreeScene::newScene() const {
    RTCScene scene = rtcNewScene(device_);
    if (mode_ == Mode::Robust) {
        rtcSetSceneFlags(scene, RTC_SCENE_FLAG_ROBUST);
    } else if (mode_ == Mode::HighQuality) {
        rtcSetSceneBuildQuality(scene, RTC_BUILD_QUALITY_HIGH);
    } else if (mode_ == Mode::Refit) {
        // Only a dynamic scene of low quality keeps a BVH for each mesh, which it can refit.
        rtcSetSceneFlags(scene, RTC_SCENE_FLAG_ROBUST | RTC_SCENE_FLAG_DYNAMIC);
        rtcSetSceneBuildQuality(scene, RTC_BUILD_QUALITY_LOW);
    }
    return scene;
}

void EmbreeScene::rebuild() {
    const auto attach = [&](RTCGeometry geometry) {
        rtcCommitGeometry(geometry);
        rtcAttachGeometry(scene_, geometry);
        rtcReleaseGeometry(geometry);
    };

    if (scene_ != nullptr) {
        rtcReleaseScene(scene_);
    }
    scene_ = newScene();
    RTCGeometry geometry = rtcNewGeometry(device_, RTC_GEOMETRY_TYPE_TRIANGLE);
    rtcSetSharedGeometryBuffer(geometry, RTC_BUFFER_TYPE_VERTEX, 0, RTC_FORMAT_FLOAT3,
                               mesh_.positions.data(), 0, sizeof(mesh_.positions[0]),
                               mesh_.positions.size() - 1);
    rtcSetSharedGeometryBuffer(geometry, RTC_BUFFER_TYPE_INDEX, 0, RTC_FORMAT_UINT3,
                               mesh_.triangles.data(), 0, sizeof(TriangleIndices),
                               mesh_.triangles.size());
    if (mode_ == Mode::Refit) {
        rtcSetGeometryBuildQuality(geometry, RTC_BUILD_QUALITY_REFIT);
    }
    attach(geometry);
    rtcCommitScene(scene_);
    if (instances_.empty()) {
        return;
    }

    RTCScene model = std::exchange(scene_, newScene());
    for (const Placement& placement : instances_) {
        RTCGeometry instance = rtcNewGeometry(device_, RTC_GEOMETRY_TYPE_INSTANCE);
        rtcSetGeometryInstancedScene(instance, model);
        rtcSetGeometryTransform(instance, 0, RTC_FORMAT_FLOAT4X4_COLUMN_MAJOR,
                                glm::value_ptr(glm::mat4(placement.matrix())));
        attach(instance);
    }
    rtcReleaseScene(model);
    rtcCommitScene(scene_);
}

void EmbreeScene::refit() {
    RTCGeometry geometry = rtcGetGeometry(scene_, 0);
    rtcUpdateGeometryBuffer(geometry, RTC_BUFFER_TYPE_VERTEX, 0);
    rtcCommitGeometry(geometry);
    rtcCommitScene(scene_);
}

void EmbreeScene::castNearest(std::span<const FloatRay> rays, std::span<EmbreeHit> hits) const {
    EmbreeCalls calls(scene_);
    for (std::size_t i = 0; i < rays.size(); ++i) {
        RTCRayHit query{embreeRay(rays[i]), {.geomID = RTC_INVALID_GEOMETRY_ID}};
        calls.intersect(query);
        const RTCHit& hit = query.hit;
        hits[i] = {query.ray.tfar, hit.primID, hit.u, hit.v, {hit.Ng_x, hit.Ng_y, hit.Ng_z}};
    }
}

void EmbreeScene::castAny(std::span<const FloatRay> rays, std::span<std::uint8_t> answers) const {
    EmbreeCalls calls(scene_);
    for (std::size_t i = 0; i < rays.size(); ++i) {
        RTCRay ray = embreeRay(rays[i]);
        calls.occluded(ray);
        answers[i] = ray.tfar < 0 ? 1 : 0;
    }
}

int EmbreeScene::packetWidth() const {
    if (rtcGetDeviceProperty(device_, RTC_DEVICE_PROPERTY_NATIVE_RAY16_SUPPORTED) != 0) {
        return 16;
    }
    return rtcGetDeviceProperty(device_, RTC_DEVICE_PROPERTY_NATIVE_RAY8_SUPPORTED) != 0 ? 8 : 4;
}

void EmbreeScene::castPackets(std::span<const FloatRay> rays, std::size_t width,
                              std::span<EmbreeHit> hits) const {
    castWidePackets(packetWidth(), scene_, rays, width, hits);
}

void EmbreeScene::castPackets(std::span<const FloatRay> rays, std::size_t width,
                              std::span<float> distances) const {
    castWidePackets(packetWidth(), scene_, rays, width, distances);
}

void EmbreeScene::findClosest(std::span<const glm::vec3> points,
                              std::span<EmbreeClosestPoint> closest) const {
    for (std::size_t i = 0; i < points.size(); ++i) {
        RTCPointQuery query{points[i].x, points[i].y, points[i].z, 0, kNoHit};
        RTCPointQueryContext context;
        rtcInitPointQueryContext(&context);
        ClosestPointQuery state{mesh_, closest[i]};
        rtcPointQuery(scene_, &query, &context, offerTriangle, &state);
    }
}

}  // namespace kouten::bench
