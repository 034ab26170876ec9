#include "bench/embree_scene.h"

#include <limits>

#include <kouten/core/error.h>

namespace kouten::bench {
namespace {

constexpr float kNoHit = std::numeric_limits<float>::infinity();

std::array<float, 3> narrow(const Vec3& v) {
    return {static_cast<float>(v.x), static_cast<float>(v.y), static_cast<float>(v.z)};
}

RTCRay embreeRay(const FloatRay& ray) {
    return {.org_x = ray.origin[0],
            .org_y = ray.origin[1],
            .org_z = ray.origin[2],
            .dir_x = ray.direction[0],
            .dir_y = ray.direction[1],
            .dir_z = ray.direction[2],
            .tfar = kNoHit,
            .mask = ~0U};
}

RTCIntersectContext contextFor(RTCIntersectContextFlags flags) {
    RTCIntersectContext context;
    rtcInitIntersectContext(&context);
    context.flags = flags;
    return context;
}

}  // namespace

FloatMesh::FloatMesh(const Workload& mesh) : triangles(mesh.triangles) {
    for (const Vec3& position : mesh.positions) {
        positions.push_back(narrow(position));
    }
    positions.push_back({});  // Embree reads 16 bytes at the last position.
}

std::vector<FloatRay> toFloat(std::span<const Ray> rays) {
    std::vector<FloatRay> result;
    for (const Ray& ray : rays) {
        result.push_back({narrow(ray.origin), narrow(ray.direction)});
    }
    return result;
}

EmbreeScene::EmbreeScene(const FloatMesh& mesh, Mode mode)
    : mesh_(mesh), mode_(mode), device_(rtcNewDevice("threads=1")) {
    if (device_ == nullptr) {
        throw Error("Embree could not start");
    }
    rebuild();
}

EmbreeScene::~EmbreeScene() {
    rtcReleaseScene(scene_);
    rtcReleaseDevice(device_);
}

void EmbreeScene::rebuild() {
    if (scene_ != nullptr) {
        rtcReleaseScene(scene_);
    }
    scene_ = rtcNewScene(device_);
    rtcSetSceneFlags(scene_, mode_ == Mode::Robust ? RTC_SCENE_FLAG_ROBUST : RTC_SCENE_FLAG_NONE);
    rtcSetSceneBuildQuality(
        scene_, mode_ == Mode::HighQuality ? RTC_BUILD_QUALITY_HIGH : RTC_BUILD_QUALITY_MEDIUM);

    RTCGeometry geometry = rtcNewGeometry(device_, RTC_GEOMETRY_TYPE_TRIANGLE);
    rtcSetSharedGeometryBuffer(geometry, RTC_BUFFER_TYPE_VERTEX, 0, RTC_FORMAT_FLOAT3,
                               mesh_.positions.data(), 0, sizeof(mesh_.positions[0]),
                               mesh_.positions.size() - 1);
    rtcSetSharedGeometryBuffer(geometry, RTC_BUFFER_TYPE_INDEX, 0, RTC_FORMAT_UINT3,
                               mesh_.triangles.data(), 0, sizeof(TriangleIndices),
                               mesh_.triangles.size());
    rtcCommitGeometry(geometry);
    rtcAttachGeometry(scene_, geometry);
    rtcReleaseGeometry(geometry);
    rtcCommitScene(scene_);
}

void EmbreeScene::castNearest(std::span<const FloatRay> rays, std::span<EmbreeHit> hits) const {
    RTCIntersectContext context = contextFor(RTC_INTERSECT_CONTEXT_FLAG_INCOHERENT);
    for (std::size_t i = 0; i < rays.size(); ++i) {
        RTCRayHit query{embreeRay(rays[i]), {.geomID = RTC_INVALID_GEOMETRY_ID}};
        rtcIntersect1(scene_, &context, &query);
        const RTCHit& hit = query.hit;
        hits[i] = {query.ray.tfar, hit.primID, hit.u, hit.v, {hit.Ng_x, hit.Ng_y, hit.Ng_z}};
    }
}

void EmbreeScene::castAny(std::span<const FloatRay> rays, std::span<std::uint8_t> answers) const {
    RTCIntersectContext context = contextFor(RTC_INTERSECT_CONTEXT_FLAG_INCOHERENT);
    for (std::size_t i = 0; i < rays.size(); ++i) {
        RTCRay ray = embreeRay(rays[i]);
        rtcOccluded1(scene_, &context, &ray);
        answers[i] = ray.tfar < 0 ? 1 : 0;
    }
}

void EmbreeScene::castPackets(std::span<const FloatRay> rays, std::size_t width,
                              std::span<EmbreeHit> hits) const {
    constexpr std::size_t kPacket = 8;
    alignas(32) constexpr std::array<int, kPacket> kAllValid{-1, -1, -1, -1, -1, -1, -1, -1};

    RTCIntersectContext context = contextFor(RTC_INTERSECT_CONTEXT_FLAG_COHERENT);
    RTCRayHit8 packet{};
    for (std::size_t row_start = 0; row_start < rays.size(); row_start += 2 * width) {
        for (std::size_t corner = row_start; corner < row_start + width; corner += 4) {
            const auto pixel = [&](std::size_t lane) {
                return corner + lane / 4 * width + lane % 4;
            };
            for (std::size_t lane = 0; lane < kPacket; ++lane) {
                const FloatRay& ray = rays[pixel(lane)];
                packet.ray.org_x[lane] = ray.origin[0];
                packet.ray.org_y[lane] = ray.origin[1];
                packet.ray.org_z[lane] = ray.origin[2];
                packet.ray.dir_x[lane] = ray.direction[0];
                packet.ray.dir_y[lane] = ray.direction[1];
                packet.ray.dir_z[lane] = ray.direction[2];
                packet.ray.tfar[lane] = kNoHit;
                packet.ray.mask[lane] = ~0U;
                packet.hit.geomID[lane] = RTC_INVALID_GEOMETRY_ID;
            }

            rtcIntersect8(kAllValid.data(), scene_, &context, &packet);
            const RTCHit8& hit = packet.hit;
            for (std::size_t lane = 0; lane < kPacket; ++lane) {
                hits[pixel(lane)] = {packet.ray.tfar[lane],
                                     hit.primID[lane],
                                     hit.u[lane],
                                     hit.v[lane],
                                     {hit.Ng_x[lane], hit.Ng_y[lane], hit.Ng_z[lane]}};
            }
        }
    }
}

}  // namespace kouten::bench
