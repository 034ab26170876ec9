// The simultaneous traversal of two moving shapes, in space and in time. Each pair of boxes carries
// the range of time in which it may be within reach. It is the larger box that is split, or else
// the range, if the motion in it is too curved for the boxes.

#include "collision/src/query/impact/swept_traversal.h"

#include <algorithm>
#include <array>
#include <optional>

#include "collision/src/query/impact/box_hierarchy.h"
#include "collision/src/query/pair/mesh/pair_projection.h"

namespace kouten::detail {
namespace {

/// How far rounding can put a point off its course.
double roundingOfMotion(const RigidMotion& motion, const Obb& box) {
    constexpr double kRoundings = 256;

    const double lever = glm::distance(box.center, motion.pivot) + glm::length(box.half_extents);
    return kRoundings * kRoundoff *
           (glm::length(motion.velocity) + (motion.turns() ? 4 * lever : 0));
}

class SweptTraversal {
public:
    SweptTraversal(const MovingShape& a, const MovingShape& b, const SweptQuery& query,
                   const SweptPairVisitor& visit)
        : shapes_{&a, &b},
          hierarchies_{BoxHierarchy(a), BoxHierarchy(b)},
          query_(query),
          visit_(visit),
          margin_(hierarchies_[0].margin() + roundingOfMotion(a.motion, rootOf(0).box) +
                  hierarchies_[1].margin() + roundingOfMotion(b.motion, rootOf(1).box)) {
        // A projection costs about as much as a visit for every eight triangles.
        if (a.mesh && b.mesh) {
            next_projection_ =
                64 + (a.mesh->model().triangles.size() + b.mesh->model().triangles.size()) / 8;
        }
    }

    void run() {
        const Parts roots{&rootOf(0), &rootOf(1)};
        const BoxEncounter whole = encounterOf(roots, {0, query_.end});
        if (isWanted(whole)) {
            open(roots, whole.times);
        }
    }

private:
    using Parts = std::array<const BoundedPart*, 2>;

    const BoundedPart& rootOf(std::size_t side) const { return hierarchies_[side].root(); }

    static double sizeOf(const BoundedPart& part) {
        return part.box.half_extents.x + part.box.half_extents.y + part.box.half_extents.z;
    }

    /// The larger is the frame, as it is the other whose turning blurs its box.
    static std::size_t largerOf(const Parts& parts) {
        return sizeOf(*parts[1]) > sizeOf(*parts[0]) ? 1 : 0;
    }

    SweptBoxTest testOf(const Parts& parts, const TimeRange& times) const {
        const std::size_t frame = largerOf(parts);
        return {shapes_[frame]->motion, shapes_[1 - frame]->motion, parts[1 - frame]->box, times};
    }

    BoxEncounter encounterOf(const Parts& parts, const TimeRange& times) const {
        const std::size_t frame = largerOf(parts);
        const SweptBoxTest test = testOf(parts, times);
        return test.encounter(test.posedInFrame(parts[frame]->box),
                              test.posedInBody(parts[1 - frame]->box), query_.reach + margin_);
    }

    bool isWanted(const BoxEncounter& encounter) const {
        return !encounter.times.isEmpty() && encounter.times.begin <= query_.end &&
               encounter.gap <= query_.reach + margin_;
    }

    double rankOf(const BoxEncounter& encounter) const {
        return query_.seeks_nearest ? encounter.gap : encounter.times.begin;
    }

    void open(const Parts& parts, TimeRange times) {
        // The range is halved while the blur is over this share of the larger box.
        constexpr double kMaxBlur = 0.25;
        constexpr double kShortestRange = 1e-12;

        times.end = std::min(times.end, query_.end);
        if (isRuledOutByProjection(parts)) {
            return;
        }
        if (const auto in_a = parts[0]->triangle, in_b = parts[1]->triangle; in_a && in_b) {
            visitPieces(*in_a, *in_b, times);
            return;
        }

        const std::size_t frame = largerOf(parts);
        const std::size_t side = parts[frame]->triangle ? 1 - frame : frame;
        const SweptBoxTest test = testOf(parts, times);
        if (test.errorOf(parts[1 - frame]->box) > kMaxBlur * sizeOf(*parts[side]) &&
            times.end - times.begin > kShortestRange) {
            splitTime(parts, times);
        } else {
            splitPart(parts, side, test);
        }
    }

