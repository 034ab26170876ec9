#pragma once

#include <memory>
#include <optional>

#include <kouten/core/placement.h>

#include "bench/workloads.h"

namespace kouten::bench {

/// Two meshes in FCL's OBBRSS trees, in double. The second is placed by a pose.
class FclPair {
public:
    FclPair(const Workload& a, const Workload& b);
    ~FclPair();

    /// The pose must be rigid.
    bool collides(const Placement& pose) const;
    double distance(const Placement& pose) const;

    /// By conservative advancement, on a straight move and an even turn. Nothing for a miss.
    std::optional<double> timeOfImpact(const Placement& from, const Placement& to) const;

private:
    struct Model;
    std::unique_ptr<Model> a_;
    std::unique_ptr<Model> b_;
};

}  // namespace kouten::bench
