#pragma once

// The broad phase: which of many moving boxes overlap, without testing every pair.

#include <compare>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>
#include <string>
#include <vector>

#include <kouten/collision/filter.h>
#include <kouten/collision/primitives.h>

namespace kouten {

namespace detail {
struct BroadPhaseData;

namespace broad {
class PairSearch;
}
}  // namespace detail

/// How pairs are found. All give the same pairs in the same order, and none needs a world size.
enum class BroadPhaseMethod {
    /// A uniform grid, whose crowded cells get grids of their own. The fastest, and the default.
    /// While few boxes move, the grid is kept and only they are looked up.
    Grid,

    /// A dynamic AABB tree of fat boxes.
    Tree,

    /// The endpoints of the boxes, kept sorted along each of the three axes.
    SweepAndPrune,
};

/// The keys of two boxes, with `a` less than `b`.
struct KeyPair {
    std::uint32_t a = 0;
    std::uint32_t b = 0;

    // NOLINTNEXTLINE(modernize-use-nullptr): it misreads the 0 in a defaulted comparison.
    auto operator<=>(const KeyPair&) const = default;
};

/// Somewhere other than the processor for the grid to run. makeGpuGrid, in <kouten/gpu.h>, makes
/// one. Broad phases on any threads may share it, and take turns.
class GridDevice {
public:
    virtual ~GridDevice() = default;

    /// As its driver gives it.
    virtual std::string name() const = 0;

private:
    friend struct detail::BroadPhaseData;

    /// The search must not outlast the device.
    virtual std::unique_ptr<detail::broad::PairSearch> makeSearch(int threads) = 0;
};

/// Boxes, under keys that the caller chooses. Memory grows with the largest key, so keep them
/// small, as indices into an array are. A call that throws Error changes nothing.
///
/// Boxes that overlap are visited even if their filters keep them apart, and memory does not shrink
/// when boxes go.
class BroadPhase {
public:
    static constexpr std::uint32_t kMaxKey = 99'999'999;

    explicit BroadPhase(BroadPhaseMethod method = BroadPhaseMethod::Grid);

    /// A copy is independent, but shares the device. One that was moved from can only be assigned
    /// to or destroyed.
    BroadPhase(const BroadPhase& other);
    BroadPhase(BroadPhase&& other) noexcept;
    BroadPhase& operator=(BroadPhase other) noexcept;
    ~BroadPhase();

    BroadPhaseMethod method() const;

    /// Keeps the boxes, and finds their pairs another way from now on.
    void setMethod(BroadPhaseMethod method);

    /// The most threads that the grid uses; 0, the default, for all. The other methods use one.
    /// Results do not depend on it. Throws Error if it is negative.
    void setThreads(int threads);

    /// Where the grid runs whenever it is the method; null, the default, for the processor.
    /// findPairs then throws Error if the device fails, as when it is out of memory.
    void setGridDevice(std::shared_ptr<GridDevice> device);

    /// Whether a device found the last pairs. It leaves to the processor's grid a scene that is too
    /// large for it, or whose boxes it cannot tell apart quickly.
    bool ranOnDevice() const;

    /// Throws Error for a box that is not valid, and for a key that is in use or above kMaxKey.
    void add(std::uint32_t key, const Aabb& box, const PairFilter& filter = {});

    /// Each throws Error for a key that is not in use, and `move` for a box that is not valid.
    void move(std::uint32_t key, const Aabb& box);
    void setFilter(std::uint32_t key, const PairFilter& filter);
    void remove(std::uint32_t key);

    bool contains(std::uint32_t key) const;

    std::size_t size() const;

    /// The boxes that share a point and whose filters admit each other, sorted by `a` and then by
    /// `b`. Touching counts. The list lasts until the next call of findPairs or setMethod, and
    /// costs nothing if no box has changed.
    std::span<const KeyPair> findPairs();

    /// What the last findPairs worked with, for drawing: the occupied cells of the grid, the nodes
    /// of the tree, or each box's three intervals, laid along the edges of the box round them all.
    /// It is empty until findPairs is called on a new copy or with a new setting.
    std::vector<Aabb> structure() const;

    /// Without what a device holds.
    std::size_t memoryBytes() const;

private:
    std::unique_ptr<detail::BroadPhaseData> data_;
};

}  // namespace kouten
