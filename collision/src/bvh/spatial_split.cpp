#include "collision/src/bvh/spatial_split.h"

#include <algorithm>
#include <vector>

namespace kouten::detail {

Triangle SpatialSplitter::cornersOf(const Piece& piece) const {
    const auto& [a, b, c] = triangles_[piece.item()];
    return {frame_.toBvh(a), frame_.toBvh(b), frame_.toBvh(c)};
}

SpatialSplitter::Halves SpatialSplitter::cut(const Triangle& corners, const FloatBox& box, int axis,
                                             float plane) {
    Halves halves;
    for (int corner = 0; corner < 3; ++corner) {
        const Vec3& from = corners[corner];
        const Vec3& to = corners[(corner + 1) % 3];
        (from[axis] < plane ? halves.below : halves.above).include(FloatBox::around(from, from));

        if ((from[axis] < plane) != (to[axis] < plane)) {
            const Vec3 point =
                from + (to - from) * ((plane - from[axis]) / (to[axis] - from[axis]));
            halves.below.include(FloatBox::around(point, point));
            halves.above.include(FloatBox::around(point, point));
        }
    }
    return {halves.below.clippedTo(box), halves.above.clippedTo(box)};
}

Split SpatialSplitter::find(std::span<const Piece> pieces, const FloatBox& bounds,
                            std::size_t capacity) const {
    const BinGrid grid(bounds);
    std::array<AxisBins, 3> bins;

    for (const Piece& piece : pieces) {
        const Triangle corners = cornersOf(piece);
        const Int4 first = grid.binsOf(piece.box().min);
        const Int4 last = grid.binsOf(piece.box().max);

        for (int axis = 0; axis < 3; ++axis) {
            FloatBox rest = piece.box();
            for (int bin = first[axis]; bin < last[axis]; ++bin) {
                const Halves halves = cut(corners, rest, axis, grid.border(axis, bin + 1));
                bins[axis].boxes[bin].include(halves.below);
                rest = halves.above;
            }
            bins[axis].boxes[last[axis]].include(rest);
            ++bins[axis].starts[first[axis]];
            ++bins[axis].ends[last[axis]];
        }
    }
    return cheapestSplit(grid, bins, kWidth, capacity);
}

std::optional<Split> SpatialSplitter::apply(std::span<Piece> room, std::size_t count,
                                            const Split& split) const {
    const int axis = split.axis;
    const float plane = split.grid.border(axis, split.bin);
    std::vector<Piece> left;
    std::vector<Piece> right;

    // The running estimate of each side, for judging whether a piece is worth cutting.
    Side left_side = split.left;
    Side right_side = split.right;
    const auto growth = [](const Side& side, const FloatBox& box) {
        FloatBox grown = side.box;
        grown.include(box);
        return (grown.area() - side.box.area()) * static_cast<float>(side.count);
    };

    for (const Piece& piece : room.first(count)) {
        const FloatBox& box = piece.box();
        if (split.grid.binsOf(box.max)[axis] < split.bin) {
            left.push_back(piece);
            continue;
        }
        if (split.grid.binsOf(box.min)[axis] >= split.bin) {
            right.push_back(piece);
            continue;
        }

        // Left whole, a piece grows one side's box but spares the other side an entry.
        const Halves halves = cut(cornersOf(piece), box, axis, plane);
        const float whole_left = growth(left_side, box) - right_side.box.area();
        const float whole_right = growth(right_side, box) - left_side.box.area();
        if (halves.above.isEmpty() || whole_left < std::min(whole_right, 0.0F)) {
            left.push_back(piece);
            left_side.box.include(box);
            --right_side.count;
        } else if (halves.below.isEmpty() || whole_right < 0) {
            right.push_back(piece);
            right_side.box.include(box);
            --left_side.count;
        } else {
            left.emplace_back(halves.below, piece.item());
            right.emplace_back(halves.above, piece.item());
        }
    }

    if (left.empty() || right.empty()) {
        return std::nullopt;
    }
    std::copy(right.begin(), right.end(), std::copy(left.begin(), left.end(), room.begin()));
    return Split{.left = {boundsOf(left), left.size()}, .right = {boundsOf(right), right.size()}};
}

}  // namespace kouten::detail
