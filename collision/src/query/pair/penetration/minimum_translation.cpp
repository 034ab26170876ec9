// Penetration depth, as a search in configuration space for the minimum translation vector (MTV). B
// is moved along a few candidate directions until it is free. The best of those moves is then
// shortened in two ways: by sliding it along the planes that bound the free moves there, and by
// trying the penetrating pairs' own separating planes.

#include "collision/src/query/pair/penetration/minimum_translation.h"

#include <algorithm>
#include <cmath>
#include <optional>

#include "core/src/geometry/vectors.h"

namespace kouten::detail {
namespace {

/// A stride is halved until it is this short.
constexpr double kResolutionInTolerances = 64;

/// A move that is shorter by less than this share is no better.
constexpr double kMinGain = 1e-7;

/// The point nearest the origin that is in all the half-spaces, if they share one.
std::optional<Vec3> nearestWithin(std::span<const HalfSpace> spaces, double tolerance) {
    const double slack = tolerance / 4;
    const Vec3 nearest = solvePlanes(Vec3(0), spaces, slack).value;
    const auto holds = [&](const HalfSpace& space) {
        return glm::dot(space.normal, nearest) >= space.offset - slack;
    };
    return std::ranges::all_of(spaces, holds) ? std::optional(nearest) : std::nullopt;
}

class MtvSearch {
public:
    explicit MtvSearch(const MtvQuery& query)
        : query_(query),
          cspace_(query.cspace),
          resolution_(kResolutionInTolerances * query.tolerance),
          best_{Vec3(0), query.longest} {}

    Translation find() {
        constexpr int kMaxRounds = 6;

        // No move is shorter than what any one pair needs, and often that is enough for all.
        const std::optional<HalfSpace> deepest = deepestPlane(query_.pairs, Vec3(0));
        if (deepest && cspace_.isFreeAt(deepest->normal * deepest->offset)) {
            return {deepest->normal, deepest->offset};
        }
        min_length_ = deepest ? deepest->offset : query_.tolerance;
        if (deepest) {
            pushOut(*deepest);
        }

        for (const Vec3& direction : query_.directions) {
            if (!isSettled() && mayBeShorter(direction)) {
                tryDirection(direction);
            }
        }
        for (int round = 0; round < kMaxRounds && best_.length < query_.longest && !isSettled();
             ++round) {
            slideAlongBoundary();
            if (!trySeparatingPlanes()) {
                break;
            }
        }
        return best_;
    }

private:
    static constexpr std::size_t kSampledPairs = 48;

    /// Whether the best move is as short as any can be.
    bool isSettled() const { return best_.length <= min_length_ + query_.tolerance; }

    /// A move that is still blocked at the best length is no better, unless that length takes it
    /// past a free stretch. That is not looked for where each try is costly.
    bool mayBeShorter(const Vec3& direction) const {
        constexpr std::size_t kManyPairs = 1000;

        return best_.length == query_.longest ||
               (best_.length > kShallowShare * query_.size && query_.pairs.size() < kManyPairs) ||
               cspace_.isFreeAt(direction * best_.length);
    }

    /// Nothing if no pair is deeper than the tolerance.
    std::optional<HalfSpace> deepestPlane(std::span<const PenetratingPair> pairs,
                                          const Vec3& move) const {
        return planeOfDeepest(cspace_, evenSample(pairs, kSampledPairs), move, query_.tolerance);
    }

    /// Takes the least move that passes the deepest pair's separating plane and the earlier ones,
    /// again and again. This finds the way out of an exact fit or a taper, which no straight try
    /// would hit.
    void pushOut(const HalfSpace& first) {
        constexpr int kMaxPushes = 16;
        constexpr std::size_t kMaxPlanes = 8;

        std::vector<HalfSpace> planes{first};
        for (int push = 0; push < kMaxPushes; ++push) {
            const std::optional<Vec3> move = nearestWithin(planes, query_.tolerance);
            if (!move) {
                return;
            }
            const std::vector<PenetratingPair> pairs = cspace_.pairsAt(*move, kSampledPairs);
            if (pairs.empty() && !cspace_.isEnclosedAt(*move)) {
                offer({unitVector(*move), glm::length(*move)}, planes.back());
            }
            const std::optional<HalfSpace> deepest = deepestPlane(pairs, *move);
            if (!deepest) {
                return;
            }
            if (planes.size() == kMaxPlanes) {
                planes.erase(std::ranges::max_element(planes, {}, [&](const HalfSpace& plane) {
                    return glm::dot(plane.normal, *move) - plane.offset;
                }));
            }
            planes.push_back(*deepest);
        }
    }

