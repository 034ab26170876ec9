// Solids made of cells, whose relation follows from the cells alone. They are concave, pinched and
// hollow, and their surfaces meet only in flush faces, edges and corners.

#include <set>

#include "tests/collision/contact/pair_support.h"

namespace kouten::test {
namespace {

using Cell = std::array<int, 3>;
using Cells = std::set<Cell>;

Cells randomCells(Random& random, int count, const Cells& avoided) {
    Cells cells;
    for (Cell cell{random.integer(-2, 2), random.integer(-1, 1), 0}; count > 0; --count) {
        if (!avoided.contains(cell)) {
            cells.insert(cell);
        }
        cell[random.integer(0, 2)] += 2 * random.integer(0, 1) - 1;
    }
    return cells;
}

TestMesh surfaceOf(const Cells& cells) {
    const TestMesh box = cube();
    TestMesh mesh;
    for (const Cell& cell : cells) {
        const TestMesh placed_box = box.placed(at(Vec3(cell[0], cell[1], cell[2]), 0.5));
        for (std::size_t triangle = 0; triangle < box.triangles.size(); ++triangle) {
            Cell neighbour = cell;
            neighbour[triangle / 4] += triangle % 4 < 2 ? 1 : -1;
            if (!cells.contains(neighbour)) {
                mesh.add(placed_box.corners(triangle));
            }
        }
    }
    return mesh;
}

Relation relationOfCells(const Cells& a, const Cells& b) {
    int steps = 2;
    for (const Cell& p : a) {
        for (const Cell& q : b) {
            steps = std::min(steps, std::max({std::abs(p[0] - q[0]), std::abs(p[1] - q[1]),
                                              std::abs(p[2] - q[2])}));
        }
    }
    return std::array{Relation::Intersecting, Relation::Touching, Relation::Separate}[steps];
}

TEST(Voxels, RelateAsTheirCellsDo) {
    Random random(9);
    for (int trial = 0; trial < 30; ++trial) {
        const Cells a = randomCells(random, 14, {});
        const Cells b = randomCells(random, 10, trial % 2 == 0 ? a : Cells());
        if (!b.empty()) {
            ASSERT_TRUE(
                areRelated(surfaceOf(a).collider(), surfaceOf(b).collider(), relationOfCells(a, b)))
                << trial;
        }
    }
}

}  // namespace
}  // namespace kouten::test
