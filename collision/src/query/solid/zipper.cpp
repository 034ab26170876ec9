#include <algorithm>
#include <tuple>
#include <utility>

#include "collision/src/query/solid/seams.h"

namespace kouten::detail {
namespace {

/// Closes cracks from their ends. Where border edges leave a vertex in one direction, the longer
/// ones are split at the far end of the shortest, and the same is then done there.
class Zipper {
public:
    Zipper(Topology& topology, double tolerance)
        : topology_(topology),
          tolerance_(tolerance),
          merged_(3 * topology.triangles.size()),
          first_links_(3 * topology.triangles.size(), kNoLink),
          is_closed_(topology.open_edges.size()) {}

    void add(std::uint32_t edge) {
        link(merged_.leaderOf(topology_.open_edges[edge].low), edge);
        link(merged_.leaderOf(topology_.open_edges[edge].high), edge);
    }

    /// Says whether anything changed.
    bool zip() {
        for (std::uint32_t start = 0; start < first_links_.size(); ++start) {
            if (first_links_[start] != kNoLink) {
                pending_.push_back(start);
            }
            while (!pending_.empty()) {
                const std::uint32_t vertex = merged_.leaderOf(pending_.back());
                pending_.pop_back();
                zipAt(vertex);
            }
        }
        if (has_changed_) {
            moveToMerged(topology_, merged_);
        }
        return has_changed_;
    }

private:
    static constexpr std::uint32_t kNoLink = 0xffffffff;

    /// The edges at the hub of a larger fan are zipped from their other ends.
    static constexpr std::size_t kMaxSpokes = 24;

    /// An entry in a vertex's list of edges.
    struct Link {
        std::uint32_t edge;
        std::uint32_t next;
    };

    struct Spoke {
        std::uint32_t edge;
        std::uint32_t tip;
        double length;
        Vec3 direction;
    };

    void link(std::uint32_t vertex, std::uint32_t edge) {
        links_.push_back({edge, first_links_[vertex]});
        first_links_[vertex] = static_cast<std::uint32_t>(links_.size() - 1);
    }

    /// The shortest first, or none if there are too many. Closed edges leave the list.
    void gatherSpokes(std::uint32_t hub) {
        spokes_.clear();
        for (std::uint32_t* place = &first_links_[hub]; *place != kNoLink;) {
            Link& entry = links_[*place];
            const std::uint32_t low = merged_.leaderOf(topology_.open_edges[entry.edge].low);
            const std::uint32_t high = merged_.leaderOf(topology_.open_edges[entry.edge].high);
            if (is_closed_[entry.edge] || low == high) {
                *place = entry.next;
                continue;
            }
            if (spokes_.size() == kMaxSpokes) {
                spokes_.clear();
                return;
            }
            const std::uint32_t tip = low == hub ? high : low;
            const Vec3 offset = topology_.position(tip) - topology_.position(hub);
            const double length = glm::length(offset);
            spokes_.push_back({entry.edge, tip, length, offset / length});
            place = &entry.next;
        }
        std::ranges::sort(spokes_, {}, [](const Spoke& spoke) {
            return std::tuple(spoke.length, spoke.tip, spoke.edge);
        });
    }

    bool runsAlong(const Spoke& spoke, const Spoke& shortest) const {
        return glm::distance(spoke.direction, shortest.direction) <= tolerance_ &&
               topology_.open_edges[spoke.edge].triangle !=
                   topology_.open_edges[shortest.edge].triangle;
    }

    void zipAt(std::uint32_t hub) {
        gatherSpokes(hub);
        for (auto shortest = spokes_.begin(); shortest != spokes_.end();) {
            const auto longer = std::find_if(shortest, spokes_.end(), [&](const Spoke& spoke) {
                return spoke.tip != shortest->tip;
            });
            bool is_closed = (longer - shortest) % 2 == 0;
            if (!is_closed) {
                for (const Spoke& spoke : std::span(longer, spokes_.end())) {
                    if (runsAlong(spoke, *shortest)) {
                        shorten(spoke, hub, *shortest);
                        is_closed = true;
                    }
                }
            }
            if (is_closed) {
                for (const Spoke& spoke : std::span(shortest, longer)) {
                    is_closed_[spoke.edge] = true;
                }
                pending_.push_back(shortest->tip);
                pending_.push_back(hub);
                return;
            }
            shortest = longer;
        }
    }

