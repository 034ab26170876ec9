#pragma once

#include <algorithm>
#include <array>

#include <kouten/collision/ray_grid.h>

#include "collision/src/query/ray/packet_kernels.h"

namespace kouten::detail {

/// Cuts up to kPacketSide rows of a grid into square tiles, each a packet. Each run of 8 rays is a
/// block 4 wide and 2 high, and each run of 16 a square. A tile that the picture does not fill
/// repeats its last column and row.
class GridTiles {
public:
    GridTiles(const RayGrid& grid, int top, int bottom)
        : grid_(grid), top_(top), rows_(bottom - top) {
        packet_.shared = grid.shared_;
    }

    /// Takes the tiles from left to right.
    void moveTo(int left) {
        const int columns = std::min(kSide, grid_.width() - left);
        if (left == 0 || columns < kSide) {
            layOut(columns);
        }

        // The same arithmetic as RayGrid::ray, in an order that vectorises.
        for (int axis = 0; axis < 3; ++axis) {
            std::array<double, kSide> across;
            for (int column = 0; column < kSide; ++column) {
                across[column] = grid_.columns_[left + std::min(column, columns - 1)][axis];
            }
            for (int row = 0; row < kSide; ++row) {
                const RayGrid::Row& own = grid_.rows_[top_ + std::min(row, rows_ - 1)];
                const double level = own.level;
                const double rise = own.rise[axis];
                for (int column = 0; column < kSide; ++column) {
                    packet_.directions[axis][rayAt(column, row)] = level * across[column] + rise;
                }
            }
        }
    }

    const RayPacket& packet() const { return packet_; }

    /// Where each ray's pixel is in the picture, from the tile's top left one.
    const PerRay<std::uint32_t>& offsets() const { return offsets_; }

    /// A bit for each ray that is no repeat.
    std::uint64_t originals() const { return originals_; }

private:
    static constexpr int kSide = kPacketSide;

    static constexpr int rayAt(int column, int row) {
        return row / 4 * 32 + column / 4 * 16 + row % 4 * 4 + column % 4;
    }

    void layOut(int columns) {
        originals_ = 0;
        for (int row = 0; row < kSide; ++row) {
            for (int column = 0; column < kSide; ++column) {
                offsets_[rayAt(column, row)] =
                    std::min(row, rows_ - 1) * grid_.width() + std::min(column, columns - 1);
                originals_ |= std::uint64_t{row < rows_ && column < columns} << rayAt(column, row);
            }
        }
    }

    const RayGrid& grid_;
    int top_;
    int rows_;
    RayPacket packet_;
    PerRay<std::uint32_t> offsets_;
    std::uint64_t originals_ = 0;
};

}  // namespace kouten::detail
