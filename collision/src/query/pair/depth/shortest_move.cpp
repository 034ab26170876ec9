// Penetration depth as a search in configuration space. B is moved along a few likely directions
// until it is free. The best of those moves is then shortened in two ways: by sliding it along the
// planes that bound the free moves there, and by trying the blockers' own ways out.

#include "collision/src/query/pair/depth/shortest_move.h"

#include <algorithm>
#include <cmath>
#include <optional>

#include <glm/matrix.hpp>

#include "core/src/geometry/vectors.h"

namespace kouten::detail {
namespace {

/// A stride is halved until it is this short.
constexpr double kResolutionInTolerances = 64;

/// A move that is shorter by less than this share is no better.
constexpr double kLeastGain = 1e-7;

/// The point nearest the origin that is in all the half-spaces, if they share one. It lies on one,
/// two or three of their planes.
std::optional<Vec3> nearestWithin(std::span<const HalfSpace> spaces, double tolerance) {
    constexpr double kLeastDeterminant = 1e-9;

    std::optional<Vec3> nearest;
    const auto offer = [&](const Vec3& point) {
        const auto holds = [&](const HalfSpace& space) {
            return glm::dot(space.normal, point) >= space.offset - tolerance / 4;
        };
        if ((!nearest || lengthSquared(point) < lengthSquared(*nearest)) &&
            std::ranges::all_of(spaces, holds)) {
            nearest = point;
        }
    };
    const auto offer_corner = [&](const HalfSpace& a, const HalfSpace& b, const HalfSpace& c) {
        const Mat3 normals(a.normal, b.normal, c.normal);
        if (std::abs(glm::determinant(normals)) > kLeastDeterminant) {
            offer(Vec3(a.offset, b.offset, c.offset) * glm::inverse(normals));
        }
    };

    for (std::size_t i = 0; i < spaces.size(); ++i) {
        offer(spaces[i].normal * spaces[i].offset);
        for (std::size_t j = 0; j < i; ++j) {
            offer_corner(spaces[i], spaces[j], {glm::cross(spaces[i].normal, spaces[j].normal), 0});
            for (std::size_t k = 0; k < j; ++k) {
                offer_corner(spaces[i], spaces[j], spaces[k]);
            }
        }
    }
    return nearest;
}

class MoveFinder {
public:
    explicit MoveFinder(const MoveSearch& search)
        : search_(search),
          overlap_(search.overlap),
          resolution_(kResolutionInTolerances * search.tolerance),
          best_{Vec3(0), search.longest} {}

    Move find() {
        constexpr int kMostRounds = 6;

        // No move is shorter than what any one blocker needs, and often that is enough for all.
        const std::optional<HalfSpace> needed = deepestNeed(search_.blockers, Vec3(0));
        if (needed && overlap_.isFreeAt(needed->normal * needed->offset)) {
            return {needed->normal, needed->offset};
        }
        least_length_ = needed ? needed->offset : search_.tolerance;
        if (needed) {
            pushOut(*needed);
        }

        for (const Vec3& direction : search_.directions) {
            if (mayBeShorter(direction)) {
                tryDirection(direction);
            }
        }
        for (int round = 0; round < kMostRounds && best_.length < search_.longest; ++round) {
            slideAlongBoundary();
            if (!tryWaysOut()) {
                break;
            }
        }
        return best_;
    }

private:
    static constexpr std::size_t kSampledBlockers = 48;

    /// A move that is still blocked at the best length is no better, unless that length takes it
    /// past a free stretch. That is not looked for where each try is costly.
    bool mayBeShorter(const Vec3& direction) const {
        constexpr std::size_t kManyBlockers = 1000;

        return best_.length == search_.longest ||
               (best_.length > kShallowShare * search_.size &&
                search_.blockers.size() < kManyBlockers) ||
               overlap_.isFreeAt(direction * best_.length);
    }

