#pragma once

#include <cstdint>

#include "collision/src/broadphase/box_table.h"

namespace kouten::detail::broad {

/// A box in one of the cells that it reaches.
///
/// Two boxes may share many cells, but only the one that holds the least corner of their overlap
/// reports them. That is the cell for which there is no axis along which both began earlier.
class Member {
public:
    Member() = default;

    explicit Member(Key key) : bits_(key << kAxes) {}

    Key key() const { return bits_ >> kAxes; }

    /// A bit for each axis along which the box began in an earlier cell.
    std::uint32_t earlierAxes() const { return bits_ & ((1U << kAxes) - 1); }

    Member withEarlierAxes(std::uint32_t axes) const {
        Member member = *this;
        member.bits_ |= axes;
        return member;
    }

private:
    static constexpr int kAxes = 3;
    static_assert(BroadPhase::kMaxKey >> (32 - kAxes) == 0);

    std::uint32_t bits_ = 0;
};

}  // namespace kouten::detail::broad
