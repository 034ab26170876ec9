#pragma once

#include <cstdint>
#include <vector>

#include "collision/src/query/solid/topology.h"

namespace kouten::detail {

/// Sets aside faces that are given more than once, in either winding and however they are cut into
/// triangles, so that the rest can be sewn.
class DuplicateFaces {
public:
    explicit DuplicateFaces(Topology& topology) : topology_(topology) {}

    /// Keeps the first of each set of polygons that have the same edges. Says if there were any.
    bool setAside();

    /// Whether a triangle stands for one that was set aside.
    bool hasTwin(std::uint32_t triangle) const {
        return !twins_.empty() && twins_[triangle].exists;
    }

    /// Gives a patch its twin back if both are needed: where it parts abutting solids, and where
    /// the two alone make a thin one.
    void restorePartitions();

private:
    struct Twin {
        /// A triangle of the polygon that was set aside.
        std::uint32_t triangle : 29;
        bool exists : 1;
        bool is_reversed : 1;

        /// Whether there is a second reversed one, as for a wall between two two-sided solids.
        bool is_reversed_twice : 1;
    };

    /// By patch: those that have twins because the whole model is two-sided. If they got them back,
    /// the two sides would cancel.
    std::vector<bool> findOuterSkins();

    std::vector<bool> findPartitions();

    Topology& topology_;

    /// For each triangle that was kept. Empty if none has a twin.
    std::vector<Twin> twins_;
};

}  // namespace kouten::detail