    /// Nothing if no blocker is deeper than the tolerance.
    std::optional<HalfSpace> deepestNeed(std::span<const Blocker> blockers,
                                         const Vec3& move) const {
        return wayOutOfDeepest(overlap_, evenSample(blockers, kSampledBlockers), move,
                               search_.tolerance);
    }

    /// Takes the least move that meets the deepest blocker's need and the earlier ones, again and
    /// again. This finds the way out of an exact fit or a taper, which no straight try would hit.
    void pushOut(const HalfSpace& first) {
        constexpr int kMostPushes = 16;
        constexpr std::size_t kMostPlanes = 8;

        std::vector<HalfSpace> planes{first};
        for (int push = 0; push < kMostPushes; ++push) {
            const std::optional<Vec3> move = nearestWithin(planes, search_.tolerance);
            if (!move) {
                return;
            }
            const std::vector<Blocker> blockers = overlap_.blockersAt(*move, kSampledBlockers);
            if (blockers.empty() && !overlap_.isBuriedAt(*move)) {
                offer({unitVector(*move), glm::length(*move)}, planes.back());
            }
            const std::optional<HalfSpace> need = deepestNeed(blockers, *move);
            if (!need) {
                return;
            }
            if (planes.size() == kMostPlanes) {
                planes.erase(std::ranges::max_element(planes, {}, [&](const HalfSpace& plane) {
                    return glm::dot(plane.normal, *move) - plane.offset;
                }));
            }
            planes.push_back(*need);
        }
    }

    /// Where B first comes free, going from one move along a unit vector. Nothing if that is beyond
    /// `limit`.
    ///
    /// It jumps from exit to exit, which passes no free move. Where that is slow, among fine
    /// triangles or inside a solid, it doubles its stride and then halves the last one.
    std::optional<Exit> march(const Vec3& from, const Vec3& direction, double limit) const {
        constexpr int kExactJumps = 24;
        constexpr std::size_t kBlockersPerJump = 16;
        constexpr double kFirstStrideShare = 1e-3;

        Exit last{0, {direction, glm::dot(direction, from)}};
        double known_free = kInfinity;
        double distance = 0;

        for (int jump = 0; distance <= limit + resolution_; ++jump) {
            const Vec3 move = from + direction * distance;
            const std::vector<Blocker> blockers = overlap_.blockersAt(move, kBlockersPerJump);
            const bool is_buried = blockers.empty() && overlap_.isBuriedAt(move);
            if (blockers.empty() && !is_buried) {
                known_free = distance;
            } else {
                last.distance = distance;
                if (glm::dot(last.beyond.normal, move) >= last.beyond.offset) {
                    last.beyond = {direction, glm::dot(direction, move)};
                }
                for (const Blocker& blocker : blockers) {
                    const Exit exit = overlap_.exitOf(blocker, move, direction);
                    if (distance + exit.distance >= last.distance) {
                        last = {distance + exit.distance, exit.beyond};
                    }
                }
            }

            const double next =
                std::max(last.distance, distance == known_free ? 0 : distance + search_.tolerance);
            if (next + resolution_ >= known_free) {
                return last;
            }
            // Every other try is just past the last exit, where B is most likely to be free.
            if (!blockers.empty() && (jump < kExactJumps || jump % 2 == 0)) {
                distance = next;
            } else if (known_free < kInfinity) {
                distance = std::max(next, (last.distance + known_free) / 2);
            } else {
                const double stride =
                    std::max(next / 2, is_buried ? kFirstStrideShare * search_.size : 0);
                distance = std::max(next, std::min(next + stride, limit));
            }
        }
        return std::nullopt;
    }

    /// An exit is found with some slack. This is where the shapes themselves part.
    static double exactDistance(const Exit& exit, const Vec3& from, const Vec3& direction) {
        const auto& [normal, offset] = exit.beyond;
        return std::max((offset - glm::dot(normal, from)) / glm::dot(normal, direction), 0.0);
    }

