#include "collision/src/scene/move_log.h"

#include <algorithm>
#include <utility>

#include "collision/src/bvh/build.h"
#include "collision/src/scene/scene_data.h"
#include "collision/src/shapes/shape_center.h"

namespace kouten::detail {

RigidMotion motionOfObject(const Shape& own_shape, const Placement& from, const Placement& to) {
    if (const std::optional<RigidMotion> rigid = RigidMotion::tryOf({from, to})) {
        return *rigid;
    }
    const Vec3 center = centerOfShape(own_shape);
    return {from.pointToWorld(center), to.pointToWorld(center) - from.pointToWorld(center)};
}

Shape startOfObject(const Shape& own_shape, const Placement& from, const Placement& to) {
    const bool is_rigid = RigidMotion::tryOf({from, to}).has_value();
    return placed(own_shape,
                  is_rigid ? from : to.moved(-motionOfObject(own_shape, from, to).velocity));
}

void MoveLog::noteMove(std::uint32_t index, const Shape& own_shape, const Placement& placement) {
    if (has_ended_.load(std::memory_order_relaxed)) {
        for (const Move& move : moves_) {
            places_[move.index] = kNotMoved;
        }
        moves_.clear();
        has_ended_ = false;
        number_ = 0;
    }
    was_moved_since_detection_ = true;
    is_past_.store(false, std::memory_order_relaxed);
    if (!frame_ || frame_->peek() != nullptr) {
        frame_.emplace();
    }
    if (!hasMoved(index)) {
        places_.resize(std::max<std::size_t>(places_.size(), index + 1), kNotMoved);
        moves_.push_back(
            {index, placement.linear(), placement.translation(), &own_shape, &placement});
        places_[index] = static_cast<std::uint32_t>(moves_.size() - 1);
    }
}

void MoveLog::forget(std::uint32_t index) {
    if (hasMoved(index)) {
        moves_[places_[index]] = moves_.back();
        places_[moves_.back().index] = places_[index];
        places_[index] = kNotMoved;
        moves_.pop_back();
        frame_.emplace();
    }
}

void MoveLog::noteDetection() {
    if (!was_stepped_since_detection_.exchange(false)) {
        has_ended_ = true;
    }
    if (!std::exchange(was_moved_since_detection_, false)) {
        is_past_ = true;
    }
}

BallFrame MoveLog::takeFrame(std::uint64_t last_frame) const {
    static std::atomic<std::uint64_t> frames_made = kNoFrame;

    was_stepped_since_detection_ = true;
    has_ended_ = true;
    if (last_frame != 0 && last_frame == number_) {
        is_past_ = true;
        return {last_frame};
    }
    if (moves_.empty() || !frame_) {
        return {};
    }
    const FrameMoves& moves = frame_->get([&] {
        number_ = number_ != 0 ? number_.load() : ++frames_made;
        FrameMoves frame{number_};
        std::vector<Aabb> boxes;
        for (const Move& move : moves_) {
            const Placement from(move.from_linear, move.from_translation);
            const MovedObject& object = frame.objects.emplace_back(
                MovedObject{move.index, startOfObject(*move.own_shape, from, *move.to),
                            motionOfObject(*move.own_shape, from, *move.to)});
            boxes.push_back(object.motion.sweptBox(touchBox(object.start)));
        }
        frame.bvh = buildBoxBvh(boxes);
        return frame;
    });
    return {moves.number, last_frame == 0 && is_past_ ? nullptr : &moves};
}

}  // namespace kouten::detail
