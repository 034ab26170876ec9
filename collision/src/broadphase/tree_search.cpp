// The tree method. The tree holds a fat AABB for each box, and the pairs of fat boxes that overlap
// are cached. Only a box that leaves its fat box moves in the tree and looks for new neighbours.

#include <algorithm>

#include "collision/src/broadphase/dynamic_tree.h"
#include "collision/src/broadphase/pair_search.h"

namespace kouten::detail::broad {
namespace {

/// The margin on each side of a box, as a part of its length along that axis.
constexpr double kFatMargin = 0.05;

/// A fat box also reaches ahead by this many of the box's last moves, but by its length at most.
constexpr double kMovesAhead = 16;

/// A fat box is renewed once it is this many times as long as a box that has shrunk.
constexpr double kMaxFatness = 4;

/// Moving a leaf takes about as long as building this many into a new tree.
constexpr std::size_t kLeafMoveCost = 3;

/// The tree is rebuilt once its leaves have moved this often each, as moves degrade it.
constexpr std::size_t kMaxMovesPerLeaf = 2;

Aabb fattened(const Aabb& box, const Vec3& last_move) {
    const Vec3 size = box.max - box.min;
    const Vec3 ahead = glm::clamp(kMovesAhead * last_move, -size, size);
    return {box.min - kFatMargin * size + glm::min(ahead, 0.0),
            box.max + kFatMargin * size + glm::max(ahead, 0.0)};
}

bool stillFits(const Aabb& fat, const Aabb& box) {
    const Vec3 excess = fat.max - fat.min - kMaxFatness * (box.max - box.min);
    return encloses(fat, box) && std::max({excess.x, excess.y, excess.z}) <= 0;
}

class TreeSearch : public PairSearch {
public:
    void update(const BoxTable& table, PairList& pairs) override {
        renewFatBoxes(table);
        if (!renewed_.empty()) {
            moveLeaves(table);
            renewNeighbours(table);
        }

        fresh_.clear();
        for (const KeyPair& pair : neighbours_) {
            if (table.hasChanged(pair) && boxesOverlap(table.box(pair.a), table.box(pair.b))) {
                fresh_.push_back(pair);
            }
        }
        renewChangedPairs(table, pairs, fresh_);
    }

    std::vector<Aabb> structure(const BoxTable& /*table*/) const override {
        return tree_.nodeBoxes();
    }

    std::size_t memoryBytes() const override {
        return sizeof(*this) + tree_.memoryBytes() + sorter_.memoryBytes() +
               heldBytes(proxies_, is_renewed_, renewed_, neighbours_, near_, fresh_);
    }

private:
    /// What the tree knows of a box.
    struct Proxy {
        Aabb fat;
        Vec3 last_center{0};
        PairFilter filter;
        bool is_in_tree = false;
    };

    /// Lists the boxes that have come, gone, outgrown their fat boxes or changed their filters.
    void renewFatBoxes(const BoxTable& table) {
        proxies_.resize(table.keyLimit());
        is_renewed_.resize(table.keyLimit());
        renewed_.clear();
        for (const Key key : table.changes()) {
            Proxy& proxy = proxies_[key];
            const Aabb& box = table.box(key);
            const Vec3 center = centerOf(box);
            if (!table.isPresent(key) || !proxy.is_in_tree || !stillFits(proxy.fat, box) ||
                proxy.filter != table.filter(key)) {
                proxy.fat = fattened(box, proxy.is_in_tree ? center - proxy.last_center : Vec3(0));
                proxy.filter = table.filter(key);
                renewed_.push_back(key);
                is_renewed_[key] = 1;
            }
            proxy.last_center = center;
        }
    }

    void moveLeaves(const BoxTable& table) {
        moves_since_built_ += renewed_.size();
        const bool rebuilds = kLeafMoveCost * renewed_.size() > table.size() ||
                              moves_since_built_ > kMaxMovesPerLeaf * table.size();
        for (const Key key : renewed_) {
            Proxy& proxy = proxies_[key];
            if (!rebuilds && proxy.is_in_tree) {
                tree_.remove(key);
            }
            proxy.is_in_tree = table.isPresent(key);
            if (!rebuilds && proxy.is_in_tree) {
                tree_.insert({proxy.fat, key});
            }
        }
        if (rebuilds) {
            rebuild(table);
        }
    }

    void rebuild(const BoxTable& table) {
        std::vector<DynamicTree::Leaf> leaves;
        leaves.reserve(table.size());
        table.forEachKey([&](Key key) { leaves.push_back({proxies_[key].fat, key}); });
        tree_.assign(leaves);
        moves_since_built_ = 0;

        // In the tree's order, each box will search the nodes that the last one left in the cache.
        std::erase_if(renewed_, [&](Key key) { return table.isPresent(key); });
        for (const DynamicTree::Leaf& leaf : leaves) {
            if (is_renewed_[leaf.key] != 0) {
                renewed_.push_back(leaf.key);
            }
        }
    }

    void renewNeighbours(const BoxTable& table) {
        std::erase_if(neighbours_, [&](const KeyPair& pair) {
            return (is_renewed_[pair.a] | is_renewed_[pair.b]) != 0;
        });

        // Of two renewed boxes, the one that searches later lists the pair.
        fresh_.clear();
        for (const Key key : renewed_) {
            if (table.isPresent(key)) {
                listNeighbours(table, key);
            }
            is_renewed_[key] = 0;
        }
        sorter_.sort(fresh_, table.keyLimit());
        mergeInto(neighbours_, fresh_);
    }

    void listNeighbours(const BoxTable& table, Key key) {
        near_.clear();
        tree_.findOverlapping(proxies_[key].fat, near_);
        for (const Key other : near_) {
            if (is_renewed_[other] == 0 && table.filter(key).admits(table.filter(other))) {
                fresh_.push_back(orderedPair(key, other));
            }
        }
    }

    DynamicTree tree_;
    std::size_t moves_since_built_ = 0;
    std::vector<Proxy> proxies_;

    std::vector<Key> renewed_;
    std::vector<std::uint8_t> is_renewed_;

    /// The sorted pairs whose fat boxes overlap and whose filters admit each other.
    PairList neighbours_;

    std::vector<Key> near_;
    PairList fresh_;
    PairSorter sorter_;
};

}  // namespace

std::unique_ptr<PairSearch> makeTreeSearch() {
    return std::make_unique<TreeSearch>();
}

}  // namespace kouten::detail::broad