    bool offer(const Move& move, const HalfSpace& boundary) {
        if (move.length >= best_.length * (1 - kLeastGain)) {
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
        constexpr int kMostSteps = 24;
        constexpr std::size_t kMostPlanes = 10;

        std::vector<HalfSpace> planes{boundary_};
        for (int step = 0; step < kMostSteps && planes.size() <= kMostPlanes; ++step) {
            const std::optional<Vec3> target = nearestWithin(planes, search_.tolerance);
            if (!target || glm::length(*target) <= search_.tolerance ||
                glm::length(*target) >= best_.length * (1 - 16 * kRoundoff)) {
                return;
            }

            if (overlap_.isFreeAt(*target)) {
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
            if (glm::length(reached) < best_.length && overlap_.isFreeAt(reached)) {
                offer({unitVector(reached), glm::length(reached)}, exit->beyond);
            }
        }
    }

    /// The free moves have a facet for each pair of features that can touch, and each facet may
    /// hold a local minimum. Those of the blockers on the way to the best move are tried.
    bool tryWaysOut() {
        constexpr int kMostTreeQueries = 32;

        std::vector<Blocker> known;
        std::vector<HalfSpace> ways;
        for (const double share : {0.98, 0.9, 0.7, 0.4, 0.0}) {
            const Vec3 move = best_.vector() * share;
            for (const Blocker& blocker : share > 0
                                              ? overlap_.blockersAt(move, kSampledBlockers)
                                              : evenSample(search_.blockers, kSampledBlockers)) {
                if (std::ranges::find(known, blocker) == known.end()) {
                    known.push_back(blocker);
                }
                for (const HalfSpace& way : overlap_.waysOut(blocker, move)) {
                    if (way.offset >= least_length_ && way.offset < best_.length) {
                        ways.push_back(way);
                    }
                }
            }
        }
        std::ranges::stable_sort(ways, std::greater(), [&](const HalfSpace& way) {
            return glm::dot(way.normal, best_.direction);
        });

        ways.erase(std::unique(ways.begin(), ways.end()), ways.end());

        bool has_improved = false;
        int queries = 0;
        for (const HalfSpace& way : ways) {
            const Vec3 move = way.normal * way.offset;
            if (way.offset >= best_.length * (1 - kLeastGain) || isBlockedByAny(known, move)) {
                continue;
            }
            if (const auto blockers = overlap_.blockersAt(move, 1); !blockers.empty()) {
                known.insert(known.begin(), blockers.front());
            } else if (!overlap_.isBuriedAt(move)) {
                has_improved = offer({way.normal, way.offset}, way);
                tryDirection(way.normal);
            }
            if (++queries == kMostTreeQueries) {
                break;
            }
        }
        return has_improved;
    }

    /// The one that blocks goes to the front, as the next move is much the same.
    bool isBlockedByAny(std::vector<Blocker>& blockers, const Vec3& move) const {
        const auto found = std::ranges::find_if(
            blockers, [&](const Blocker& blocker) { return overlap_.blocks(blocker, move); });
        if (found == blockers.end()) {
            return false;
        }
        std::rotate(blockers.begin(), found, found + 1);
        return true;
    }

    const MoveSearch& search_;
    const Overlap& overlap_;
    double resolution_;
    double least_length_ = 0;

    Move best_;

    /// The plane that the best move ends on.
    HalfSpace boundary_{};
};

}  // namespace

Vec3 Move::justShort(double tolerance) const {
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

std::optional<HalfSpace> wayOutOfDeepest(const Overlap& overlap, std::span<const Blocker> blockers,
                                         const Vec3& move, double least_depth) {
    const auto depth_of = [&](const HalfSpace& way) {
        return way.offset - glm::dot(way.normal, move);
    };
    std::optional<HalfSpace> deepest;
    for (const Blocker& blocker : blockers) {
        const HalfSpace way = std::ranges::min(overlap.waysOut(blocker, move), {}, depth_of);
        if (depth_of(way) > (deepest ? depth_of(*deepest) : least_depth)) {
            deepest = way;
        }
    }
    return deepest;
}

Move findShortestMove(const MoveSearch& search) {
    return MoveFinder(search).find();
}

}  // namespace kouten::detail
