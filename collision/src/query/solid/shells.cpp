#include "collision/src/query/solid/shells.h"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "collision/src/query/solid/duplicate_faces.h"
#include "collision/src/query/solid/holes.h"
#include "collision/src/query/solid/seams.h"
#include "collision/src/query/solid/sewing.h"
#include "core/src/geometry/compensated_sum.h"
#include "core/src/geometry/predicates.h"
#include "core/src/geometry/vectors.h"

namespace kouten::detail {
namespace {

bool isWatertight(Topology& topology) {
    bool is_balanced = true;
    topology.forEachOpenEdge([&](std::span<const HalfEdge> edges) {
        const std::size_t ascending =
            std::ranges::count_if(edges, [](const HalfEdge& edge) { return edge.ascends; });
        is_balanced = is_balanced && 2 * ascending == edges.size();
    });
    return is_balanced;
}

/// Joins the triangles into patches, the surest joins first.
void sewPatches(Topology& topology) {
    DuplicateFaces duplicates(topology);
    const auto sew = [&] {
        sewManifoldEdges(topology, Folds::Leave);
        if (!duplicates.setAside()) {
            return;
        }
        // A polygon that is creased along a diagonal is found to have a twin only once it is whole.
        sewManifoldEdges(topology, Folds::Sew);
        if (duplicates.setAside()) {
            sewManifoldEdges(topology, Folds::Sew);
        }
    };
    sew();

    VertexWelder welder(topology, duplicates);
    for (const double tolerance : kSeamTolerances) {
        if (topology.open_edges.empty()) {
            break;
        }
        const bool has_welded = welder.weld(tolerance);
        if (zipSeams(topology, duplicates, tolerance) || has_welded) {
            sew();
        }
    }
    duplicates.restorePartitions();
    sewJunctions(topology);
}

/// The sums over a patch and its caps that tell what it is.
class PatchMeasure {
public:
    /// The volume is summed from an apex on the patch, since the origin may be far away.
    explicit PatchMeasure(const Vec3& apex) : apex_(apex) {}

    void addFace(const Triangle& triangle, bool is_flipped, FaceRole role) {
        // Where every face is given twice, the first of each pair is the front.
        constexpr double kTwoSidedVote = 1e-3;

        const Vec3 normal = add(triangle, is_flipped);
        const double area = glm::length(normal) / 2;
        const double vote = role == FaceRole::Plain      ? area
                            : role == FaceRole::TwoSided ? kTwoSidedVote * area
                                                         : 0;
        area_ += area;
        mean_normal_ += normal;
        votes_ += vote;
        net_votes_ += is_flipped ? -vote : vote;
    }

    /// Returns the area vector, as the patch is wound.
    Vec3 add(const Triangle& triangle, bool is_flipped) {
        const Vec3 normal = areaVector(triangle) * (is_flipped ? -1.0 : 1.0);
        const double six_volumes = glm::dot(triangle[0] - apex_, normal);
        six_volumes_.add(six_volumes);
        six_unsigned_volumes_ += std::abs(six_volumes);
        return normal;
    }

    double area() const { return area_; }

    bool isMostlyTwoSided() const { return votes_ < area_ / 2; }

    const Vec3& meanNormal() const { return mean_normal_; }

    /// Negative if the patch is wound inward.
    double volume() const { return six_volumes_.value() / 6; }

    /// From 1 if the file winds all of it outward, to -1 if inward.
    double outwardness() const {
        return votes_ > 0 ? net_votes_ / votes_ * (volume() > 0 ? 1 : -1) : 0;
    }

    /// Whether it encloses no more than rounding can make of a flat sheet. A clean solid is held
    /// only to the rounding of doubles, and anything else to that of a file's six digits.
    bool isFlat(bool is_closed, bool may_cancel) const {
        constexpr double kFileRounding = 1e-6;

        const double size = std::sqrt(area_);
        const double thinnest = 16 * kRoundoff * (size + largestMagnitude(apex_)) +
                                (is_closed && votes_ > 0 ? 0 : kFileRounding * size);
        return (may_cancel && votes_ > 0 ? six_unsigned_volumes_ / 6 : std::abs(volume())) <=
               thinnest * area_;
    }

private:
    Vec3 apex_;
    CompensatedSum six_volumes_;
    double six_unsigned_volumes_ = 0;
    Vec3 mean_normal_{0};
    double area_ = 0;
    double votes_ = 0;
    double net_votes_ = 0;
};

bool isNearlyClosed(const PatchMeasure& measure, const Caps& caps, bool has_junctions) {
    // Of the face of a cube of the same volume. A mug's mouth is 0.7, and a bottle's 0.05.
    // At a junction, a piece of an inner wall may hang on, and its edge looks like a hole's.
    const double widest_hole = has_junctions ? 0.6 : 0.15;
    constexpr double kMaxMissingArea = 0.02;

    return caps.largest_area == 0 || caps.area <= kMaxMissingArea * measure.area() ||
           (caps.largest_area <= widest_hole * std::pow(std::abs(measure.volume()), 2.0 / 3) &&
            caps.area < measure.area() / 2);
}

/// Turns each patch into a shell, unless it is a sheet.
class ShellBuilder {
public:
    ShellBuilder(Topology& topology, Shells& shells)
        : topology_(topology), shells_(shells), has_junctions_(topology.triangles.size()) {
        for (const std::uint32_t triangle : topology.junction_triangles) {
            has_junctions_[topology.patches.find(triangle).patch] = true;
        }
    }