    /// Where B first comes free, going from one move along a unit vector. Nothing if that is beyond
    /// `limit`.
    ///
    /// It jumps from exit to exit, which passes no free move. Where that is slow, among fine
    /// triangles or inside a solid, it doubles its stride and then halves the last one.
    std::optional<Exit> march(const Vec3& from, const Vec3& direction, double limit) const {
        constexpr int kExactJumps = 24;
        constexpr std::size_t kPairsPerJump = 16;
        constexpr double kFirstStrideShare = 1e-3;

        Exit last{0, {direction, glm::dot(direction, from)}};
        double known_free = kInfinity;
        double distance = 0;

        for (int jump = 0; distance <= limit + resolution_; ++jump) {
            const Vec3 move = from + direction * distance;
            const std::vector<PenetratingPair> pairs = move == Vec3(0)
                                                           ? evenSample(query_.pairs, kPairsPerJump)
                                                           : cspace_.pairsAt(move, kPairsPerJump);
            const bool is_enclosed = pairs.empty() && cspace_.isEnclosedAt(move);
            if (pairs.empty() && !is_enclosed) {
                known_free = distance;
            } else {
                last.distance = distance;
                if (glm::dot(last.beyond.normal, move) >= last.beyond.offset) {
                    last.beyond = {direction, glm::dot(direction, move)};
                }
                for (const PenetratingPair& pair : pairs) {
                    const Exit exit = cspace_.exitOf(pair, move, direction);
                    if (distance + exit.distance >= last.distance) {
                        last = {distance + exit.distance, exit.beyond};
                    }
                }
            }

            const double next =
                std::max(last.distance, distance == known_free ? 0 : distance + query_.tolerance);
            if (next + resolution_ >= known_free) {
                return last;
            }
            // Every other try is just past the last exit, where B is most likely to be free.
            if (!pairs.empty() && (jump < kExactJumps || jump % 2 == 0)) {
                distance = next;
            } else if (known_free < kInfinity) {
                distance = std::max(next, (last.distance + known_free) / 2);
            } else {
                const double stride =
                    std::max(next / 2, is_enclosed ? kFirstStrideShare * query_.size : 0);
                distance = std::max(next, std::min(next + stride, limit));
            }
        }
        return std::nullopt;
    }

    /// An exit is found with some slack. This is where the shapes themselves separate.
    static double exactDistance(const Exit& exit, const Vec3& from, const Vec3& direction) {
        const auto& [normal, offset] = exit.beyond;
        return std::max((offset - glm::dot(normal, from)) / glm::dot(normal, direction), 0.0);
    }

    bool offer(const Translation& move, const HalfSpace& boundary) {
        if (move.length >= best_.length * (1 - kMinGain)) {
            return false;
        }
        best_ = move;
        boundary_ = boundary;
        return true;
    }

    bool tryDirection(const Vec3& direction) {
        const std::optional<Exit> exit = march(Vec3(0), direction, best_.length);
        return exit && offer({direction, exactDistance(*exit, Vec3(0), direction)}, exit->beyond);
    }

    /// A cutting-plane method. The nearest move beyond the known planes is either free, or the way
    /// from it back to the best move crosses another plane.
    void slideAlongBoundary() {
        constexpr int kMaxSteps = 24;
        constexpr std::size_t kMaxPlanes = 10;

        std::vector<HalfSpace> planes{boundary_};
        for (int step = 0; step < kMaxSteps && planes.size() <= kMaxPlanes; ++step) {
            const std::optional<Vec3> target = nearestWithin(planes, query_.tolerance);
            if (!target || glm::length(*target) <= query_.tolerance ||
                glm::length(*target) >= best_.length * (1 - 16 * kRoundoff)) {
                return;
            }

            if (cspace_.isFreeAt(*target)) {
                const Vec3 direction = planes.size() == 1 ? planes[0].normal : unitVector(*target);
                best_ = {direction, planes.size() == 1 ? planes[0].offset : glm::length(*target)};
                if (!tryDirection(direction)) {
                    return;
                }
                planes = {boundary_};
                continue;
            }

            const Vec3 back = best_.vector() - *target;
            const Vec3 direction = unitVector(back);
            const std::optional<Exit> exit = march(*target, direction, glm::length(back));
            if (!exit) {
                return;
            }
            planes.push_back(exit->beyond);
            const Vec3 reached = *target + direction * exactDistance(*exit, *target, direction);
            if (glm::length(reached) < best_.length && cspace_.isFreeAt(reached)) {
                offer({unitVector(reached), glm::length(reached)}, exit->beyond);
            }
        }
    }