    /// Makes a spoke end where the shortest does.
    void shorten(const Spoke& spoke, std::uint32_t hub, const Spoke& shortest) {
        has_changed_ = true;
        is_closed_[spoke.edge] = true;
        if (spoke.length - shortest.length <= tolerance_ * shortest.length) {
            mergeVertices(spoke.tip, shortest.tip);
            return;
        }

        const HalfEdge whole = topology_.open_edges[spoke.edge];
        fillCrack(topology_, {whole.from(), shortest.tip, whole.to()}, whole.triangle);
        HalfEdge near_part = HalfEdge::between(whole.from(), shortest.tip, whole.triangle);
        HalfEdge far_part = HalfEdge::between(shortest.tip, whole.to(), whole.triangle);
        if (merged_.leaderOf(whole.from()) != hub) {
            std::swap(near_part, far_part);
        }
        topology_.open_edges[spoke.edge] = near_part;
        topology_.open_edges.push_back(far_part);
        is_closed_.push_back(false);
        add(static_cast<std::uint32_t>(is_closed_.size() - 1));
    }

    void mergeVertices(std::uint32_t a, std::uint32_t b) {
        const auto [kept, lost] = std::minmax({merged_.leaderOf(a), merged_.leaderOf(b)});
        if (kept == lost) {
            return;
        }
        merged_.join(kept, lost);
        for (std::uint32_t entry = std::exchange(first_links_[lost], kNoLink); entry != kNoLink;) {
            const std::uint32_t next = std::exchange(links_[entry].next, first_links_[kept]);
            first_links_[kept] = std::exchange(entry, next);
        }
    }

    Topology& topology_;
    double tolerance_;
    DisjointSets merged_;
    std::vector<std::uint32_t> first_links_;
    std::vector<Link> links_;
    std::vector<bool> is_closed_;
    std::vector<std::uint32_t> pending_;
    std::vector<Spoke> spokes_;
    bool has_changed_ = false;
};

/// For each triangle, how many of its sides are borders that meet just one other at each end. One
/// with three touches nothing.
std::vector<std::uint8_t> countFreeSides(Topology& topology, const DuplicateFaces& duplicates) {
    std::vector<std::uint8_t> degrees(3 * topology.triangles.size());
    forEachBorderEdge(topology, duplicates, [&](std::uint32_t index) {
        for (const auto end : {topology.open_edges[index].low, topology.open_edges[index].high}) {
            degrees[end] += degrees[end] < 3 ? 1 : 0;
        }
    });

    std::vector<std::uint8_t> free_sides(topology.triangles.size());
    forEachBorderEdge(topology, duplicates, [&](std::uint32_t index) {
        const HalfEdge& edge = topology.open_edges[index];
        if (degrees[edge.low] == 2 && degrees[edge.high] == 2 && edge.low / 3 == edge.triangle &&
            edge.high / 3 == edge.triangle) {
            ++free_sides[edge.triangle];
        }
    });
    return free_sides;
}

}  // namespace

bool zipSeams(Topology& topology, const DuplicateFaces& duplicates, double tolerance) {
    const std::vector<std::uint8_t> free_sides = countFreeSides(topology, duplicates);
    Zipper zipper(topology, tolerance);
    forEachBorderEdge(topology, duplicates, [&](std::uint32_t edge) {
        if (free_sides[topology.open_edges[edge].triangle] != 3) {
            zipper.add(edge);
        }
    });
    return zipper.zip();
}

}  // namespace kouten::detail
