#include "collision/src/query/solid/sewing.h"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <utility>

#include "core/src/geometry/vectors.h"

namespace kouten::detail {
namespace {

/// Joining at one edge can settle another that was passed before. Few need a third pass.
constexpr int kMaxSewingPasses = 8;

/// Faces that leave an edge within this angle, in radians, lie on each other.
constexpr double kCoincidentAngle = 0.02;

/// Calls `sew(half_edges)` for each open edge. It returns how many stay open, which it has put
/// first.
template <typename Sew>
void sewEachEdge(Topology& topology, const Sew& sew) {
    std::size_t count = 0;
    topology.forEachOpenEdge([&](std::span<HalfEdge> edges) {
        std::vector<std::uint32_t>& marked = topology.junction_triangles;
        const std::size_t marked_before = marked.size();
        if (edges.size() > 2) {
            for (const HalfEdge& edge : edges) {
                marked.push_back(edge.triangle);
            }
        }
        const std::size_t left = sew(edges);
        const bool is_junction = edges.size() > 2 && left < edges.size();
        if (!is_junction) {
            marked.resize(marked_before);
        }
        for (HalfEdge edge : edges.first(left)) {
            edge.is_at_junction = edge.is_at_junction || is_junction;
            topology.open_edges[count++] = edge;
        }
    });
    topology.open_edges.resize(count);
}

/// Drops the pairs that run opposite ways within one patch. Returns the rest.
std::span<HalfEdge> withoutInnerPairs(std::span<HalfEdge> edges, Patches& patches) {
    const auto course = [&](const HalfEdge& edge) {
        const auto [patch, is_flipped] = patches.find(edge.triangle);
        return std::pair(patch, edge.ascends != is_flipped);
    };
    if (edges.size() > 2) {
        std::ranges::sort(edges, {}, [&](const HalfEdge& edge) {
            return std::pair(course(edge).first, std::uint32_t{edge.triangle});
        });
    }

    std::size_t count = 0;
    for (const HalfEdge& edge : edges) {
        const auto [patch, ascends] = course(edge);
        if (count > 0 && course(edges[count - 1]) == std::pair(patch, !ascends)) {
            --count;
        } else {
            edges[count++] = edge;
        }
    }
    return edges.first(count);
}

/// Whether two faces leave their edge less than 45 degrees apart, as the two sides of one do.
bool areFolded(const Topology& topology, const HalfEdge& a, const HalfEdge& b) {
    const Vec3 first = areaVector(topology.triangles[a.triangle]);
    const Vec3 second = areaVector(topology.triangles[b.triangle]);
    const double alignment = glm::dot(first, second) * (a.ascends == b.ascends ? 1 : -1);
    return alignment > 0 &&
           alignment * std::numbers::sqrt2 > glm::length(first) * glm::length(second);
}

/// Sorts the faces round an edge by angle, and pairs those that have a wedge of solid between them.
///
/// Going round, one enters the solid at the front of a face and leaves it at the back of another,
/// so faces pair off as brackets do. A patch counts as wound the way that most of its area is.
class JunctionSewer {
public:
    explicit JunctionSewer(Topology& topology)
        : topology_(topology), majorities_(topology.triangles.size()) {
        for (std::uint32_t triangle = 0; triangle < majorities_.size(); ++triangle) {
            const auto [patch, is_flipped] = topology.patches.find(triangle);
            const double area = glm::length(areaVector(topology.triangles[triangle]));
            majorities_[patch] += is_flipped ? -area : area;
        }
    }

    /// Leaves alone an edge at which some face is missing or flipped, unless `is_last_try`.
    std::size_t sew(std::span<HalfEdge> edges, bool is_last_try) {
        edges = withoutInnerPairs(edges, topology_.patches);
        if (edges.size() < 2) {
            return edges.size();
        }
        sortRadially(edges);
        const std::size_t entries = std::ranges::count_if(faces_, &RadialFace::enters);
        if (2 * entries != edges.size() && !is_last_try) {
            return edges.size();
        }

        pairNeighbours([](const RadialFace& a, const RadialFace& b) {  //
            return a.enters && !b.enters;
        });
        pairNeighbours([](const RadialFace& a, const RadialFace& b) {  //
            return a.enters != b.enters || a.angle != b.angle;
        });
        std::ranges::transform(faces_, edges.begin(), &RadialFace::edge);
        return faces_.size();
    }

private:
    struct RadialFace {
        HalfEdge edge;
        double angle;

        /// Whether the solid lies on the side of greater angles.
        bool enters;
    };