    void addPatch(std::span<const std::uint32_t> members, std::span<HalfEdge> rim,
                  std::span<const Filler> fillers) {
        const auto first = std::ranges::find_if(
            members, [&](std::uint32_t member) { return hasArea(topology_.triangles[member]); });
        if (first == members.end()) {
            return;
        }
        shells_.components.push_back(*first);
        if (members.size() < 3) {
            return;
        }

        Caps caps = capHoles(topology_, rim);
        for (const Filler& filler : fillers) {
            Triangle& corners = caps.triangles.emplace_back(topology_.corners(filler.vertices));
            if (isFlipped(filler.beside)) {
                std::swap(corners[1], corners[2]);
            }
        }
        PatchMeasure measure(topology_.triangles[*first][0]);
        for (const std::uint32_t member : members) {
            measure.addFace(topology_.triangles[member], isFlipped(member),
                            topology_.roles[member]);
        }
        for (const Triangle& triangle : caps.triangles) {
            measure.add(triangle, false);
        }

        const bool has_junctions = has_junctions_[topology_.patches.find(*first).patch];

        const bool is_whole = caps.triangles.empty() && topology_.widest_crack == 0;
        if (!measure.isFlat(is_whole, has_junctions) &&
            (rim.empty() || !isSheet(members, measure, caps))) {
            addShell(members, measure, caps.triangles,
                     {.has_holes = caps.area > 0,
                      .is_wide_open = !isNearlyClosed(measure, caps, has_junctions),
                      .has_junctions = has_junctions});
        }
    }

    void finish() {
        if (cap_corners_.empty()) {
            return;
        }
        std::vector<TriangleIndices> indices(shells_.cap_faces.size());
        for (std::uint32_t cap = 0; cap < indices.size(); ++cap) {
            indices[cap] = {3 * cap, 3 * cap + 1, 3 * cap + 2};
        }
        shells_.caps.emplace(cap_corners_, indices, ColliderOptions{.threads = 1});
    }

private:
    bool isFlipped(std::uint32_t triangle) { return topology_.patches.find(triangle).is_flipped; }

    /// Terrain and panels are open to one side, and do not turn toward it at their rims. A box
    /// without a lid does, and a figure without a base curves in under itself.
    bool isSheet(std::span<const std::uint32_t> members, const PatchMeasure& measure,
                 const Caps& caps) {
        constexpr double kMinSteepness = 0.6;
        constexpr double kMinOverhang = 0.1;

        if (caps.area >= measure.area()) {
            return true;
        }
        if (caps.steepness >= kMinSteepness || caps.largest_area == 0) {
            return false;
        }
        double overhang = 0;
        for (const std::uint32_t member : members) {
            const Vec3 normal = areaVector(topology_.triangles[member]);
            if (glm::dot(normal, measure.meanNormal()) * (isFlipped(member) ? -1 : 1) < 0) {
                overhang += glm::length(normal) / 2;
            }
        }
        const bool is_open_to_one_side = glm::length(measure.meanNormal()) > measure.area() / 2;
        return is_open_to_one_side && overhang < kMinOverhang * measure.area();
    }

