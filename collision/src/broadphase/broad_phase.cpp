#include <kouten/collision/broad_phase.h>

#include <algorithm>
#include <string>
#include <utility>

#include <kouten/core/error.h>

#include "collision/src/bounds/shape_check.h"
#include "collision/src/broadphase/box_table.h"

namespace kouten {

namespace detail {

struct BroadPhaseData {
    BroadPhaseMethod method = BroadPhaseMethod::Grid;
    BoxTable table;
    std::vector<BoxKey> order;
    std::vector<KeyPair> pairs;
};

}  // namespace detail

namespace {

void checkKeyInUse(const BroadPhase& broad_phase, std::uint32_t key) {
    if (!broad_phase.contains(key)) {
        throw Error("the broad phase has no box with the key " + std::to_string(key));
    }
}

}  // namespace

BroadPhase::BroadPhase(BroadPhaseMethod method)
    : data_(std::make_unique<detail::BroadPhaseData>()) {
    setMethod(method);
}

BroadPhase::BroadPhase(const BroadPhase& other)
    : data_(std::make_unique<detail::BroadPhaseData>(*other.data_)) {}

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
    data_->method = method;
}

void BroadPhase::add(std::uint32_t key, const Aabb& box, const PairFilter& filter) {
    if (key > kMaxKey) {
        throw Error("a key must be at most " + std::to_string(kMaxKey));
    }
    if (contains(key)) {
        throw Error("the broad phase already has a box with the key " + std::to_string(key));
    }
    detail::checkShape(box);
    data_->table.add(key, box, filter);
}

void BroadPhase::move(std::uint32_t key, const Aabb& box) {
    checkKeyInUse(*this, key);
    detail::checkShape(box);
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
    auto& [method, table, order, pairs] = *data_;
    if (table.changes().empty()) {
        return pairs;
    }
    table.forgetChanges();

    order.clear();
    for (std::uint32_t key = 0; key < table.keyLimit(); ++key) {
        if (table.isPresent(key)) {
            order.push_back(key);
        }
    }
    std::ranges::sort(order, {}, [this](std::uint32_t key) { return data_->table.box(key).min.x; });

    pairs.clear();
    for (auto a = order.begin(); a != order.end(); ++a) {
        for (auto b = a + 1; b != order.end() && table.box(*b).min.x <= table.box(*a).max.x; ++b) {
            if (table.isPair(*a, *b)) {
                pairs.push_back({std::min(*a, *b), std::max(*a, *b)});
            }
        }
    }
    std::ranges::sort(pairs);
    return pairs;
}

std::vector<Aabb> BroadPhase::structure() const {
    std::vector<Aabb> boxes;
    boxes.reserve(data_->order.size());
    for (const std::uint32_t key : data_->order) {
        boxes.push_back(data_->table.box(key));
    }
    return boxes;
}

std::size_t BroadPhase::memoryBytes() const {
    return sizeof(*data_) + data_->table.memoryBytes() +
           detail::heldBytes(data_->order, data_->pairs);
}

}  // namespace kouten
