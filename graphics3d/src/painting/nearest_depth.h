#pragma once

#include <map>
#include <memory>

#include <kouten/renderer/frame.h>

namespace kouten::graphics3d {

/// Finds how much empty room lies before the camera. A depth buffer tells surfaces apart only as
/// well as its near plane is far, so a scene in large units needs that plane moved out.
class NearestDepth {
public:
    /// Nothing is nearer than this, in a frame that is in the view's coordinates.
    double of(const Frame& frame);

private:
    struct Extent {
        Vec3 center{0};
        Vec3 half_size{0};
    };

    const Extent& extentOf(const std::shared_ptr<const Mesh>& mesh);

    std::map<std::weak_ptr<const Mesh>, Extent, std::owner_less<>> extents_;
};

}  // namespace kouten::graphics3d
