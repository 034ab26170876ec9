// The capsule rests a skin away from surfaces, and is swept with half of that added to its radius.
// So a sweep along a floor clears it, and never meets the edges within it.

#include <kouten/collision/character.h>

#include <algorithm>
#include <cmath>
#include <vector>

#include <kouten/collision/ray_queries.h>
#include <kouten/collision/relate.h>
#include <kouten/core/error.h>

#include "collision/src/query/pair/mesh/convex_traversal.h"
#include "collision/src/scene/object_shapes.h"
#include "collision/src/shapes/convex/convex_pair.h"
#include "collision/src/shapes/convex/directions.h"
#include "collision/src/shapes/plane_solver.h"
#include "collision/src/shapes/shape_check.h"
#include "core/src/geometry/predicates.h"
#include "core/src/threads/float_mode.h"

namespace kouten {
namespace detail {
namespace {

/// In radii.
constexpr double kCharacterSkin = 1e-3;

/// Three planes stop a capsule. The rest are for curved walls.
constexpr int kMaxSlides = 8;

void checkCharacter(const Capsule& capsule, const Vec3& displacement,
                    const CharacterOptions& options) {
    checkShape(capsule);
    if (capsule.radius == 0) {
        throw Error("a character's radius must be above 0");
    }
    if (!isValidPoint(displacement)) {
        throw Error("a character's displacement must be finite and at most 1e50");
    }
    if (!isFinite(options.up) || options.up == Vec3(0)) {
        throw Error("a character's up direction must be finite and not zero");
    }
    if (!(options.step_height >= 0 && options.step_height <= kMaxCoordinate)) {
        throw Error("a character's step height must be finite and not negative");
    }
    if (!(options.max_slope >= 0 && options.max_slope < std::numbers::pi / 2)) {
        throw Error("a character's steepest slope must be from 0 to under a quarter turn");
    }
}

/// Its places are offsets from where the capsule started.
class CharacterMover {
public:
    CharacterMover(TargetView target, const Capsule& capsule, const CharacterOptions& options)
        : target_(target),
          capsule_(capsule),
          options_(options),
          up_(unitVector(options.up)),
          skin_(kCharacterSkin * capsule.radius + 4 * roundingOfShape(capsule)),
          level_cosine_(std::cos(options.max_slope) - kTouchShare) {}

    CharacterMove move(const Vec3& displacement) const {
        const double rise = glm::dot(displacement, up_);
        const Vec3 across = displacement - up_ * rise;
        const Vec3 start = pushedOut();
        const std::optional<Landing> footing = landingBelow(start, 0);

        Slide walk = slide(start, across, Pass::Across);
        if (footing && walk.met_wall) {
            walk.place = climb(*footing, across);
        }
        const Slide fall = slide(walk.place, up_ * rise, Pass::Vertical);

        // It follows the ground down a slope or a stair, unless it jumps.
        std::optional<Landing> landing;
        if (rise <= 0) {
            landing = landingBelow(fall.place, footing ? options_.step_height : 0);
        }
        return {capsuleAt(landing ? landing->place : fall.place, 0),
                landing ? std::optional(landing->ground) : std::nullopt,
                rise > 0 && fall.met_ceiling};
    }

private:
    enum class Pass { Across, Vertical };

    struct Slide {
        Vec3 place;
        bool met_wall = false;
        bool met_ceiling = false;
    };

    struct Cast {
        Vec3 place;
        std::optional<SweepHit> hit;
    };

    struct Landing {
        Vec3 place;
        SweepHit ground;
    };

    Capsule capsuleAt(const Vec3& place, double margin) const {
        return {capsule_.from + place, capsule_.to + place, capsule_.radius + margin};
    }

    bool isWalkable(const Vec3& normal) const { return glm::dot(normal, up_) >= level_cosine_; }

