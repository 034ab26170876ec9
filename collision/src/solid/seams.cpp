#include "collision/src/solid/seams.h"

#include <algorithm>
#include <utility>

#include "collision/src/bounds/boxes.h"
#include "collision/src/disjoint_sets.h"
#include "core/src/vectors.h"

namespace kouten::detail {
namespace {

/// Few rays find a crack that is narrower than this share of its length, so it gets no filler.
constexpr double kHairline = 1e-4;

/// Calls `visit(index)` for each open half-edge that lacks a partner.
template <typename Visit>
void forEachBorderEdge(Topology& topology, const DuplicateFaces& duplicates, const Visit& visit) {
    topology.forEachOpenEdge([&](std::span<const HalfEdge> edges) {
        const auto has_twin = [&](const HalfEdge& edge) {
            return duplicates.hasTwin(edge.triangle);
        };
        if (edges.size() == 1 || (edges.size() % 2 == 1 && std::ranges::none_of(edges, has_twin))) {
            for (const HalfEdge& edge : edges) {
                visit(static_cast<std::uint32_t>(&edge - topology.open_edges.data()));
            }
        }
    });
}

void fillCrack(Topology& topology, const TriangleIndices& vertices, std::uint32_t beside) {
    // Fillers need a BVH, which a model with every edge cracked would pay for many times over.
    const std::size_t most_fillers = 4096 + topology.triangles.size() / 8;

    const Triangle corners = topology.corners(vertices);
    const double area = glm::length(areaVector(corners));
    if (area == 0) {
        return;
    }
    const Aabb box = boxOf(corners);
    const double width = area / lengthSquared(box.max - box.min);
    if (width > kHairline && topology.fillers.size() < most_fillers) {
        topology.fillers.push_back({vertices, beside});
    } else {
        topology.widest_crack = std::max(topology.widest_crack, width);
    }
}

/// Moves the ends of the open edges to the vertices that they were merged with.
void moveToMerged(Topology& topology, DisjointSets& merged) {
    for (HalfEdge& edge : topology.open_edges) {
        const std::uint32_t from = merged.leaderOf(edge.from());
        const std::uint32_t to = merged.leaderOf(edge.to());
        if (from != edge.from() || to != edge.to()) {
            fillCrack(topology, {from, to, edge.to()}, edge.triangle);
            fillCrack(topology, {from, edge.to(), edge.from()}, edge.triangle);
            edge = HalfEdge::between(from, to, edge.triangle);
        }
    }
    topology.sortOpenEdges();
}

struct BorderVertex {
    std::uint32_t vertex;

    /// The length of its shortest border edge, as a share of the longest of all.
    float spacing;
};

/// Splits vertices as a k-d tree does, until a cluster is small beside the edges that leave it, and
/// merges that. So the two faces of a thin plate stay apart, by the short edges between them.
bool mergeClusters(const Topology& topology, std::span<BorderVertex> vertices, double reach,
                   DisjointSets& merged) {
    // Off the middle, where a symmetrical model has a seam.
    constexpr double kSplitShare = 0.4713;

    bool has_merged = false;
    while (vertices.size() > 1) {
        Aabb box = emptyBox();
        float spacing = 1;
        for (const BorderVertex& member : vertices) {
            const Vec3& position = topology.position(member.vertex);
            box = united(box, {position, position});
            spacing = std::min(spacing, member.spacing);
        }

        const Vec3 size = box.max - box.min;
        const int axis = axesByLength(size)[0];
        if (size[axis] <= reach * spacing) {
            for (const BorderVertex& member : vertices) {
                merged.join(vertices[0].vertex, member.vertex);
            }
            return true;
        }

        const auto upper = std::ranges::partition(vertices, [&](const BorderVertex& member) {
            return topology.position(member.vertex)[axis] - box.min[axis] <=
                   kSplitShare * size[axis];
        });
        const std::span<BorderVertex> high(upper.begin(), upper.end());
        const std::span<BorderVertex> low = vertices.first(vertices.size() - high.size());
        const bool is_low_smaller = low.size() < high.size();
        has_merged |= mergeClusters(topology, is_low_smaller ? low : high, reach, merged);
        vertices = is_low_smaller ? high : low;
    }
    return has_merged;
}

bool weldNearVertices(Topology& topology, const DuplicateFaces& duplicates, double tolerance) {
    const auto length_of = [&](std::uint32_t index) {
        const HalfEdge& edge = topology.open_edges[index];
        return glm::distance(topology.position(edge.low), topology.position(edge.high));
    };
    double longest = 0;
    forEachBorderEdge(topology, duplicates,
                      [&](std::uint32_t edge) { longest = std::max(longest, length_of(edge)); });
    if (longest == 0) {
        return false;
    }

    constexpr float kNotOnBorder = 2;
    std::vector<float> spacings(3 * topology.triangles.size(), kNotOnBorder);
    forEachBorderEdge(topology, duplicates, [&](std::uint32_t index) {
        const auto length = static_cast<float>(length_of(index) / longest);
        for (const auto end : {topology.open_edges[index].low, topology.open_edges[index].high}) {
            spacings[end] = std::min(spacings[end], length);
        }
    });
    std::vector<BorderVertex> vertices;
    vertices.reserve(spacings.size() - std::ranges::count(spacings, kNotOnBorder));
    for (std::uint32_t vertex = 0; vertex < spacings.size(); ++vertex) {
        if (spacings[vertex] != kNotOnBorder) {
            vertices.push_back({vertex, spacings[vertex]});
        }
    }
    spacings = std::vector<float>();

    DisjointSets merged(3 * topology.triangles.size());
    const bool has_merged = mergeClusters(topology, vertices, tolerance * longest, merged);
    if (has_merged) {
        moveToMerged(topology, merged);
    }
    return has_merged;
}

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
    static constexpr std::size_t kMostSpokes = 24;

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
            if (spokes_.size() == kMostSpokes) {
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

}  // namespace

bool closeSeams(Topology& topology, const DuplicateFaces& duplicates, double tolerance) {
    if (topology.open_edges.empty()) {
        return false;
    }
    const bool has_welded = weldNearVertices(topology, duplicates, tolerance);

    Zipper zipper(topology, tolerance);
    forEachBorderEdge(topology, duplicates, [&](std::uint32_t edge) { zipper.add(edge); });
    return zipper.zip() || has_welded;
}

}  // namespace kouten::detail
