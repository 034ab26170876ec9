// Sweep and prune. The endpoints of the boxes are kept sorted along each axis, and two boxes can
// only begin to overlap when an endpoint of one passes an endpoint of the other. Pairs that have
// ended are found by testing the old ones, so no set of pairs is needed.

#include <algorithm>
#include <array>

#include "collision/src/broadphase/grid/grid.h"
#include "collision/src/broadphase/pair_search.h"
#include "collision/src/broadphase/sorted_axis.h"

namespace kouten::detail::broad {
namespace {

/// Each new box is tested against all others. With more than this many, a rebuild is quicker.
constexpr std::size_t kMaxAddedBoxes = 64;

/// The swaps along one axis, for each box there is, before a rebuild. This keeps large jumps from
/// taking quadratic time.
constexpr std::size_t kMaxSwapsPerBox = 256;

/// Looking up the endpoints of one box takes about as long as going through those of this many.
constexpr std::size_t kEndpointSearchCost = 8;

class SweepAndPrune : public PairSearch {
public:
    void update(const BoxTable& table, PairList& pairs) override {
        classifyChanges(table);
        fresh_.clear();
        if (added_.size() <= kMaxAddedBoxes && followMoves(table)) {
            insertAdded(table);
            renewPairs(table, pairs);
        } else {
            rebuild(table, pairs);
        }
        for (const Key key : table.changes()) {
            records_[key] = {table.box(key), table.filter(key), table.isPresent(key)};
        }
    }

    std::vector<Aabb> structure(const BoxTable& table) const override {
        const Vec3 corner = table.bounds().min;
        std::vector<Aabb> intervals;
        table.forEachKey([&](Key key) {
            for (int axis = 0; axis < 3; ++axis) {
                Aabb& interval = intervals.emplace_back(Aabb{corner, corner});
                interval.min[axis] = table.box(key).min[axis];
                interval.max[axis] = table.box(key).max[axis];
            }
        });
        return intervals;
    }

    std::size_t memoryBytes() const override {
        std::size_t bytes =
            sizeof(*this) + sorter_.memoryBytes() + heldBytes(records_, added_, moved_, fresh_);
        for (const SortedAxis& axis : axes_) {
            bytes += axis.memoryBytes();
        }
        return bytes;
    }

private:
    /// A box as it was at the last update.
    struct Record {
        Aabb box;
        PairFilter filter;
        bool is_on_axes = false;
    };

    /// Lists the boxes that are new and those that moved, and drops those that have gone. One with
    /// a new filter goes and comes again.
    void classifyChanges(const BoxTable& table) {
        records_.resize(table.keyLimit());
        added_.clear();
        moved_.clear();
        bool any_gone = false;
        for (const Key key : table.changes()) {
            Record& record = records_[key];
            if (record.is_on_axes &&
                (!table.isPresent(key) || record.filter != table.filter(key))) {
                record.is_on_axes = false;
                any_gone = true;
            }
            if (table.isPresent(key)) {
                (record.is_on_axes ? moved_ : added_).push_back(key);
            }
        }
        if (any_gone) {
            for (SortedAxis& axis : axes_) {
                axis.removeIf([&](Key key) { return !records_[key].is_on_axes; });
            }
        }
    }

    /// Lists the pairs that began. Returns false if the boxes went too far to be followed.
    bool followMoves(const BoxTable& table) {
        const SortedAxis::Listener listener = [&](Key key, std::span<const Key> others) {
            for (const Key other : others) {
                if (boxesOverlap(table.box(key), table.box(other)) &&
                    table.filter(key).admits(table.filter(other)) &&
                    !boxesOverlap(records_[key].box, records_[other].box)) {
                    fresh_.push_back(orderedPair(key, other));
                }
            }
        };
        return std::ranges::all_of(
            axes_, [&](SortedAxis& axis) { return followMovesAlong(axis, table, listener); });
    }

    bool followMovesAlong(SortedAxis& axis, const BoxTable& table,
                          const SortedAxis::Listener& listener) const {
        const std::size_t max_swaps = kMaxSwapsPerBox * table.size();
        if (kEndpointSearchCost * moved_.size() > table.size()) {
            return axis.moveAll(table, max_swaps, listener);
        }
        std::size_t swaps = 0;
        for (const Key key : moved_) {
            swaps += axis.move(key, records_[key].box, table.box(key), listener);
            if (swaps > max_swaps) {
                return false;
            }
        }
        return true;
    }

    void insertAdded(const BoxTable& table) {
        if (added_.empty()) {
            return;
        }
        for (SortedAxis& axis : axes_) {
            axis.add(table, added_);
        }
        table.forEachKey([&](Key other) {
            for (const Key key : added_) {
                if (table.isPair(key, other) && key != other) {
                    fresh_.push_back(orderedPair(key, other));
                }
            }
        });
    }

    void renewPairs(const BoxTable& table, PairList& pairs) {
        std::erase_if(pairs, [&](const KeyPair& pair) {
            return table.hasChanged(pair) &&
                   !(records_[pair.a].is_on_axes && records_[pair.b].is_on_axes &&
                     boxesOverlap(table.box(pair.a), table.box(pair.b)));
        });
        sorter_.sort(fresh_, table.keyLimit());
        fresh_.erase(std::unique(fresh_.begin(), fresh_.end()), fresh_.end());
        mergeInto(pairs, fresh_);
    }

    /// One sweep along an axis is quadratic for boxes in a plane across it, so the first pairs come
    /// from a grid, which sweeps cell by cell.
    void rebuild(const BoxTable& table, PairList& pairs) {
        added_.clear();
        table.forEachKey([&](Key key) { added_.push_back(key); });
        for (SortedAxis& axis : axes_) {
            axis.clear();
            axis.add(table, added_);
        }
        pairs.clear();
        Grid().buildForAll(table, pairs);
        sorter_.sort(pairs, table.keyLimit());
    }

    std::array<SortedAxis, 3> axes_{SortedAxis(0), SortedAxis(1), SortedAxis(2)};
    LargeVector<Record> records_;
    std::vector<Key> added_;
    std::vector<Key> moved_;
    PairList fresh_;
    PairSorter sorter_;
};

}  // namespace

std::unique_ptr<PairSearch> makeSweepAndPrune() {
    return std::make_unique<SweepAndPrune>();
}

}  // namespace kouten::detail::broad
