#pragma once

// How a world's objects have moved since its balls last took a step.

#include <atomic>
#include <cstdint>
#include <optional>
#include <vector>

#include <kouten/collision/shape.h>

#include "collision/src/base/lazy.h"
#include "collision/src/bvh/bvh.h"
#include "collision/src/shapes/rigid_motion.h"

namespace kouten::detail {

/// How a shape goes from one placement to another. If its scale changes, it only moves with its
/// centre, and has its last scale throughout.
RigidMotion motionOfObject(const Shape& own_shape, const Placement& from, const Placement& to);

/// The shape in world space at the start of that motion.
Shape startOfObject(const Shape& own_shape, const Placement& from, const Placement& to);

struct MovedObject {
    std::uint32_t index;
    Shape start;
    RigidMotion motion;
};

/// The moves between two steps.
struct FrameMoves {
    /// No other frame of any world has it, and it is not 0.
    std::uint64_t number;

    std::vector<MovedObject> objects;

    /// Over the boxes that they sweep.
    Bvh bvh;
};

/// A frame ends with a step of balls, and the next move starts a new one. In a world that has had
/// no such step, a detection ends it.
class MoveLog {
public:
    /// The shape and the placement must stay where they are until the object is forgotten.
    void noteMove(std::uint32_t index, const Shape& own_shape, const Placement& placement);

    /// From now on, the object has always been where it is.
    void forget(std::uint32_t index);

    void noteNewShape() { frame_.emplace(); }

    void noteDetection() { has_ended_ = has_ended_ || !has_balls_; }

    /// For a step of balls; null if nothing has moved. Safe to call from many threads.
    const FrameMoves* takeFrame() const;

    bool hasMoved(std::uint32_t index) const {
        return index < places_.size() && places_[index] != kNotMoved;
    }

    std::size_t bytes() const {
        return moves_.capacity() * sizeof(Move) + places_.capacity() * sizeof(std::uint32_t);
    }

private:
    static constexpr std::uint32_t kNotMoved = 0xffffffff;

    struct Move {
        std::uint32_t index;
        Mat3 from_linear;
        Vec3 from_translation;
        const Shape* own_shape;
        const Placement* to;
    };

    std::vector<Move> moves_;

    /// For each object, where its move is.
    std::vector<std::uint32_t> places_;

    mutable std::atomic<bool> has_ended_ = false;
    mutable std::atomic<bool> has_balls_ = false;
    mutable std::atomic<std::uint64_t> number_ = 0;
    std::optional<Lazy<FrameMoves>> frame_;
};

}  // namespace kouten::detail
