#include "collision/src/broadphase/grid/swept_cells.h"

#include <algorithm>
#include <bit>
#include <numeric>

namespace kouten::detail::broad {
namespace {

/// From the lowest upper end to the highest lower end. Outside it, no two boxes are told apart.
/// A sample is enough, as the few boxes beyond its range only share the first or the last step.
Aabb separatingRange(const BoxTable& table, std::span<const Member> members) {
    constexpr std::size_t kMinSample = 100;

    Aabb range = emptyBox();
    const std::size_t stride = std::max<std::size_t>(members.size() / kMinSample, 1);
    for (std::size_t i = 0; i < members.size(); i += stride) {
        const Aabb& box = table.box(members[i].key());
        range = {glm::min(range.min, box.max), glm::max(range.max, box.min)};
    }
    return range;
}

}  // namespace

void SweptCells::clear() {
    cells_.clear();
    next_ = {};
}

std::size_t SweptCells::prepare(const BoxTable& table, std::span<const Member> members) {
    constexpr unsigned kSteps = CoarseBox::kSteps;
    const std::size_t size = members.size();
    next_.quantizer = Quantizer(separatingRange(table, members), Int4{kSteps, kSteps, kSteps, 1});
    next_.size = size;

    // One or two buckets for each box.
    const auto shift = static_cast<int>(std::bit_width(kSteps / size / 2));
    bucket_ends_.assign((kSteps >> shift) + 1, 0);

    std::uint32_t* bucket_ends = bucket_ends_.data();
    QuantizedBox* steps = withRoomFor(size, steps_);
    std::uint32_t* places = withRoomFor(size, places_);
    for (std::size_t i = 0; i < size; ++i) {
        steps[i] = next_.quantizer.quantize(table.box(members[i].key()));
        places[i] = ++bucket_ends[steps[i].first[0] >> shift];
    }
    std::inclusive_scan(bucket_ends_.begin(), bucket_ends_.end(), bucket_ends_.begin());

    std::uint32_t* sweep_ends = withRoomFor(size, sweep_ends_);
    std::size_t tests = 0;
    for (std::size_t i = 0; i < size; ++i) {
        const std::uint32_t place = bucket_ends[steps[i].first[0] >> shift] - places[i];
        const std::uint32_t end = bucket_ends[steps[i].last[0] >> shift];
        places[i] = place;
        sweep_ends[place] = end;
        tests += end - place - 1;
    }
    return tests;
}

std::uint32_t SweptCells::sweep(const BoxTable& table, std::span<const Member> members,
                                std::span<const Member> upcoming, PairList& pairs) {
    const std::size_t size = members.size();
    const std::size_t value_count = CoarseBox::FieldCount * size + CellRows::kTestWidth;
    std::int16_t* values =
        withRoomFor(next_.first_value + value_count, values_) + next_.first_value;
    Key* keys = withRoomFor(next_.first_key + size, keys_) + next_.first_key;

    for (std::size_t i = 0; i < size; ++i) {
        const std::size_t place = places_[i];
        const CoarseBox box = CoarseBox::from(steps_[i], members[i]);
        for (std::size_t field = 0; field < CoarseBox::FieldCount; ++field) {
            values[field * size + place] = box.fields[field];
        }
        keys[place] = members[i].key();
    }
    std::fill_n(values + CoarseBox::FieldCount * size, CellRows::kTestWidth, CoarseBox::kSteps);
    sweepRows(table, rowsOf(next_), sweep_ends_.data(), upcoming, pairs);

    cells_.push_back(next_);
    next_.first_value += value_count;
    next_.first_key += size;
    return static_cast<std::uint32_t>(cells_.size() - 1);
}

void SweptCells::scan(std::uint32_t cell, const Aabb& box, Member member,
                      std::vector<Key>& keys) const {
    scanRows(rowsOf(cells_[cell]), CoarseBox::from(cells_[cell].quantizer.quantize(box), member),
             keys);
}

}  // namespace kouten::detail::broad