    void splitTime(const Parts& parts, const TimeRange& times) {
        std::array halves{encounterOf(parts, {times.begin, times.middle()}),
                          encounterOf(parts, {times.middle(), times.end})};
        if (rankOf(halves[1]) < rankOf(halves[0])) {
            std::swap(halves[0], halves[1]);
        }
        for (const BoxEncounter& half : halves) {
            if (isWanted(half)) {
                open(parts, half.times);
            }
        }
    }

    void splitPart(Parts parts, std::size_t side, const SweptBoxTest& test) {
        struct Candidate {
            const BoundedPart* part;
            BoxEncounter encounter;
        };

        const bool is_frame = side == largerOf(parts);
        const Obb& other_box = parts[1 - side]->box;
        const Obb other = is_frame ? test.posedInBody(other_box) : test.posedInFrame(other_box);
        const double reach = query_.reach + margin_;

        std::array<BoundedPart, kWidth> children;
        std::array<Candidate, kWidth> candidates;
        std::size_t count = 0;
        for (const BoundedPart& child : hierarchies_[side].childrenOf(*parts[side], children)) {
            const BoxEncounter encounter =
                is_frame ? test.encounter(test.posedInFrame(child.box), other, reach)
                         : test.encounter(other, test.posedInBody(child.box), reach);
            if (isWanted(encounter)) {
                std::size_t place = count++;
                for (; place > 0 && rankOf(candidates[place - 1].encounter) > rankOf(encounter);
                     --place) {
                    candidates[place] = candidates[place - 1];
                }
                candidates[place] = {&child, encounter};
            }
        }

        for (const auto& [child, encounter] : std::span(candidates).first(count)) {
            if (isWanted(encounter)) {
                parts[side] = child;
                open(parts, encounter.times);
            }
        }
    }

    void visitPieces(std::uint32_t in_a, std::uint32_t in_b, const TimeRange& times) {
        visit_(in_a, in_b, times);
        if (++visits_ == next_projection_) {
            project(in_a, in_b);
            next_projection_ *= 2;
        }
    }

    /// Faces that slide along each other bring ever new pairs together, which all tie. A traversal
    /// that runs long is most likely among them, and their normal settles them all at once.
    void project(std::uint32_t in_a, std::uint32_t in_b) {
        constexpr double kSameAxisSine = 1e-6;

        projection_.emplace(shapes_[0]->mesh.value(), shapes_[1]->mesh.value(), in_a, in_b,
                            PairGoal::Nearest);
        const Vec3& axis = projection_->axis();
        const Shape box_a = rootOf(0).box;
        const Shape box_b = rootOf(1).box;
        drift_ = ConvexAdvancement(box_a, shapes_[0]->motion, box_b, shapes_[1]->motion, 0)
                     .driftAlong(axis);

        floor_ = kInfinity;
        for (const SlidingAxis& sliding : query_.sliding_axes) {
            // The projection holds either way round, which only a touch allows.
            if (glm::length(glm::cross(sliding.normal, axis)) <= kSameAxisSine) {
                floor_ = std::max(sliding.floor, -query_.reach);
            }
        }
    }

    bool isRuledOutByProjection(const Parts& parts) const {
        if (!projection_) {
            return false;
        }
        const double distance = std::min(query_.reach, floor_) + drift_;
        const auto in_a = parts[0]->triangle;
        const auto in_b = parts[1]->triangle;
        return in_a && in_b ? projection_->rulesOut(*in_a, *in_b, distance)
                            : projection_->rulesOut(parts[0]->link, parts[1]->link, distance);
    }

    std::array<const MovingShape*, 2> shapes_;
    std::array<BoxHierarchy, 2> hierarchies_;
    const SweptQuery& query_;
    const SweptPairVisitor& visit_;
    double margin_;

    std::size_t visits_ = 0;

    /// 0 for never.
    std::size_t next_projection_ = 0;

    /// Along its axis: how far gaps may change, and the least gap of pairs that only slide.
    std::optional<PairProjection> projection_;
    double drift_ = 0;
    double floor_ = kInfinity;
};

}  // namespace

void visitSweptPairs(const MovingShape& a, const MovingShape& b, const SweptQuery& query,
                     const SweptPairVisitor& visit) {
    SweptTraversal(a, b, query, visit).run();
}

}  // namespace kouten::detail