    void addShell(std::span<const std::uint32_t> members, const PatchMeasure& measure,
                  std::span<const Triangle> caps, Shell found) {
        constexpr double kClearMajority = 0.2;
        constexpr double kMajorityOfACup = 0.5;

        const double outwardness = measure.outwardness();
        found.volume = std::abs(measure.volume());
        found.facing = outwardness > kClearMajority    ? Facing::Outward
                       : outwardness < -kClearMajority ? Facing::Inward
                                                       : Facing::Neither;

        // Among two-sided walls that meet, neither the winding nor the rim is sure enough for a
        // cup.
        const bool is_cup = found.is_wide_open && outwardness < -kMajorityOfACup &&
                            !(found.has_junctions && measure.isMostlyTwoSided());
        found.sign = is_cup ? 0 : 1;
        const auto shell = static_cast<std::uint32_t>(shells_.list.size());
        shells_.list.push_back(found);

        const bool is_wound_outward = measure.volume() > 0;
        for (const std::uint32_t member : members) {
            shells_.faces[member] = {shell, is_wound_outward != isFlipped(member)};
        }
        for (const Triangle& triangle : caps) {
            cap_corners_.insert(cap_corners_.end(), triangle.begin(), triangle.end());
            shells_.cap_faces.emplace_back(shell, is_wound_outward);
        }
    }

    Topology& topology_;
    Shells& shells_;
    std::vector<bool> has_junctions_;
    std::vector<Vec3> cap_corners_;
};

/// The triangles that count, patch by patch, by a counting sort.
std::vector<std::uint32_t> trianglesByPatch(Topology& topology) {
    const std::size_t count = topology.triangles.size();
    std::vector<std::uint32_t> starts(count + 1);
    for (std::uint32_t triangle = 0; triangle < count; ++triangle) {
        if (topology.roles[triangle] != FaceRole::Ignored) {
            ++starts[topology.patches.find(triangle).patch + 1];
        }
    }
    std::partial_sum(starts.begin(), starts.end(), starts.begin());

    std::vector<std::uint32_t> sorted(starts.back());
    for (std::uint32_t triangle = 0; triangle < count; ++triangle) {
        if (topology.roles[triangle] != FaceRole::Ignored) {
            sorted[starts[topology.patches.find(triangle).patch]++] = triangle;
        }
    }
    return sorted;
}

/// Removes the items of a patch from the front of a list that is sorted by patch.
template <typename Item, typename PatchOf>
std::span<Item> takePatch(std::span<Item>& items, std::uint32_t patch, const PatchOf& patch_of) {
    const auto end =
        std::ranges::find_if(items, [&](const Item& item) { return patch_of(item) > patch; });
    const auto begin =
        std::find_if(items.begin(), end, [&](const Item& item) { return patch_of(item) == patch; });
    items = {end, items.end()};
    return {begin, end};
}

}  // namespace

Shells findShells(std::span<const Triangle> triangles) {
    Topology topology(triangles);
    Shells shells;
    shells.is_watertight = isWatertight(topology);
    sewPatches(topology);
    shells.widest_crack = topology.widest_crack;

    const auto patch_of = [&](std::uint32_t member) { return topology.patches.find(member).patch; };
    const auto patch_of_edge = [&](const HalfEdge& edge) { return patch_of(edge.triangle); };
    const auto patch_of_filler = [&](const Filler& filler) { return patch_of(filler.beside); };

    std::vector<std::uint32_t> sorted = trianglesByPatch(topology);
    std::ranges::sort(topology.open_edges, {}, patch_of_edge);
    std::ranges::stable_sort(topology.fillers, {}, patch_of_filler);

    shells.faces.resize(triangles.size());
    ShellBuilder builder(topology, shells);
    std::span members(sorted);
    std::span edges(topology.open_edges);
    std::span fillers(topology.fillers);
    while (!members.empty()) {
        const std::uint32_t patch = patch_of(members.front());
        builder.addPatch(takePatch(members, patch, patch_of),
                         takePatch(edges, patch, patch_of_edge),
                         takePatch(fillers, patch, patch_of_filler));
    }
    builder.finish();

    shells.open.has_triangle.resize(triangles.size());
    shells.is_repeat.resize(triangles.size(), true);
    for (const std::uint32_t triangle : sorted) {
        shells.is_repeat[triangle] = false;
        shells.open.has_triangle[triangle] = topology.roles[triangle] == FaceRole::Plain;
    }
    return shells;
}

void gatherOpenPatches(std::span<const Triangle> triangles, Shells& shells) {
    OpenPatches& open = shells.open;
    for (std::size_t index = 0; index < triangles.size(); ++index) {
        const ShellFace face = shells.faces[index];
        if (face.side() != 0 &&
            !(shells.list[face.shell()].is_wide_open && shells.list[face.shell()].sign >= 0)) {
            open.has_triangle[index] = false;
        }
        if (open.has_triangle[index]) {
            const Vec3 normal = areaVector(triangles[index]) / 2.0;
            open.bounds = united(open.bounds, boxOf(triangles[index]));
            open.area += glm::length(normal);
            open.area_vector += normal;
        }
    }
    if (open.area == 0) {
        open = {};
    }
}

}  // namespace kouten::detail
