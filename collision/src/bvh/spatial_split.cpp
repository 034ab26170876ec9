#include "collision/src/bvh/spatial_split.h"

#include <algorithm>
#include <vector>

namespace kouten::detail {

Triangle SpatialSplitter::cornersOf(const PrimRef& ref) const {
    return frame_.toBvh(triangles_[ref.item()]);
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

Split SpatialSplitter::find(std::span<const PrimRef> refs, const FloatBox& bounds,
                            std::size_t capacity) const {
    const BinGrid grid(bounds);
    std::array<AxisBins, 3> bins;

    // Cutting a reference at every border is dear, so a sample stands for a large set. An odd
    // stride does not fall in step with the pairs of triangles that quads make.
    const auto stride = static_cast<std::uint32_t>(refs.size() / samples_) | 1;
    for (std::size_t index = 0; index < refs.size(); index += stride) {
        const PrimRef& ref = refs[index];
        const Triangle corners = cornersOf(ref);
        const Int4 first = grid.binsOf(ref.box().min);
        const Int4 last = grid.binsOf(ref.box().max);

        for (int axis = 0; axis < 3; ++axis) {
            FloatBox rest = ref.box();
            for (int bin = first[axis]; bin < last[axis]; ++bin) {
                const Halves halves = cut(corners, rest, axis, grid.border(axis, bin + 1));
                bins[axis].boxes[bin].include(halves.below);
                rest = halves.above;
            }
            bins[axis].boxes[last[axis]].include(rest);
            bins[axis].starts[first[axis]] += stride;
            bins[axis].ends[last[axis]] += stride;
        }
    }
    return cheapestSplit(grid, bins, kWidth, capacity);
}

std::optional<Split> SpatialSplitter::apply(std::span<PrimRef> room, std::size_t count,
                                            const Split& split) const {
    const int axis = split.axis;
    const float plane = split.grid.border(axis, split.bin);
    std::vector<PrimRef> left;
    std::vector<PrimRef> right;

    // The running estimate of each side, for judging whether a reference is worth cutting.
    Side left_side = split.left;
    Side right_side = split.right;
    const auto growth = [](const Side& side, const FloatBox& box) {
        return (side.box.unitedWith(box).area() - side.box.area()) * static_cast<float>(side.count);
    };

    for (const PrimRef& ref : room.first(count)) {
        const FloatBox& box = ref.box();
        if (split.grid.binsOf(box.max)[axis] < split.bin) {
            left.push_back(ref);
            continue;
        }
        if (split.grid.binsOf(box.min)[axis] >= split.bin) {
            right.push_back(ref);
            continue;
        }

        // Left whole, a reference grows one side's box but spares the other side an entry.
        const Halves halves = cut(cornersOf(ref), box, axis, plane);
        const float whole_left = growth(left_side, box) - right_side.box.area();
        const float whole_right = growth(right_side, box) - left_side.box.area();
        if (halves.above.isEmpty() || whole_left < std::min(whole_right, 0.0F)) {
            left.push_back(ref);
            left_side.box.include(box);
            right_side.count -= std::min<std::size_t>(right_side.count, 1);
        } else if (halves.below.isEmpty() || whole_right < 0) {
            right.push_back(ref);
            right_side.box.include(box);
            left_side.count -= std::min<std::size_t>(left_side.count, 1);
        } else {
            left.emplace_back(halves.below, ref.item());
            right.emplace_back(halves.above, ref.item());
        }
    }

    if (left.empty() || right.empty() || left.size() + right.size() > room.size()) {
        return std::nullopt;
    }
    std::copy(right.begin(), right.end(), std::copy(left.begin(), left.end(), room.begin()));
    return Split{.left = {boundsOf(left), left.size()}, .right = {boundsOf(right), right.size()}};
}

}  // namespace kouten::detail
