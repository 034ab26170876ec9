// The grid method. While many boxes move, the grid is laid out afresh each time. While few do, it
// is kept, and the boxes that have changed since, the strays, get a small grid of their own.

#include <algorithm>

#include "collision/src/broadphase/grid/grid.h"
#include "collision/src/broadphase/pair_search.h"

namespace kouten::detail::broad {
namespace {

/// Looking a box up in the kept grid takes about as long as laying this many out afresh.
constexpr std::size_t kLookUpCost = 10;

class GridSearch : public PairSearch {
public:
    void update(const BoxTable& table, PairList& pairs) override {
        // Strays that have come to rest cost a little each time, until starting afresh has paid.
        const std::size_t changes = table.changes().size();
        stray_cost_ += strays_.size() - std::min(strays_.size(), changes);
        if (stray_cost_ + kLookUpCost * changes >= table.size()) {
            startAfresh(table, pairs);
            return;
        }

        noteStrays(table);
        fresh_.clear();
        stray_grid_.buildFor(strays_, table, fresh_);
        std::erase_if(fresh_, [&](const KeyPair& pair) { return !table.hasChanged(pair); });
        for (const Key key : table.changes()) {
            if (table.isPresent(key)) {
                pairWithSettled(table, key);
            }
        }
        sorter_.sort(fresh_, table.keyLimit());
        renewChangedPairs(table, pairs, fresh_);
    }

    std::vector<Aabb> structure(const BoxTable& table) const override {
        std::vector<Aabb> cells;
        grid_.listCells(table.bounds(), cells);
        return cells;
    }

    std::size_t memoryBytes() const override {
        return sizeof(*this) + grid_.memoryBytes() + stray_grid_.memoryBytes() +
               sorter_.memoryBytes() + heldBytes(standings_, strays_, near_, fresh_);
    }

private:
    enum class Standing : std::uint8_t {
        /// As the kept grid has it.
        Settled,
        Stray,
        Removed,
    };

    void startAfresh(const BoxTable& table, PairList& pairs) {
        standings_.clear();
        strays_.clear();
        stray_cost_ = 0;

        pairs.clear();
        grid_.buildForAll(table, pairs);
        sorter_.sort(pairs, table.keyLimit());
    }

    void noteStrays(const BoxTable& table) {
        standings_.resize(table.keyLimit(), Standing::Settled);
        for (const Key key : table.changes()) {
            if (standings_[key] != Standing::Stray) {
                strays_.push_back(key);
            }
            standings_[key] = table.isPresent(key) ? Standing::Stray : Standing::Removed;
        }
        std::erase_if(strays_, [&](Key key) { return standings_[key] == Standing::Removed; });
    }

    void pairWithSettled(const BoxTable& table, Key key) {
        near_.clear();
        grid_.findNear(table.box(key), near_);
        for (const Key other : near_) {
            if (standings_[other] == Standing::Settled && table.isPair(key, other)) {
                fresh_.push_back(orderedPair(key, other));
            }
        }
    }

    Grid grid_;
    Grid stray_grid_;
    std::vector<Standing> standings_;
    std::vector<Key> strays_;

    /// In boxes laid out, since the grid was.
    std::size_t stray_cost_ = 0;

    std::vector<Key> near_;
    PairList fresh_;
    PairSorter sorter_;
};

}  // namespace

std::unique_ptr<PairSearch> makeGridSearch() {
    return std::make_unique<GridSearch>();
}

}  // namespace kouten::detail::broad
