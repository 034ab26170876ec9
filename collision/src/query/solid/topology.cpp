#include "collision/src/query/solid/topology.h"

#include <algorithm>
#include <array>
#include <bit>
#include <numeric>
#include <utility>

#include "collision/src/base/large_array.h"

namespace kouten::detail {
namespace {

/// A hash table of the first corner at each position.
class VertexTable {
public:
    explicit VertexTable(std::span<const Triangle> triangles)
        : triangles_(triangles), corners_(4 * triangles.size()) {
        std::ranges::fill(corners_.span(), kEmpty);
    }

    /// Where the search for each corner of a triangle starts. Those slots are fetched ahead.
    TriangleIndices homeSlots(std::size_t triangle) const {
        TriangleIndices slots;
        for (int corner = 0; corner < 3; ++corner) {
            std::uint64_t hash = 0;
            for (int axis = 0; axis < 3; ++axis) {
                const double coordinate = triangles_[triangle][corner][axis] + 0.0;
                hash = scrambled(hash + std::bit_cast<std::uint64_t>(coordinate) + 1);
            }
            slots[corner] = static_cast<std::uint32_t>((hash >> 32) * corners_.size() >> 32);
            prefetch(corners_[slots[corner]]);
        }
        return slots;
    }

    std::uint32_t vertexOf(std::uint32_t corner, std::size_t slot) {
        while (corners_[slot] != kEmpty && positionOf(corners_[slot]) != positionOf(corner)) {
            slot = slot + 1 == corners_.size() ? 0 : slot + 1;
        }
        return corners_[slot] = std::min(corners_[slot], corner);
    }

private:
    static constexpr std::uint32_t kEmpty = 0xffffffff;

    const Vec3& positionOf(std::uint32_t corner) const {
        return triangles_[corner / 3][corner % 3];
    }

    std::span<const Triangle> triangles_;
    LargeArray<std::uint32_t> corners_;
};

std::vector<HalfEdge> weldedHalfEdges(std::span<const Triangle> triangles) {
    constexpr std::size_t kBlock = 16;

    VertexTable table(triangles);
    std::vector<HalfEdge> edges;
    edges.reserve(3 * triangles.size());

    std::array<TriangleIndices, kBlock> slots{};
    for (std::uint32_t triangle = 0; triangle < triangles.size(); ++triangle) {
        if (triangle % kBlock == 0) {
            for (std::size_t ahead = 0; ahead < std::min(kBlock, triangles.size() - triangle);
                 ++ahead) {
                slots[ahead] = table.homeSlots(triangle + ahead);
            }
        }
        const TriangleIndices& home = slots[triangle % kBlock];
        const std::uint32_t a = table.vertexOf(3 * triangle, home[0]);
        const std::uint32_t b = table.vertexOf(3 * triangle + 1, home[1]);
        const std::uint32_t c = table.vertexOf(3 * triangle + 2, home[2]);
        if (a != b && b != c && c != a) {
            edges.push_back(HalfEdge::between(a, b, triangle));
            edges.push_back(HalfEdge::between(b, c, triangle));
            edges.push_back(HalfEdge::between(c, a, triangle));
        }
    }
    return edges;
}

/// An in-place radix sort on `low`, of which only the lowest `bits` differ, and then by the rest.
void sortByEdge(std::span<HalfEdge> edges, int bits) {
    constexpr int kDigitBits = 8;
    constexpr std::size_t kDigits = 1 << kDigitBits;

    if (edges.size() <= kDigits / 4 || bits <= 0) {
        std::ranges::sort(edges, {}, [](const HalfEdge& edge) {
            return std::pair(edge.key(), std::uint32_t{edge.triangle});
        });
        return;
    }

    const int shift = std::max(bits - kDigitBits, 0);
    const auto digit_of = [&](const HalfEdge& edge) { return (edge.low >> shift) % kDigits; };
    std::array<std::size_t, kDigits> ends{};
    for (const HalfEdge& edge : edges) {
        ++ends[digit_of(edge)];
    }
    std::array<std::size_t, kDigits> next{};
    std::exclusive_scan(ends.begin(), ends.end(), next.begin(), std::size_t{0});
    std::inclusive_scan(ends.begin(), ends.end(), ends.begin());

    for (std::size_t digit = 0, begin = 0; digit < kDigits; begin = ends[digit++]) {
        while (next[digit] < ends[digit]) {
            HalfEdge& edge = edges[next[digit]];
            std::swap(edge, edges[next[digit_of(edge)]++]);
        }
        sortByEdge(edges.subspan(begin, ends[digit] - begin), shift);
    }
}

}  // namespace

Topology::Topology(std::span<const Triangle> model)
    : triangles(model),
      open_edges(weldedHalfEdges(model)),
      patches(model.size()),
      roles(model.size(), FaceRole::Ignored) {
    for (const HalfEdge& edge : open_edges) {
        roles[edge.triangle] = FaceRole::Plain;
    }
    sortOpenEdges();
}

void Topology::sortOpenEdges() {
    std::erase_if(open_edges, [](const HalfEdge& edge) { return edge.low == edge.high; });
    sortByEdge(open_edges, static_cast<int>(std::bit_width(3 * triangles.size())));
}

}  // namespace kouten::detail