    /// The free moves have a facet for each pair of features that can touch, and each facet may
    /// hold a local minimum. Those of the pairs on the way to the best move are tried.
    bool trySeparatingPlanes() {
        constexpr int kMaxBvhQueries = 32;

        std::vector<PenetratingPair> known;
        std::vector<HalfSpace> planes;
        for (const double share : {0.98, 0.9, 0.7, 0.4, 0.0}) {
            const Vec3 move = best_.vector() * share;
            for (const PenetratingPair& pair : share > 0
                                                   ? cspace_.pairsAt(move, kSampledPairs)
                                                   : evenSample(query_.pairs, kSampledPairs)) {
                if (std::ranges::find(known, pair) == known.end()) {
                    known.push_back(pair);
                }
                for (const HalfSpace& plane : cspace_.separatingPlanes(pair, move)) {
                    if (plane.offset >= min_length_ && plane.offset < best_.length) {
                        planes.push_back(plane);
                    }
                }
            }
        }
        std::ranges::stable_sort(planes, std::greater(), [&](const HalfSpace& plane) {
            return glm::dot(plane.normal, best_.direction);
        });

        planes.erase(std::unique(planes.begin(), planes.end()), planes.end());

        bool has_improved = false;
        int queries = 0;
        for (const HalfSpace& plane : planes) {
            const Vec3 move = plane.normal * plane.offset;
            if (plane.offset >= best_.length * (1 - kMinGain) || penetratesAny(known, move)) {
                continue;
            }
            if (const auto pairs = cspace_.pairsAt(move, 1); !pairs.empty()) {
                known.insert(known.begin(), pairs.front());
            } else if (!cspace_.isEnclosedAt(move)) {
                has_improved = offer({plane.normal, plane.offset}, plane);
                tryDirection(plane.normal);
            }
            if (++queries == kMaxBvhQueries) {
                break;
            }
        }
        return has_improved;
    }

    /// The one that penetrates goes to the front, as the next move is much the same.
    bool penetratesAny(std::vector<PenetratingPair>& pairs, const Vec3& move) const {
        const auto found = std::ranges::find_if(
            pairs, [&](const PenetratingPair& pair) { return cspace_.penetrates(pair, move); });
        if (found == pairs.end()) {
            return false;
        }
        std::rotate(pairs.begin(), found, found + 1);
        return true;
    }

    const MtvQuery& query_;
    const ConfigurationSpace& cspace_;
    double resolution_;
    double min_length_ = 0;

    Translation best_;

    /// The plane that the best move ends on.
    HalfSpace boundary_{};
};

}  // namespace

Vec3 Translation::justShort(double tolerance) const {
    constexpr double kShareLeft = 1e-3;

    const double left = std::max(kShareLeft * length, 4 * kResolutionInTolerances * tolerance);
    return direction * std::max(length - left, 0.0);
}

bool pressFromOppositeSides(std::span<const Contact> contacts) {
    // Three contacts evenly round a pin are 120 degrees apart.
    constexpr double kOpposingCosine = -0.45;

    return std::ranges::any_of(contacts, [&](const Contact& first) {
        return std::ranges::any_of(contacts, [&](const Contact& second) {
            return glm::dot(first.normal, second.normal) < kOpposingCosine;
        });
    });
}

std::optional<HalfSpace> planeOfDeepest(const ConfigurationSpace& cspace,
                                        std::span<const PenetratingPair> pairs, const Vec3& move,
                                        double min_depth) {
    const auto depth_of = [&](const HalfSpace& plane) {
        return plane.offset - glm::dot(plane.normal, move);
    };
    std::optional<HalfSpace> deepest;
    for (const PenetratingPair& pair : pairs) {
        const HalfSpace plane = std::ranges::min(cspace.separatingPlanes(pair, move), {}, depth_of);
        if (depth_of(plane) > (deepest ? depth_of(*deepest) : min_depth)) {
            deepest = plane;
        }
    }
    return deepest;
}

Translation findMinimumTranslation(const MtvQuery& query) {
    return MtvSearch(query).find();
}

}  // namespace kouten::detail
