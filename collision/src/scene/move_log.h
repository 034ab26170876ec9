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

/// The frame of a ball that has been stepped, but has met no moves. That of a new ball is 0.
inline constexpr std::uint64_t kNoFrame = 1;

/// The moves between two steps.
struct FrameMoves {
    /// No other frame of any world has it, and it is above kNoFrame.
    std::uint64_t number;

    std::vector<MovedObject> objects;

    /// Over the boxes that they sweep.
    Bvh bvh;
};

struct BallFrame {
    std::uint64_t number = kNoFrame;

    /// Null if the balls have none to meet.
    const FrameMoves* moves = nullptr;
};

/// A frame ends with a step of balls, and the next move starts a new one. While no balls are
/// stepped, detections end the frames.
class MoveLog {
public:
    /// The shape and the placement must stay where they are until the object is forgotten.
    void noteMove(std::uint32_t index, const Shape& own_shape, const Placement& placement);

    /// From now on, the object has always been where it is.
    void forget(std::uint32_t index);

    void noteNewShape() { frame_.emplace(); }

    void noteDetection();

    /// For a step of balls, with the frame that they were last stepped in. Safe to call from many
    /// threads.
    BallFrame takeFrame(std::uint64_t last_frame) const;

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
    mutable std::atomic<bool> was_stepped_since_detection_ = false;
    bool was_moved_since_detection_ = false;

    /// Whether time has gone on since the frame, so that it is over before any new ball starts.
    mutable std::atomic<bool> is_past_ = false;

    mutable std::atomic<std::uint64_t> number_ = 0;
    std::optional<Lazy<FrameMoves>> frame_;
};

}  // namespace kouten::detail
