#pragma once

// The solids and captions that samples are made of. Copies of one mesh are drawn together.

#include <functional>
#include <memory>
#include <string>

#include <kouten/collision/primitives.h>
#include <kouten/renderer/frame.h>

namespace kouten::app {

namespace palette {
inline constexpr Rgba kStone{0.8, 0.79, 0.76, 1};
inline constexpr Rgba kSlate{0.52, 0.57, 0.66, 1};
inline constexpr Rgba kBlue{0.3, 0.58, 1, 1};
inline constexpr Rgba kOrange{1, 0.56, 0.16, 1};
inline constexpr Rgba kText{0.9, 0.92, 0.96, 1};
}  // namespace palette

inline Rgba faded(const Rgba& color, double opacity) {
    return {Color(color), opacity};
}

using SharedMesh = std::shared_ptr<const Mesh>;

SharedMesh share(Mesh mesh);

/// A smooth surface through `point_at(u, v)`, where u and v run from 0 to 1. Seen from its front,
/// u runs right and v up.
Mesh makeSheet(int columns, int rows, const std::function<Vec3(double u, double v)>& point_at);

/// Both run from -1 to 1 along each axis.
const SharedMesh& unitBall();
const SharedMesh& unitBox();

void drawSolid(const SharedMesh& mesh, const Placement& placement, const Rgba& color, Frame& frame);
void drawSolid(const Sphere& sphere, const Rgba& color, Frame& frame);
void drawSolid(const Obb& box, const Rgba& color, Frame& frame);

/// A walker about 1 high, which stands on the origin and faces +Z. `stride` is how far one foot is
/// ahead.
void drawFigure(const Placement& placement, double stride, Frame& frame);

/// Text on top of everything. The anchor is a label's, and by default centres it.
void drawCaption(const Vec3& position, std::string text, const Rgba& color, Frame& frame,
                 const glm::vec2& anchor = {0.5, 0.5});

}  // namespace kouten::app
