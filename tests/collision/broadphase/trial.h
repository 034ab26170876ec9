#pragma once

// Holds broad phases against brute force, through random adds, moves, removals and new filters.

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include <gtest/gtest.h>

#include <kouten/collision/broad_phase.h>

#include "tests/collision/broadphase/box_kinds.h"

namespace kouten::test {

/// Empty broad phases, and where they must find their pairs.
struct Contenders {
    std::vector<BroadPhase> phases;
    bool run_on_device = false;
};

/// Does the same to a copy of each contender, and keeps the boxes for brute force.
class BroadPhaseTrial {
public:
    BroadPhaseTrial(const Contenders& contenders, const BoxKind& kind, int count,
                    std::uint64_t seed)
        : kind_(kind),
          count_(count),
          random_(seed),
          items_(count + count / 4 + 1),
          phases_(contenders.phases),
          run_on_device_(contenders.run_on_device) {
        for (int i = 0; i < count; ++i) {
            add(static_cast<std::uint32_t>(i));
        }
    }

    /// Moves each box by up to a tenth of its size.
    void nudgeAll() {
        for (std::uint32_t key = 0; key < items_.size(); ++key) {
            nudge(key);
        }
    }

    void scatterAll() {
        for (std::uint32_t key = 0; key < items_.size(); ++key) {
            move(key, kind_.draw(random_, count_));
        }
    }

    /// Takes boxes away to one side, each beyond the last, as unbalances a tree.
    void lineUp(std::uint32_t first_key, std::uint32_t count) {
        for (std::uint32_t key = first_key; key < first_key + count; ++key) {
            move(key, {Vec3(100 + key, 0, 0), Vec3(101 + key, 1, 1)});
        }
    }

    void changeAtRandom(int changes) {
        for (int i = 0; i < changes; ++i) {
            const auto key =
                static_cast<std::uint32_t>(random_.integer(0, static_cast<int>(items_.size()) - 1));
            const int choice = random_.integer(0, 9);
            if (!items_[key].is_present) {
                add(key);
            } else if (choice < 2) {
                remove(key);
            } else if (choice < 3) {
                remove(key);
                add(key);
            } else if (choice < 4) {
                refilter(key);
            } else if (choice < 6) {
                move(key, kind_.draw(random_, count_));
            } else {
                nudge(key);
            }
        }
    }

    void removeAll() {
        for (std::uint32_t key = 0; key < items_.size(); ++key) {
            if (items_[key].is_present) {
                remove(key);
            }
        }
    }

    ::testing::AssertionResult agrees() {
        const std::vector<KeyPair> expected = bruteForce();
        pairs_seen_ += expected.size();
        for (BroadPhase& phase : phases_) {
            const std::span<const KeyPair> pairs = phase.findPairs();
            if (!std::ranges::equal(pairs, expected)) {
                return ::testing::AssertionFailure()
                       << "method " << static_cast<int>(phase.method()) << " lists " << pairs.size()
                       << " pairs of " << count_ << " boxes, " << kind_.name << "; brute force "
                       << expected.size();
            }
            if (phase.ranOnDevice() != run_on_device_) {
                return ::testing::AssertionFailure() << kind_.name << " ran in the wrong place";
            }
        }
        return ::testing::AssertionSuccess();
    }

    std::size_t pairsSeen() const { return pairs_seen_; }

private:
    struct Item {
        Aabb box;
        PairFilter filter;
        bool is_present = false;
    };

    static bool makePair(const Item& a, const Item& b) {
        const auto meet = [](double a_min, double a_max, double b_min, double b_max) {
            return std::max(a_min, b_min) <= std::min(a_max, b_max);
        };
        return meet(a.box.min.y, a.box.max.y, b.box.min.y, b.box.max.y) &&
               meet(a.box.min.x, a.box.max.x, b.box.min.x, b.box.max.x) &&
               meet(a.box.min.z, a.box.max.z, b.box.min.z, b.box.max.z) && a.is_present &&
               b.is_present && (a.filter.group & b.filter.mask) != 0 &&
               (b.filter.group & a.filter.mask) != 0;
    }