    /// Each of the planes that would take a place a skin clear of a surface near it.
    std::vector<HalfSpace> planesAt(const Vec3& place) const {
        const Capsule body = capsuleAt(place, 0);
        std::vector<HalfSpace> planes;
        std::optional<HalfSpace> through_face;
        const auto add_triangle = [&](const PlacedMesh& mesh, std::uint32_t triangle) {
            const SignedGap gap = signedGapOf(mesh.triangle(triangle), body);
            if (gap.distance > skin_ - body.radius) {
                planes.push_back({gap.normal, skin_ - gap.distance});
            } else if (const HalfSpace plane = planeOfFace(mesh, triangle, body);
                       !through_face || plane.offset < through_face->offset) {
                through_face = plane;
            }
        };
        visitObjectsNear(
            target_, options_.mask, capsuleAt(place, skin_), [&](std::uint32_t object) {
                const Shape shape = shapeOfObject(target_, object);
                if (const auto* collider = std::get_if<Placed<Collider>>(&shape)) {
                    const PlacedMesh mesh(*collider);
                    visitTrianglesNear(mesh, body, skin_, [&](std::uint32_t triangle) {
                        add_triangle(mesh, triangle);
                    });
                } else {
                    const Manifold found = relate(shape, body);
                    planes.push_back({found.normal, skin_ - found.gap + found.depth.value_or(0)});
                }
            });
        return through_face ? std::vector{*through_face} : planes;
    }

    /// For a face that the capsule's axis passes through, whose own shortest way out may be over an
    /// edge. This leads out of its solid, or else to the side that has most of the capsule.
    HalfSpace planeOfFace(const PlacedMesh& mesh, std::uint32_t triangle,
                          const Capsule& body) const {
        const Triangle corners = mesh.outwardTriangle(triangle);
        Vec3 normal = unitNormal(corners);
        const bool is_solid =
            mesh.outwardSide(triangle) != 0 && !solidOf(mesh.model()).isInsideOut();
        if (!is_solid && glm::dot(normal, (body.from + body.to) / 2.0 - corners[0]) < 0) {
            normal = -normal;
        }
        const double lowest = std::min(glm::dot(normal, body.from - corners[0]),
                                       glm::dot(normal, body.to - corners[0]));
        return {normal, body.radius + skin_ - lowest};
    }

    /// It takes only the deepest plane each time, as the others may be those of a floor's inner
    /// edges.
    Vec3 pushedOut() const {
        Vec3 place(0);
        std::vector<HalfSpace> passed;
        for (int push = 0; push < kMaxSlides; ++push) {
            const std::vector<HalfSpace> planes = planesAt(place);
            const auto deepest = std::ranges::max_element(planes, {}, &HalfSpace::offset);
            if (deepest == planes.end() || deepest->offset < skin_ / 4) {
                break;
            }
            passed.push_back({deepest->normal, deepest->offset + glm::dot(deepest->normal, place)});
            Vec3 move = solvePlanes(Vec3(0), passed).value - place;
            if (glm::length(move) > kMaxSlides * deepest->offset) {
                move = deepest->normal * deepest->offset;
            }

            // Where there is no room for the skin, none is better than a push into the far side.
            const bool is_clear = deepest->offset <= skin_ * (1 + kCharacterSkin);
            const Vec3 next = is_clear ? cast(place, move, 0).place : place + move;
            if (next == place) {
                break;
            }
            place = next;
        }
        return place;
    }

    /// Goes straight until it is a skin from something. `margin` is swept along with it.
    Cast cast(const Vec3& place, const Vec3& move, double margin) const {
        const std::optional<SweepHit> hit =
            sweepShape(target_, capsuleAt(place, margin), {.to = Placement().moved(move)},
                       {.mask = options_.mask});
        if (!hit) {
            return {place + move};
        }
        const double closing = -glm::dot(hit->normal, move);
        const double fraction = closing > 0 ? hit->fraction - (skin_ - margin) / closing : 0;
        return {place + move * std::max(fraction, 0.0), hit};
    }

    /// The hit with the normal of the ground, if it is any. On the edge of a step, the capsule's
    /// normal is slanted, and it is the surface just beyond that counts.
    std::optional<SweepHit> asGround(SweepHit hit, const Vec3& place) const {
        const double foot =
            std::min(glm::dot(capsule_.from, up_), glm::dot(capsule_.to, up_)) - capsule_.radius;
        const double height = glm::dot(hit.point - place, up_) - foot;
        if (glm::dot(hit.normal, up_) <= 0) {
            return std::nullopt;
        }
        if (isWalkable(hit.normal)) {
            return hit;
        }
        if (height > options_.step_height + 2 * skin_) {
            return std::nullopt;
        }

        const Vec3 inward = -convex::directionOf(convex::perpendicularPart(hit.normal, up_));
        const double reach = skin_ * (1 + std::tan(options_.max_slope));
        const Ray probe{hit.point + inward * skin_ + up_ * reach, -up_, 0, 2 * reach};
        const std::optional<Hit> top =
            getModelIntersection(target_, probe, {.mask = options_.mask});
        if (!top) {
            return std::nullopt;
        }
        hit.normal = top->front_face ? top->normal : -top->normal;
        return isWalkable(hit.normal) ? std::optional(hit) : std::nullopt;
    }

