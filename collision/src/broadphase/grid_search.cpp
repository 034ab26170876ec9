// The grid method. While many boxes move, the grid is rebuilt each time. While few do, it is kept
// as the static grid, and the boxes that have changed since get a small dynamic one.

#include <algorithm>

#include "collision/src/broadphase/grid/grid.h"
#include "collision/src/broadphase/pair_search.h"
#include "core/src/threads/parallel.h"

namespace kouten::detail::broad {
namespace {

/// Looking a box up in the static grid takes about as long as building this many into a new one.
constexpr std::size_t kLookUpCost = 10;

/// The boxes that a thread looks up at a time.
constexpr std::size_t kLookUpsPerBlock = 512;

class GridSearch : public PairSearch {
public:
    explicit GridSearch(int threads)
        : threads_(threads), static_grid_(threads), dynamic_grid_(threads) {}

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
        pairChangesWithStatic(table);
        sorter_.sort(fresh_, table.keyLimit(), threads_);
        renewChangedPairs(table, pairs, fresh_);
    }

    std::vector<Aabb> structure(const BoxTable& table) const override {
        std::vector<Aabb> cells;
        static_grid_.listCells(table.bounds(), cells);
        return cells;
    }

    std::size_t memoryBytes() const override {
        return sizeof(*this) + static_grid_.memoryBytes() + dynamic_grid_.memoryBytes() +
               sorter_.memoryBytes() + heldBytes(states_, dynamic_keys_, fresh_);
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
        sorter_.sort(pairs, table.keyLimit(), threads_);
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

    void pairChangesWithStatic(const BoxTable& table) {
        const std::span<const Key> keys = table.changes();
        std::vector<std::vector<KeyPair>> found(keys.size() / kLookUpsPerBlock + 1);
        const auto look_up = [&](std::size_t begin, std::size_t end) {
            found[begin / kLookUpsPerBlock] =
                staticPairsOf(keys.subspan(begin, end - begin), table);
        };
        forEachBlock(keys.size(), kLookUpsPerBlock, threads_, look_up);

        for (const std::vector<KeyPair>& block : found) {
            fresh_.insert(fresh_.end(), block.begin(), block.end());
        }
    }

    std::vector<KeyPair> staticPairsOf(std::span<const Key> keys, const BoxTable& table) const {
        std::vector<KeyPair> pairs;
        std::vector<Key> near;
        for (const Key key : keys) {
            if (!table.isPresent(key)) {
                continue;
            }
            near.clear();
            static_grid_.findNear(table.box(key), near);
            for (const Key other : near) {
                if (states_[other] == BoxState::Static && table.isPair(key, other)) {
                    pairs.push_back(orderedPair(key, other));
                }
            }
        }
        return pairs;
    }

    int threads_;
    Grid static_grid_;
    Grid dynamic_grid_;
    std::vector<BoxState> states_;
    std::vector<Key> dynamic_keys_;

    /// Since the last rebuild, in units of what one box adds to a rebuild.
    std::size_t dynamic_cost_ = 0;

    PairList fresh_;
    PairSorter sorter_;
};

}  // namespace

std::unique_ptr<PairSearch> makeGridSearch(int threads) {
    return std::make_unique<GridSearch>(threads);
}

}  // namespace kouten::detail::broad
