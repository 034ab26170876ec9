#include "collision/src/broadphase/grid/uniform_grid.h"

#include <algorithm>
#include <array>
#include <cstddef>

namespace kouten::detail::broad {
namespace {

constexpr std::size_t kMinSampledBoxes = 32;
constexpr std::size_t kMaxSampledBoxes = 128;

/// The boxes in a cell. So many stay in the cache while they are sorted and swept.
constexpr double kWantedPopulation = 512;

/// The later boxes of its cell that each box overlaps along x. So many take one test.
constexpr double kWantedCandidates = 20;

/// The narrowest cell, in mean boxes. Narrower ones would mostly hold the same boxes again.
constexpr double kMinCellInBoxes = 2.5;

/// A crowded cell is divided into at least about this many parts, however even it seems.
constexpr double kMinParts = 8;

/// Where most boxes are along one axis, and how long they are.
struct AxisEstimate {
    double low = 0;
    double high = 0;

    /// The mean part of the range that a box covers; 1 if there is no range to divide.
    double coverage = 1;
};

/// Only between the lowest upper end and the highest lower end can a cell boundary separate two
/// boxes, so a huge floor does not widen the range. Nor do outliers, as the outer eighths count
/// only if they are near.
AxisEstimate estimateAxis(std::span<const Aabb* const> sample, int axis) {
    std::array<double, kMaxSampledBoxes> lower_ends;
    std::array<double, kMaxSampledBoxes> upper_ends;
    const std::size_t count = sample.size();
    for (std::size_t i = 0; i < count; ++i) {
        lower_ends[i] = sample[i]->min[axis];
        upper_ends[i] = sample[i]->max[axis];
    }
    const std::span lowers(lower_ends.data(), count);
    const std::span uppers(upper_ends.data(), count);
    const auto outer = std::ssize(sample) / 8;
    std::ranges::nth_element(uppers, uppers.begin() + outer);
    std::ranges::nth_element(lowers, lowers.begin() + outer, std::greater());

    const double inner_width = lowers[outer] - uppers[outer];
    if (inner_width < Quantizer::kMinWidth) {
        return {};
    }
    const double low = std::max(std::ranges::min(uppers), uppers[outer] - inner_width / 4);
    const double high = std::min(std::ranges::max(lowers), lowers[outer] + inner_width / 4);

    double covered = 0;
    for (const Aabb* box : sample) {
        covered += std::clamp(box->max[axis], low, high) - std::clamp(box->min[axis], low, high);
    }
    return {low, high, covered / (high - low) / static_cast<double>(count)};
}

/// Cell counts in the making, and what they would give if the boxes were evenly spread.
class CellCounts {
public:
    CellCounts(double boxes, const Vec3& coverage)
        : boxes_(boxes), coverage_(glm::max(coverage, 1 / boxes)) {}

    Int4 counts() const { return counts_; }

    double population() const { return boxes_ * shareOfCell(0) * shareOfCell(1) * shareOfCell(2); }

    double candidates() const { return boxes_ * coverage_.x * shareOfCell(1) * shareOfCell(2); }

    /// Adds cells along the axis, from `first_axis` on, where they are widest for their boxes.
    /// Returns false if they would get too narrow along each.
    bool refine(int first_axis) {
        int chosen = first_axis;
        for (int axis = first_axis + 1; axis < 3; ++axis) {
            if (nextWidthInBoxes(axis) > nextWidthInBoxes(chosen)) {
                chosen = axis;
            }
        }
        if (nextWidthInBoxes(chosen) < kMinCellInBoxes) {
            return false;
        }
        counts_[chosen] = nextCount(chosen);
        return true;
    }

private:
    int nextCount(int axis) const { return counts_[axis] + 1 + counts_[axis] / 8; }

    double nextWidthInBoxes(int axis) const { return 1 / (nextCount(axis) * coverage_[axis]); }

    /// The part of all boxes that reach one slice of cells.
    double shareOfCell(int axis) const {
        return std::min(1.0 / counts_[axis] + coverage_[axis], 1.0);
    }

    double boxes_;
    Vec3 coverage_;
    Int4 counts_{1, 1, 1, 1};
};

}  // namespace

UniformGrid UniformGrid::suitedTo(const BoxTable& table, std::span<const Member> members) {
    std::array<const Aabb*, kMaxSampledBoxes> sample;
    const std::size_t count = std::clamp(members.size() / 32, kMinSampledBoxes, kMaxSampledBoxes);
    for (std::uint32_t i = 0; i < count; ++i) {
        sample[i] = &table.box(members[sampleIndex(i, members.size())].key());
    }

    Aabb range;
    Vec3 coverage;
    for (int axis = 0; axis < 3; ++axis) {
        const AxisEstimate estimate = estimateAxis({sample.data(), count}, axis);
        range.min[axis] = estimate.low;
        range.max[axis] = estimate.high;
        coverage[axis] = estimate.coverage;
    }

    const auto boxes = static_cast<double>(members.size());
    const double wanted_population = std::min(kWantedPopulation, boxes / kMinParts);
    CellCounts cells(boxes, coverage);
    while (cells.candidates() > kWantedCandidates && cells.refine(1)) {
    }
    while (cells.population() > wanted_population && cells.refine(0)) {
    }
    return {range, cells.counts()};
}

Aabb UniformGrid::partOf(const Aabb& region, std::uint32_t index) const {
    Aabb part = region;
    for (int axis = 0; axis < 3; ++axis) {
        const auto boundary = [&](int step) {
            return std::clamp(quantizer_.startOf(axis, step), region.min[axis], region.max[axis]);
        };
        const auto step = static_cast<int>(index % counts_[axis]);
        index /= counts_[axis];
        if (step > 0) {
            part.min[axis] = boundary(step);
        }
        if (step + 1 < counts_[axis]) {
            part.max[axis] = boundary(step + 1);
        }
    }
    return part;
}

}  // namespace kouten::detail::broad