    std::vector<KeyPair> bruteForce() const {
        std::vector<KeyPair> pairs;
        for (std::uint32_t a = 0; a < items_.size(); ++a) {
            for (std::uint32_t b = a + 1; b < items_.size(); ++b) {
                if (makePair(items_[a], items_[b])) {
                    pairs.push_back({a, b});
                }
            }
        }
        return pairs;
    }

    PairFilter drawFilter() {
        const auto bits = [&] {
            return static_cast<std::uint32_t>(random_.integer(0, 3)) << 30 | random_.integer(0, 1);
        };
        return random_.integer(0, 2) > 0 ? PairFilter{} : PairFilter{bits(), bits()};
    }

    void add(std::uint32_t key) {
        items_[key] = {kind_.draw(random_, count_), drawFilter(), true};
        for (BroadPhase& phase : phases_) {
            phase.add(key, items_[key].box, items_[key].filter);
        }
    }

    void move(std::uint32_t key, const Aabb& box) {
        if (!items_[key].is_present) {
            return;
        }
        items_[key].box = box;
        for (BroadPhase& phase : phases_) {
            phase.move(key, box);
        }
    }

    void nudge(std::uint32_t key) {
        const Aabb& box = items_[key].box;
        const Vec3 shift = random_.inCube(0.1) * (box.max - box.min);
        move(key, {box.min + shift, box.max + shift});
    }

    void refilter(std::uint32_t key) {
        items_[key].filter = drawFilter();
        for (BroadPhase& phase : phases_) {
            phase.setFilter(key, items_[key].filter);
        }
    }

    void remove(std::uint32_t key) {
        items_[key].is_present = false;
        for (BroadPhase& phase : phases_) {
            phase.remove(key);
        }
    }

    const BoxKind& kind_;
    int count_;
    Random random_;
    std::vector<Item> items_;
    std::vector<BroadPhase> phases_;
    bool run_on_device_;
    std::size_t pairs_seen_ = 0;
};

inline void tryALongRunOfChanges(const Contenders& contenders) {
    std::uint64_t seed = 0;
    for (const BoxKind& kind : boxKinds()) {
        for (const int count : {3, 20, 150}) {
            BroadPhaseTrial trial(contenders, kind, count, ++seed);
            for (int step = 0; step < 60; ++step) {
                ASSERT_TRUE(trial.agrees()) << "step " << step;
                trial.changeAtRandom(step % 12 == 0 ? count : step % 4);
                if (step % 20 > 15) {
                    trial.nudgeAll();
                }
                if (step == 45) {
                    trial.removeAll();
                }
            }
            EXPECT_TRUE(count < 100 || trial.pairsSeen() > 100) << kind.name;
        }
    }
}

/// So many boxes that the grid has cells within cells, and that a jump is too far to follow.
inline void tryLargeScenes(const Contenders& contenders) {
    std::uint64_t seed = 100;
    for (const BoxKind& kind : boxKinds()) {
        BroadPhaseTrial trial(contenders, kind, 1800, ++seed);
        ASSERT_TRUE(trial.agrees());
        trial.changeAtRandom(60);
        ASSERT_TRUE(trial.agrees());
        trial.nudgeAll();
        ASSERT_TRUE(trial.agrees());
        trial.scatterAll();
        ASSERT_TRUE(trial.agrees());
        EXPECT_GT(trial.pairsSeen(), 1000U) << kind.name;
    }
}

inline void tryBoxesThatLeaveInARow(const Contenders& contenders) {
    BroadPhaseTrial trial(contenders, boxKinds().front(), 1000, 200);
    for (std::uint32_t first = 0; first < 1000; first += 100) {
        ASSERT_TRUE(trial.agrees());
        trial.lineUp(first, 100);
    }
    EXPECT_TRUE(trial.agrees());
}

}  // namespace kouten::test
