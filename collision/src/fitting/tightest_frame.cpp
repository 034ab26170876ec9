// Branch and bound over all rotations of a box.
//
// A rotation by an angle t about a unit axis n is written r = n tan(t / 2), its Rodrigues vector.
// As a box has 24 symmetries, it is enough to try each |r_i| <= tan(pi / 8), with their sum at most
// 1. That space is cut into cells, and the cell whose boxes could be smallest is halved, until none
// could be much smaller than the best so far.
//
// The bound of a cell comes from the three chords that span the box at its middle: however a box is
// rotated, it is at least as wide along an axis as any chord of the hull. The rotated axis i is
//
//     u_i(r) = ((1 - r.r) e_i + 2 r_i r + 2 r x e_i) / (1 + r.r),
//
// so a chord's length along it is a quadratic over 1 + r.r. Within the cell, take a linear function
// below each quadratic and one above the divisor. The volume is then at least a product of three
// positive linear functions over the cube of a fourth, and that is least at a corner of the cell.

#include "collision/src/fitting/tightest_frame.h"

#include <algorithm>
#include <numbers>
#include <queue>

#include <kouten/core/error.h>

#include "collision/src/shapes/boxes.h"

namespace kouten::detail {
namespace {

/// The search proves that no box is smaller than this share of its own.
constexpr double kProvenVolumeShare = 1 / 1.009;

/// While it has opened fewer cells than this, it goes on to prove the closer share. That settles a
/// smallest box that stands out from its neighbours, as most do.
constexpr int kCellsForPolish = 3000;
constexpr double kPolishedVolumeShare = 1 - 1e-12;

/// Several times what any hull has been seen to need. It only guards against endless rounding.
constexpr int kMaxRotationCells = 1'000'000;

/// The rotations within `half` of `middle` on each axis.
struct RotationCell {
    Vec3 middle;
    Vec3 half;

    /// No box of the cell has less volume.
    double bound = 0;

    /// The axis along which halving does most to raise the bound.
    int loosest_axis = 0;

    Calipers calipers;

    bool operator>(const RotationCell& other) const { return bound > other.bound; }
};

Mat3 rotationMatrix(const Vec3& r) {
    const double square = lengthSquared(r);
    Mat3 rotation(1 - square);
    for (int i = 0; i < 3; ++i) {
        rotation[i] = (rotation[i] + 2 * r[i] * r + 2.0 * glm::cross(r, Mat3(1)[i])) / (1 + square);
    }
    return rotation;
}

/// A linear function of the step from a cell's middle.
struct LinearInCell {
    double value = 0;
    Vec3 slope{0};

    double at(const Vec3& step) const { return value + glm::dot(slope, step); }
};

/// What a cell's bound knows of the box's width along one axis.
struct WidthInCell {
    /// Positive, and nowhere above the width times 1 + r.r.
    LinearInCell below;

    /// By what share of the width each of the cell's axes leaves it uncertain.
    Vec3 uncertainty{0};
};

WidthInCell widthInCell(const RotationCell& cell, const Vec3& chord, int axis, double min_width) {
    const Vec3& r = cell.middle;
    const Vec3& half = cell.half;
    const Vec3 e = Mat3(1)[axis];
    const double value = (1 - lengthSquared(r)) * chord[axis] + 2 * r[axis] * glm::dot(r, chord) +
                         2 * glm::dot(glm::cross(r, e), chord);
    const Vec3 slope =
        2.0 * (glm::dot(r, chord) * e + r[axis] * chord - chord[axis] * r + glm::cross(e, chord));

    // The terms of second order in a step s are 2 s_i (s . chord) - (s . s) chord_i.
    const Vec3 others = Vec3(1) - e;
    const Vec3 squares = half * half * others * std::abs(chord[axis]);
    const Vec3 products = 2 * half[axis] * half * others * magnitudesOf(chord);
    const double product_sum = glm::dot(products, Vec3(1));
    const double bend = glm::dot(squares, Vec3(1)) + product_sum;

    const Vec3 swings = magnitudesOf(slope) * half;
    const bool is_useful = value - bend - glm::dot(swings, Vec3(1)) > min_width;
    return {is_useful ? LinearInCell{value - bend, slope} : LinearInCell{min_width},
            (swings + 2.0 * squares + products + e * product_sum) / std::max(value, min_width)};
}

class RotationSearch {
public:
    RotationSearch(const HullData& hull, const Mat3& start)
        : hull_(hull), start_(start), best_(start) {
        const Mat3 chords = Calipers().measure(hull, start, 3, kInfinity).chords;
        const Vec3 size(glm::dot(chords[0], start[0]), glm::dot(chords[1], start[1]),
                        glm::dot(chords[2], start[2]));
        best_volume_ = size.x * size.y * size.z;

        // A volume is at most a width times the projected area, and the box's is the larger.
        const Vec3 faces(size.y * size.z, size.z * size.x, size.x * size.y);
        const double half_area = glm::dot(faces, Vec3(1));
        min_width_ = hull.volume / half_area;
        min_volume_ = hull.volume + hull.dent * half_area;
    }

