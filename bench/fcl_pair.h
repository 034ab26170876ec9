#pragma once

#include <memory>

#include <kouten/core/placement.h>

#include "bench/workloads.h"

namespace kouten::bench {

/// A mesh in FCL's OBBRSS tree, in double, to be tested against a placed copy of itself.
class FclPair {
public:
    explicit FclPair(const Workload& mesh);
    ~FclPair();

    /// The pose must be rigid.
    bool collides(const Placement& pose) const;
    double distance(const Placement& pose) const;

private:
    struct Model;
    std::unique_ptr<Model> model_;
};

}  // namespace kouten::bench
