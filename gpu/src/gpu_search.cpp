// The grid method on a graphics card. Each update sends all the boxes, in float. The card lists the
// pairs that may meet, and the processor settles the uncertain ones in double, and sorts them.

#include "gpu/src/gpu_search.h"

#include <algorithm>
#include <array>
#include <cstddef>
#include <span>
#include <vector>

#include <glm/common.hpp>

#include "collision/src/broadphase/block_sort.h"
#include "collision/src/broadphase/grid/grid.h"
#include "core/src/threads/parallel.h"
#include "gpu/src/gpu_grid.h"

namespace kouten::detail::gpu {
namespace {

using broad::BoxTable;
using broad::Key;
using broad::PairList;

/// Long rods crowd cubic cells, and boxes far from the rest merge in float. Either takes the card
/// quadratic time, so the processor's grid takes over once the card has wasted more steps than
/// these: so many in any scene, and more for each box and each true pair.
constexpr std::size_t kSpareSteps = std::size_t{1} << 26;
constexpr std::size_t kSpareStepsPerBox = GridKernels::kMaxSteps;
constexpr std::size_t kStepsPerPair = 128;

class GpuSearch : public broad::PairSearch {
public:
    GpuSearch(GpuGrid& device, int threads)
        : device_(device), threads_(threads), processor_grid_(threads) {}

    void update(const BoxTable& table, PairList& pairs) override {
        pairs.clear();
        ran_on_device_ = table.size() <= device_.maxBoxes() && tryOnDevice(table, pairs);
        if (!ran_on_device_) {
            pairs.clear();
            processor_grid_.buildForAll(table, pairs);
        }
        sorter_.sort(pairs, table.keyLimit(), threads_);
    }

    std::vector<Aabb> structure(const BoxTable& table) const override {
        const Aabb bounds = table.bounds();
        std::vector<Aabb> cells;
        if (!ran_on_device_) {
            processor_grid_.listCells(bounds, cells);
            return cells;
        }

        table.forEachKey([&](Key key) {
            const Aabb cell = frame_.cellOf(table.box(key));
            cells.push_back({glm::clamp(cell.min, bounds.min, bounds.max),
                             glm::clamp(cell.max, bounds.min, bounds.max)});
        });
        const auto corners = [](const Aabb& box) {
            return std::array{box.min.x, box.min.y, box.min.z, box.max.x, box.max.y, box.max.z};
        };
        std::ranges::sort(cells, {}, corners);
        const auto is_same = [&](const Aabb& a, const Aabb& b) { return corners(a) == corners(b); };
        cells.erase(std::unique(cells.begin(), cells.end(), is_same), cells.end());
        return cells;
    }

    std::size_t memoryBytes() const override {
        return sizeof(*this) + broad::heldBytes(keys_) + processor_grid_.memoryBytes() +
               sorter_.memoryBytes();
    }

    bool ranOnDevice() const override { return ran_on_device_; }

private:
    /// Appends the pairs, in no order. Returns false if it gave up.
    bool tryOnDevice(const BoxTable& table, PairList& pairs) {
        if (table.size() == 0) {
            return true;
        }
        keys_.resize(table.size());
        Key* next_key = keys_.data();
        table.forEachKey([&](Key key) { *next_key++ = key; });
        frame_ = FloatFrame(table, keys_);

        const auto turn = device_.takeTurn();
        buildGrid(table);

        // A false pair is fetched and tested in vain, and so wastes what a true one may take.
        std::size_t wasted_steps = 0;
        for (std::size_t first = 0; first < keys_.size(); first += GridKernels::kBatchSize) {
            GridKernels::Round round;
            do {
                const std::size_t settled = pairs.size();
                device_.run([&](GridKernels& kernels) {
                    round = round.paused == 0 ? kernels.startBatch(first, pairs)
                                              : kernels.resumeBatch(round, pairs);
                });
                wasted_steps +=
                    round.steps_of_paused + kStepsPerPair * settle(table, settled, pairs);
                if (wasted_steps >
                    kSpareSteps + kSpareStepsPerBox * keys_.size() + kStepsPerPair * pairs.size()) {
                    return false;
                }
            } while (round.paused > 0);
        }
        return true;
    }

    void buildGrid(const BoxTable& table) {
        std::span<FloatBox> boxes;
        device_.run([&](GridKernels& kernels) { boxes = kernels.mapBoxes(keys_.size()); });
        forEachIndex(keys_.size(), [&](std::size_t i) {
            boxes[i] = frame_.roundedOutward(table.box(keys_[i]), table.filter(keys_[i]));
        });
        device_.run([](GridKernels& kernels) { kernels.buildGrid(); });
    }

    /// Turns the card's candidates, from `first` on, into pairs of keys. Returns how many were
    /// false.
    std::size_t settle(const BoxTable& table, std::size_t first, PairList& pairs) const {
        constexpr KeyPair kFalsePair{0, 0};

        const std::span candidates = std::span(pairs).subspan(first);
        forEachIndex(candidates.size(), [&](std::size_t i) {
            const auto [a, b] = candidates[i];
            const KeyPair pair{keys_[a], keys_[b & ~GridKernels::kUncertainBit]};
            const bool is_certain = (b & GridKernels::kUncertainBit) == 0;
            candidates[i] = is_certain || table.isPair(pair.a, pair.b) ? pair : kFalsePair;
        });

        const auto end = std::remove(candidates.begin(), candidates.end(), kFalsePair);
        const auto false_pairs = static_cast<std::size_t>(candidates.end() - end);
        pairs.resize(pairs.size() - false_pairs);
        return false_pairs;
    }

    template <typename Visit>
    void forEachIndex(std::size_t count, const Visit& visit) const {
        const auto visit_block = [&](std::size_t begin, std::size_t end) {
            for (std::size_t i = begin; i < end; ++i) {
                visit(i);
            }
        };
        forEachBlock(count, broad::blockSizeFor(count, threads_), threads_, visit_block);
    }

    GpuGrid& device_;
    int threads_;

    /// The key of each box on the card, in rising order.
    broad::LargeVector<Key> keys_;
    FloatFrame frame_;

    bool ran_on_device_ = false;
    broad::Grid processor_grid_;
    broad::PairSorter sorter_;
};

}  // namespace

std::unique_ptr<broad::PairSearch> makeGpuSearch(GpuGrid& device, int threads) {
    return std::make_unique<GpuSearch>(device, threads);
}

}  // namespace kouten::detail::gpu