    Mat3 run() {
        open({.middle = Vec3(0), .half = Vec3(std::numbers::sqrt2 - 1)});
        while (!cells_.empty() && isWorthHalving(cells_.top())) {
            if (opened_ >= kMaxRotationCells) {
                throw Error("the search for the smallest oriented box did not converge");
            }
            RotationCell cell = cells_.top();
            cells_.pop();

            const int axis = cell.loosest_axis;
            const double middle = cell.middle[axis];
            cell.half[axis] /= 2;
            for (const double side : {-1.0, 1.0}) {
                cell.middle[axis] = middle + side * cell.half[axis];
                open(cell);
            }
        }
        return best_;
    }

private:
    bool isWorthHalving(const RotationCell& cell) const {
        const double share = opened_ < kCellsForPolish ? kPolishedVolumeShare : kProvenVolumeShare;
        return std::max(cell.bound, min_volume_) < best_volume_ * share;
    }

    /// Tries the box at the cell's middle, and queues the cell if it may hold a smaller one.
    void open(RotationCell cell) {
        if (glm::dot(glm::max(magnitudesOf(cell.middle) - cell.half, 0.0), Vec3(1)) > 1) {
            return;
        }
        ++opened_;

        const Mat3 frame = start_ * rotationMatrix(cell.middle);
        const double volume_to_beat = best_volume_ * (1 - kMinFrameGain);
        const auto [chords, volume] = cell.calipers.measure(hull_, frame, 3, volume_to_beat);
        if (volume < volume_to_beat) {
            best_ = frame;
            best_volume_ = volume;
        }

        std::array<LinearInCell, 3> widths;
        Vec3 uncertainty(0);
        for (int axis = 0; axis < 3; ++axis) {
            const WidthInCell width = widthInCell(cell, chords[axis] * start_, axis, min_width_);
            widths[axis] = width.below;
            uncertainty += width.uncertainty;
        }

        cell.bound = std::max(cell.bound, leastAtCorners(cell, widths));
        cell.loosest_axis = axesByLength(uncertainty)[0];
        if (isWorthHalving(cell)) {
            cells_.push(cell);
        }
    }

    static double leastAtCorners(const RotationCell& cell,
                                 const std::array<LinearInCell, 3>& widths) {
        double least = kInfinity;
        for (int corner = 0; corner < 8; ++corner) {
            // At the corners, the divisor equals the linear function above it.
            const Vec3 step =
                (2.0 * Vec3(corner & 1, (corner >> 1) & 1, corner >> 2) - 1.0) * cell.half;
            const double divisor = 1 + lengthSquared(cell.middle + step);
            least = std::min(least, widths[0].at(step) * widths[1].at(step) * widths[2].at(step) /
                                        (divisor * divisor * divisor));
        }
        return least;
    }

    const HullData& hull_;
    Mat3 start_;

    /// The hull is at least this wide in every direction.
    double min_width_ = 0;

    /// A box this small is the hull itself, but for rounding.
    double min_volume_ = 0;

    Mat3 best_;
    double best_volume_ = 0;

    std::priority_queue<RotationCell, std::vector<RotationCell>, std::greater<>> cells_;
    int opened_ = 0;
};

}  // namespace

Mat3 tightestFrame(const HullData& hull, const Mat3& start) {
    return RotationSearch(hull, start).run();
}

}  // namespace kouten::detail
