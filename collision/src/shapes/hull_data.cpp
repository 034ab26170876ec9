// A hull's support function, by hill climbing.
//
// On a convex surface, the vertices above any height are joined by edges. Rounding leaves dents, so
// a vertex with no higher neighbour is the top only if none is nearly as high either. If one is,
// the search floods that plateau.

#include "collision/src/shapes/hull_data.h"

#include <algorithm>
#include <array>
#include <cmath>

#include "core/src/geometry/vectors.h"

namespace kouten::detail {
namespace {

/// Up to this many vertices, trying them all is quicker than climbing.
constexpr std::size_t kMaxVerticesToScan = 24;

/// Beyond this many vertices on a plateau, all of the hull's are tried.
constexpr std::size_t kLargestPlateau = 32;

/// A quick climb tries at most this many of a vertex's neighbours.
constexpr std::size_t kMaxNeighboursToSample = 64;

/// After this many steps, a quick climb looks for a short cut.
constexpr int kStepsBeforeJump = 100;

class HullClimb {
public:
    HullClimb(const HullData& hull, const Vec3& direction, std::uint32_t start)
        : hull_(hull),
          base_(hull.vertices[0]),
          direction_(direction),
          slack_(hull.dent * glm::dot(magnitudesOf(direction), Vec3(1))),
          top_(start),
          top_height_(heightOf(start)) {}

    std::uint32_t scan() {
        for (std::uint32_t vertex = 0; vertex < hull_.vertices.size(); ++vertex) {
            consider(vertex);
        }
        return top_;
    }

    std::uint32_t climb() {
        for (;;) {
            const std::uint32_t from = top_;
            double highest_neighbour = -kInfinity;
            for (const std::uint32_t neighbour : hull_.neighboursOf(from)) {
                highest_neighbour = std::max(highest_neighbour, consider(neighbour));
            }
            if (top_ == from) {
                return isNearTop(highest_neighbour) ? flood() : top_;
            }
        }
    }

    std::uint32_t climbQuickly() {
        for (int step = 1;; ++step) {
            const std::uint32_t from = top_;
            const auto neighbours = hull_.neighboursOf(from);
            const std::size_t stride = 1 + neighbours.size() / kMaxNeighboursToSample;
            for (std::size_t i = 0; i < neighbours.size(); i += stride) {
                consider(neighbours[i]);
            }
            if (top_ == from) {
                return top_;
            }
            if (step == kStepsBeforeJump) {
                jump();
            }
        }
    }

private:
    /// Heights are taken from a vertex, which keeps their precision on a hull that stands far away.
    double heightOf(std::uint32_t vertex) const {
        return glm::dot(hull_.vertices[vertex] - base_, direction_);
    }

    bool isNearTop(double height) const { return height >= top_height_ - slack_; }

    /// Makes the vertex the top if it is higher. Returns its height.
    double consider(std::uint32_t vertex) {
        const double height = heightOf(vertex);
        top_ = height > top_height_ ? vertex : top_;
        top_height_ = std::max(top_height_, height);
        return height;
    }

    /// Along a rim of n vertices, the best of sqrt(n) samples is about sqrt(n) steps from the top.
    void jump() {
        const auto stride = static_cast<std::uint32_t>(std::sqrt(hull_.vertices.size()));
        for (std::uint32_t vertex = 0; vertex < hull_.vertices.size(); vertex += stride) {
            consider(vertex);
        }
    }

    std::uint32_t flood() {
        std::array<std::uint32_t, kLargestPlateau> plateau{top_};
        std::size_t size = 1;
        for (std::size_t next = 0; next < size; ++next) {
            for (const std::uint32_t neighbour : hull_.neighboursOf(plateau[next])) {
                if (!isNearTop(consider(neighbour)) ||
                    std::count(plateau.begin(), plateau.begin() + size, neighbour) != 0) {
                    continue;
                }
                if (size == plateau.size()) {
                    return scan();
                }
                plateau[size++] = neighbour;
            }
        }
        return top_;
    }

    const HullData& hull_;
    Vec3 base_;
    Vec3 direction_;
    double slack_;
    std::uint32_t top_;
    double top_height_;
};

}  // namespace

std::uint32_t HullData::support(const Vec3& direction, std::uint32_t start) const {
    HullClimb search(*this, direction, start);
    return vertices.size() <= kMaxVerticesToScan ? search.scan() : search.climb();
}

std::uint32_t HullData::farAlong(const Vec3& direction, std::uint32_t start) const {
    return HullClimb(*this, direction, start).climbQuickly();
}

const Collider& HullData::surface() const {
    // On one thread: a waiting worker could take up a task that asks for this very surface.
    return surface_.get([this] { return Collider(vertices, triangles, {.threads = 1}); });
}

}  // namespace kouten::detail