    std::optional<Landing> landingBelow(const Vec3& place, double depth) const {
        // In radii. On a steep edge, a skin along the normal is up to this much downward.
        constexpr double kSteepestDrop = 0.05;

        const auto [landed, hit] =
            cast(place, -up_ * (depth + 2 * skin_ + kSteepestDrop * capsule_.radius), skin_ / 2);
        if (!hit || (glm::dot(place - landed, up_) - depth) * glm::dot(hit->normal, up_) > skin_) {
            return std::nullopt;
        }
        const std::optional<SweepHit> ground = asGround(*hit, landed);
        return ground ? std::optional(Landing{landed, *ground}) : std::nullopt;
    }

    Slide slide(const Vec3& start, const Vec3& wanted, Pass pass) const {
        Slide result{start};
        std::vector<HalfSpace> planes;
        for (int count = 0; count < kMaxSlides; ++count) {
            // The planes are in terms of the whole move, so that it never turns back.
            const Vec3 move = start + solvePlanes(wanted, planes).value - result.place;
            if (glm::length(move) <= kTouchShare * skin_) {
                break;
            }
            const auto [place, hit] = cast(result.place, move, skin_ / 2);
            result.place = place;
            if (!hit) {
                break;
            }

            const auto keep_before = [&, &place = place](const Vec3& normal) {
                planes.push_back({normal, glm::dot(normal, place - start)});
            };
            const double upness = glm::dot(hit->normal, up_);
            keep_before(hit->normal);
            if (pass == Pass::Across && !isWalkable(hit->normal)) {
                // A steep slope is a wall, which lifts nothing.
                result.met_wall = true;
                keep_before(convex::directionOf(convex::perpendicularPart(hit->normal, up_)));
            }
            result.met_ceiling = result.met_ceiling || upness <= -level_cosine_;
            if (pass == Pass::Vertical && (result.met_ceiling || asGround(*hit, place))) {
                break;
            }
        }
        return result;
    }

    /// Takes a move that meets a wall in strides, each too short to span two steps of a stair.
    Vec3 climb(const Landing& start, const Vec3& across) const {
        constexpr double kStridesPerRadius = 3;
        constexpr double kMaxStrides = 64;

        const auto strides = static_cast<int>(
            std::clamp(std::ceil(kStridesPerRadius * glm::length(across) / capsule_.radius), 1.0,
                       kMaxStrides));
        const Vec3 stride = across / static_cast<double>(strides);
        std::optional<Landing> footing = start;
        Vec3 place = start.place;
        for (int count = 1; count <= strides; ++count) {
            const Slide walk = slide(place, stride, Pass::Across);
            const Vec3 next =
                footing && walk.met_wall ? bestOfStep(*footing, stride, walk.place) : walk.place;
            if (count == strides ||
                glm::distance(next, place) <= kCharacterSkin * glm::length(stride)) {
                return next;
            }
            footing = landingBelow(next, footing ? options_.step_height : 0);
            place = footing ? footing->place : next;
        }
        return place;
    }

    /// Tries the move again up a step: up, across, and down. It keeps what comes farther.
    Vec3 bestOfStep(const Landing& footing, const Vec3& across, const Vec3& blocked) const {
        const double floor = glm::dot(footing.ground.point, up_);
        const Vec3 raised = cast(footing.place, up_ * options_.step_height, skin_ / 2).place;
        const std::optional<Landing> landing = landingBelow(
            slide(raised, across, Pass::Across).place, glm::dot(raised - footing.place, up_));
        const bool is_better =
            landing && glm::dot(landing->place - blocked, across) > 0 &&
            glm::dot(landing->ground.point, up_) - floor <= options_.step_height + skin_;
        return is_better ? landing->place : blocked;
    }

    TargetView target_;
    Capsule capsule_;
    CharacterOptions options_;
    Vec3 up_;
    double skin_;
    double level_cosine_;
};

}  // namespace
}  // namespace detail

CharacterMove moveAndSlide(TargetView target, const Capsule& capsule, const Vec3& displacement,
                           const CharacterOptions& options) {
    const DefaultFloatMode float_mode;
    detail::checkCharacter(capsule, displacement, options);
    return detail::CharacterMover(target, capsule, options).move(displacement);
}

}  // namespace kouten
