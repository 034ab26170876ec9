#include "renderer/src/point_pass.h"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <numeric>

#include <shaders.h>

#include <kouten/core/error.h>

#include "core/src/geometry/vectors.h"
#include "renderer/src/mesh_queue.h"

namespace kouten::detail {
namespace {

constexpr std::size_t kMostPointsInDraft = 100'000;

/// The items in an order of which any start is an even sample: steps of the golden ratio.
template <typename Packed, typename Item, typename Pack>
std::vector<Packed> scattered(const std::vector<Item>& items, const Pack& pack) {
    const std::size_t count = items.size();
    auto step = static_cast<std::size_t>(static_cast<double>(count) / std::numbers::phi);
    while (std::gcd(step, count) != 1) {
        ++step;
    }
    std::vector<Packed> packed;
    packed.reserve(count);
    for (std::size_t index = 0; packed.size() < count; index = (index + step) % count) {
        packed.push_back(pack(items[index]));
    }
    return packed;
}

}  // namespace

void PointPass::draw(const Frame& frame, const View& view) {
    std::erase_if(uploads_, [](const auto& entry) { return entry.second.source.expired(); });
    if (frame.clouds.empty()) {
        return;
    }
    if (!program_) {
        program_.emplace(gl_, Program::Stage{shaders::kPointVert},
                         Program::Stage{shaders::kPointFrag});
    }
    program_->use();
    program_->set("projection", view.projection());
    gl_.Enable(GL_DEPTH_TEST);
    gl_.DepthFunc(GL_LESS);
    gl_.DepthMask(GL_TRUE);
    gl_.Disable(GL_BLEND);
    for (const PointCloud& cloud : frame.clouds) {
        if (!cloud.positions || !cloud.colors || cloud.positions->size() != cloud.colors->size()) {
            throw Error("a point cloud needs positions, and a colour for each");
        }
        if (!cloud.positions->empty()) {
            drawCloud(*program_, cloud, frame, view);
        }
    }
}

const PointPass::Upload& PointPass::positionsOf(const PointCloud& cloud) {
    const std::vector<Vec3>& positions = *cloud.positions;
    if (const auto known = uploads_.find(&positions); known != uploads_.end()) {
        return known->second;
    }
    Vec3 low(kInfinity);
    Vec3 high(-kInfinity);
    for (const Vec3& position : positions) {
        if (!isValidPoint(position)) {
            throw Error("cannot draw a point cloud with a position that is not valid");
        }
        low = glm::min(low, position);
        high = glm::max(high, position);
    }
    const double scale = low != high ? largestMagnitude(high - low) / 2 : 1;
    const PackedMesh box{(low + high) / 2.0, scale, (high - low) / (2 * scale)};
    const auto packed = scattered<SplitVector>(
        positions, [&](const Vec3& point) { return SplitVector((point - box.origin) / scale); });

    Upload& entry = uploads_.try_emplace(&positions, gl_, cloud.positions, packed).first->second;
    entry.box = box;
    return entry;
}

const PointPass::Upload& PointPass::colorsOf(const PointCloud& cloud) {
    if (const auto known = uploads_.find(cloud.colors.get()); known != uploads_.end()) {
        return known->second;
    }
    const auto packed = scattered<Pixel>(*cloud.colors, [](const Pixel& color) { return color; });
    return uploads_.try_emplace(cloud.colors.get(), gl_, cloud.colors, packed).first->second;
}

void PointPass::drawCloud(const Program& program, const PointCloud& cloud, const Frame& frame,
                          const View& view) {
    const Upload& positions = positionsOf(cloud);
    const Upload& colors = colorsOf(cloud);
    gl_.BindVertexArray(attributes_);
    bindAttributes(gl_, {.buffer = positions.buffer, .stride = sizeof(SplitVector)},
                   {{3, offsetof(SplitVector, high)}, {3, offsetof(SplitVector, low)}});
    bindAttributes(gl_, {.buffer = colors.buffer, .stride = sizeof(Pixel), .first_location = 2},
                   {{4, 0, GL_UNSIGNED_BYTE}});

    const PackedInstance instance = packInstance({cloud.placement}, positions.box, view);
    const float size = std::max(cloud.pixel_size * frame.pixel_scale, 1.0F);
    program.set("linear", instance.linear);
    program.set("anchor_high", instance.anchor.high);
    program.set("anchor_low", instance.anchor.low);
    program.set("offset", instance.offset);
    program.set("clip_equation", view.clipEquation(cloud.clip));
    program.set("point_size", size);
    program.set("depth_offsets", glm::vec2(cloud.depth_offset / view.unit(),
                                           -kMarkLift * size / view.focalLength()));

    const std::size_t all = cloud.positions->size();
    const std::size_t count = frame.is_draft ? std::min(all, kMostPointsInDraft) : all;
    gl_.Enable(GL_PROGRAM_POINT_SIZE);
    if (cloud.clip) {
        gl_.Enable(GL_CLIP_DISTANCE0);
    }
    gl_.DrawArrays(GL_POINTS, 0, static_cast<GLsizei>(count));
    gl_.Disable(GL_CLIP_DISTANCE0);
    gl_.Disable(GL_PROGRAM_POINT_SIZE);
}

}  // namespace kouten::detail
