#include <kouten/collision/broad_phase.h>

#include <string>
#include <utility>

#include <kouten/core/error.h>

#include "collision/src/broadphase/pair_search.h"
#include "collision/src/shapes/shape_check.h"
#include "core/src/threads/float_mode.h"
#include "core/src/threads/parallel.h"

namespace kouten {

namespace detail {

struct BroadPhaseData {
    std::unique_ptr<broad::PairSearch> makeSearch() const {
        switch (method) {
            case BroadPhaseMethod::Tree:
                return broad::makeTreeSearch();
            case BroadPhaseMethod::SweepAndPrune:
                return broad::makeSweepAndPrune();
            case BroadPhaseMethod::Grid:
                break;
        }
        const int count = threadCountOf(threads);
        return device ? device->makeSearch(count) : broad::makeGridSearch(count);
    }

    BroadPhaseMethod method = BroadPhaseMethod::Grid;
    int threads = 0;
    std::shared_ptr<GridDevice> device;
    broad::BoxTable table;

    /// Made by the first findPairs that needs it.
    std::unique_ptr<broad::PairSearch> search;

    broad::PairList pairs;
};

}  // namespace detail

namespace {

[[noreturn]] void refuseUnknownKey(std::uint32_t key) {
    throw Error("the broad phase has no box with the key " + std::to_string(key));
}

void checkKeyInUse(const BroadPhase& broad_phase, std::uint32_t key) {
    if (!broad_phase.contains(key)) {
        refuseUnknownKey(key);
    }
}

/// As checkShape, but quick to pass a good box. It reads one number at a time, as a wider read of a
/// box that the caller has just written would have to wait for the writes.
void checkBroadPhaseBox(const Aabb& box) {
    const auto is_valid = [](double min, double max) {
        return -kMaxCoordinate <= min && min <= max && max <= kMaxCoordinate;
    };
    if (!is_valid(box.min.x, box.max.x) || !is_valid(box.min.y, box.max.y) ||
        !is_valid(box.min.z, box.max.z)) {
        detail::checkShape(box);
    }
}

}  // namespace

BroadPhase::BroadPhase(BroadPhaseMethod method)
    : data_(std::make_unique<detail::BroadPhaseData>()) {
    setMethod(method);
}

BroadPhase::BroadPhase(const BroadPhase& other) : BroadPhase(other.method()) {
    data_->threads = other.data_->threads;
    data_->device = other.data_->device;
    data_->table = other.data_->table;
}

BroadPhase::BroadPhase(BroadPhase&& other) noexcept = default;

BroadPhase& BroadPhase::operator=(BroadPhase other) noexcept {
    data_ = std::move(other.data_);
    return *this;
}

BroadPhase::~BroadPhase() = default;

BroadPhaseMethod BroadPhase::method() const {
    return data_->method;
}

void BroadPhase::setMethod(BroadPhaseMethod method) {
    if (method != data_->method) {
        data_->method = method;
        data_->search.reset();
    }
}

void BroadPhase::setThreads(int threads) {
    checkThreadCount(threads);
    if (threads != data_->threads) {
        data_->threads = threads;
        data_->search.reset();
    }
}

void BroadPhase::setGridDevice(std::shared_ptr<GridDevice> device) {
    if (device != data_->device) {
        data_->search.reset();
        data_->device = std::move(device);
    }
}

bool BroadPhase::ranOnDevice() const {
    return data_->search && data_->search->ranOnDevice();
}

void BroadPhase::add(std::uint32_t key, const Aabb& box, const PairFilter& filter) {
    if (key > kMaxKey) {
        throw Error("a key must be at most " + std::to_string(kMaxKey));
    }
    if (contains(key)) {
        throw Error("the broad phase already has a box with the key " + std::to_string(key));
    }
    checkBroadPhaseBox(box);
    data_->table.add(key, box, filter);
}

void BroadPhase::move(std::uint32_t key, const Aabb& box) {
    checkKeyInUse(*this, key);
    checkBroadPhaseBox(box);
    data_->table.move(key, box);
}

void BroadPhase::setFilter(std::uint32_t key, const PairFilter& filter) {
    checkKeyInUse(*this, key);
    data_->table.setFilter(key, filter);
}

void BroadPhase::remove(std::uint32_t key) {
    checkKeyInUse(*this, key);
    data_->table.remove(key);
}

bool BroadPhase::contains(std::uint32_t key) const {
    return key < data_->table.keyLimit() && data_->table.isPresent(key);
}

std::size_t BroadPhase::size() const {
    return data_->table.size();
}

std::span<const KeyPair> BroadPhase::findPairs() {
    const DefaultFloatMode float_mode;
    auto& [method, threads, device, table, search, pairs] = *data_;
    if (search && table.changes().empty()) {
        return pairs;
    }

    // Should memory or the device fail halfway, the search is dropped, and the next call starts
    // afresh.
    std::unique_ptr<detail::broad::PairSearch> working = std::move(search);
    if (!working) {
        working = data_->makeSearch();
        table.markAllChanged();
        pairs.clear();
    }
    working->update(table, pairs);
    table.forgetChanges();
    search = std::move(working);
    return pairs;
}

std::vector<Aabb> BroadPhase::structure() const {
    if (!data_->search || size() == 0) {
        return {};
    }
    return data_->search->structure(data_->table);
}

std::size_t BroadPhase::memoryBytes() const {
    return sizeof(*data_) + data_->table.memoryBytes() + detail::broad::heldBytes(data_->pairs) +
           (data_->search ? data_->search->memoryBytes() : 0);
}

}  // namespace kouten