    void sortRadially(std::span<const HalfEdge> edges) {
        const Vec3 axis =
            unitVector(topology_.position(edges[0].high) - topology_.position(edges[0].low));
        const Vec3 across = unitVector(
            glm::cross(axis, std::abs(axis.x) < 0.5 ? Vec3(1, 0.31, 0.17) : Vec3(0.13, 1, 0.29)));
        const Vec3 up = glm::cross(axis, across);

        // A face that ascends the edge has its normal a quarter turn ahead of itself.
        faces_.clear();
        for (const HalfEdge& edge : edges) {
            const Vec3 ahead =
                areaVector(topology_.triangles[edge.triangle]) * (edge.ascends ? 1.0 : -1.0);
            const auto [patch, is_flipped] = topology_.patches.find(edge.triangle);
            const bool ascends = (edge.ascends != is_flipped) == (majorities_[patch] >= 0);
            faces_.push_back(
                {edge, std::atan2(glm::dot(ahead, up), glm::dot(ahead, across)), !ascends});
        }
        std::ranges::sort(faces_, {}, &RadialFace::angle);

        // Where faces coincide, one solid ends before the next begins.
        for (std::size_t index = 1; index < faces_.size(); ++index) {
            if (faces_[index].angle - faces_[index - 1].angle < kCoincidentAngle) {
                faces_[index].angle = faces_[index - 1].angle;
            }
        }
        for (RadialFace& face : faces_) {
            if (faces_[0].angle + 2 * std::numbers::pi - face.angle < kCoincidentAngle) {
                face.angle = faces_[0].angle;
            }
        }
        std::ranges::sort(faces_, {}, [](const RadialFace& face) {
            return std::tuple(face.angle, face.enters, std::uint32_t{face.edge.triangle});
        });
    }

    /// Joins and removes each face and the next one round, if they pass a test.
    template <typename Test>
    void pairNeighbours(const Test& test) {
        std::size_t end = 0;
        for (const RadialFace& face : faces_) {
            if (end > 0 && test(faces_[end - 1], face) && join(faces_[end - 1].edge, face.edge)) {
                --end;
            } else {
                faces_[end++] = face;
            }
        }
        std::size_t begin = 0;
        while (end - begin >= 2 && test(faces_[end - 1], faces_[begin]) &&
               join(faces_[end - 1].edge, faces_[begin].edge)) {
            ++begin;
            --end;
        }
        faces_.resize(end);
        faces_.erase(faces_.begin(), faces_.begin() + static_cast<std::ptrdiff_t>(begin));
    }

    /// False if they are in one patch already, and run the same way in it.
    bool join(const HalfEdge& a, const HalfEdge& b) {
        const auto first = topology_.patches.find(a.triangle);
        const auto second = topology_.patches.find(b.triangle);
        const bool agree = (a.ascends != first.is_flipped) != (b.ascends != second.is_flipped);
        if (first.patch == second.patch) {
            return agree;
        }
        topology_.patches.join(first.patch, second.patch, agree);
        const auto [kept, lost] = std::minmax(first.patch, second.patch);
        majorities_[kept] += agree ? majorities_[lost] : -majorities_[lost];
        return true;
    }

    Topology& topology_;

    /// For each patch, the area that is wound as it is, less the area that is not.
    std::vector<double> majorities_;

    std::vector<RadialFace> faces_;
};

}  // namespace

void sewManifoldEdges(Topology& topology, Folds folds) {
    Patches& patches = topology.patches;
    bool may_settle_more = true;
    for (int pass = 0; pass < kMaxSewingPasses && may_settle_more; ++pass) {
        bool has_joined = false;
        bool has_junction = false;
        sewEachEdge(topology, [&](std::span<HalfEdge> all) -> std::size_t {
            const std::span<HalfEdge> edges = withoutInnerPairs(all, patches);
            if (edges.size() != 2 ||
                (folds == Folds::Leave && areFolded(topology, edges[0], edges[1])) ||
                patches.find(edges[0].triangle).patch == patches.find(edges[1].triangle).patch) {
                has_junction = has_junction || edges.size() > 1;
                return edges.size();
            }
            patches.join(edges[0].triangle, edges[1].triangle,
                         edges[0].ascends != edges[1].ascends);
            has_joined = true;
            return 0;
        });
        may_settle_more = has_joined && has_junction;
    }
    if (topology.open_edges.size() < topology.open_edges.capacity() / 4) {
        topology.open_edges.shrink_to_fit();
    }
}

void sewJunctions(Topology& topology) {
    if (std::ranges::adjacent_find(topology.open_edges, {}, &HalfEdge::key) ==
        topology.open_edges.end()) {
        return;
    }
    JunctionSewer sewer(topology);
    for (const bool is_last_try : {false, false, true}) {
        sewEachEdge(topology,
                    [&](std::span<HalfEdge> edges) { return sewer.sew(edges, is_last_try); });
    }
}

}  // namespace kouten::detail
