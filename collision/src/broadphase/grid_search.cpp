// The grid method. While many boxes move, the grid is rebuilt each time. While few do, it is kept
// as the static grid, and the boxes that have changed since get a small dynamic one.

#include <algorithm>

#include "collision/src/broadphase/grid/grid.h"
#include "collision/src/broadphase/pair_search.h"

namespace kouten::detail::broad {
namespace {

/// Looking a box up in the static grid takes about as long as building this many into a new one.
constexpr std::size_t kLookUpCost = 10;

class GridSearch : public PairSearch {
public:
    void update(const BoxTable& table, PairList& pairs) override {
        // Dynamic boxes that have come to rest cost a little each time, until a rebuild pays.
        const std::size_t changes = table.changes().size();
        dynamic_cost_ += dynamic_keys_.size() - std::min(dynamic_keys_.size(), changes);
        if (dynamic_cost_ + kLookUpCost * changes >= table.size()) {
            rebuild(table, pairs);
            return;
        }

        markDynamic(table);
        fresh_.clear();
        dynamic_grid_.buildFor(dynamic_keys_, table, fresh_);
        std::erase_if(fresh_, [&](const KeyPair& pair) { return !table.hasChanged(pair); });
        for (const Key key : table.changes()) {
            if (table.isPresent(key)) {
                pairWithStatic(table, key);
            }
        }
        sorter_.sort(fresh_, table.keyLimit());
        renewChangedPairs(table, pairs, fresh_);
    }

    std::vector<Aabb> structure(const BoxTable& table) const override {
        std::vector<Aabb> cells;
        static_grid_.listCells(table.bounds(), cells);
        return cells;
    }

    std::size_t memoryBytes() const override {
        return sizeof(*this) + static_grid_.memoryBytes() + dynamic_grid_.memoryBytes() +
               sorter_.memoryBytes() + heldBytes(states_, dynamic_keys_, near_, fresh_);
    }

private:
    enum class BoxState : std::uint8_t {
        /// As the static grid has it.
        Static,
        Dynamic,
        Removed,
    };

    void rebuild(const BoxTable& table, PairList& pairs) {
        states_.clear();
        dynamic_keys_.clear();
        dynamic_cost_ = 0;

        pairs.clear();
        static_grid_.buildForAll(table, pairs);
        sorter_.sort(pairs, table.keyLimit());
    }

    void markDynamic(const BoxTable& table) {
        states_.resize(table.keyLimit(), BoxState::Static);
        for (const Key key : table.changes()) {
            if (states_[key] != BoxState::Dynamic) {
                dynamic_keys_.push_back(key);
            }
            states_[key] = table.isPresent(key) ? BoxState::Dynamic : BoxState::Removed;
        }
        std::erase_if(dynamic_keys_, [&](Key key) { return states_[key] == BoxState::Removed; });
    }

    void pairWithStatic(const BoxTable& table, Key key) {
        near_.clear();
        static_grid_.findNear(table.box(key), near_);
        for (const Key other : near_) {
            if (states_[other] == BoxState::Static && table.isPair(key, other)) {
                fresh_.push_back(orderedPair(key, other));
            }
        }
    }

    Grid static_grid_;
    Grid dynamic_grid_;
    std::vector<BoxState> states_;
    std::vector<Key> dynamic_keys_;

    /// Since the last rebuild, in units of what one box adds to a rebuild.
    std::size_t dynamic_cost_ = 0;

    std::vector<Key> near_;
    PairList fresh_;
    PairSorter sorter_;
};

}  // namespace

std::unique_ptr<PairSearch> makeGridSearch() {
    return std::make_unique<GridSearch>();
}

}  // namespace kouten::detail::broad
