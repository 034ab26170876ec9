// A world under random changes, against a plain list that tests every pair and every object.

#include <algorithm>
#include <map>
#include <tuple>

#include "tests/collision/world/world_support.h"

namespace kouten::test {
namespace {

struct ListedObject {
    WorldObject object;

    /// Where the last detection, or a teleport since, left it.
    Placement start;

    Shape shape() const { return placed(object.shape, object.placement); }

    Vec3 travel() const { return object.placement.translation() - start.translation(); }
};

/// All are centred on the origin, so a swept sphere sits at its object's translation.
std::vector<Shape> shapesOfEveryKind() {
    return {Sphere{.radius = 0.8},
            Obb{.half_extents = {1, 0.5, 0.2}},
            Capsule{{-1, 0, 0}, {1, 0, 0}, 0.4},
            Placed(Hull(cube().positions), Placement().scaled({0.5, 1, 0.25})),
            Triangle{{{1, 1, 0}, {-2, 0.5, 0}, {1, -1.5, 0}}},
            Placed(cube().collider())};
}

/// A world and its plain twin. Each length is times `scale`, and each place is round `origin`.
class WorldTrial {
public:
    WorldTrial(const WorldOptions& options, std::uint64_t seed, double scale, double origin)
        : world_(options), random_(seed), scale_(scale), origin_(origin) {}

    void run(int rounds) {
        for (int round = 0; round < rounds && !::testing::Test::HasFailure(); ++round) {
            SCOPED_TRACE(round);
            const int changes = round % 8 == 0 ? 100 : random_.integer(0, 8);
            for (int change = 0; change < changes; ++change) {
                changeSomething();
            }
            if (round % 3 != 2) {
                checkDetection();
            }
            checkQueries();
        }
        EXPECT_GT(*std::ranges::min_element(seen_), rounds / 2) << "some list was mostly empty";
    }

private:
    using Pairs = std::map<std::pair<ObjectId, ObjectId>, Manifold>;

    Vec3 anyPoint() { return origin_ + random_.inCube(5 * scale_); }

    Placement anyPlacement() {
        const Placement rotated = Placement().rotated(random_.direction(), random_.uniform(0, 6));
        const Placement own =
            random_.integer(0, 3) == 0 ? Placement().scaled({1, -1.5, 1}) : rotated;
        return own.scaled(scale_ * random_.uniform(0.5, 1.5)).moved(anyPoint());
    }

    Shape anyShape() { return shapes_[random_.integer(0, 5)]; }

    std::uint32_t anyMask() {
        return random_.integer(0, 1) == 0 ? kAllGroups : random_.integer(0, 7);
    }

    PairFilter anyFilter() { return {1U << random_.integer(0, 2), anyMask()}; }

    auto anyListed() {
        return std::next(list_.begin(), random_.integer(0, static_cast<int>(list_.size()) - 1));
    }

    void addSomething() {
        WorldObject object{anyShape(), anyPlacement(), anyFilter(), users_.size() + 1};
        object.swept_radius = 0.2 * scale_;
        object.motion_threshold = random_.integer(0, 2) * 0.3 * scale_;
        const ObjectId id = world_.add(object);
        ASSERT_TRUE(users_.emplace(id, object.user).second);
        list_[id] = {object, object.placement};
    }

    void changeSomething() {
        const int choice = random_.integer(0, 11);
        if (list_.size() < 30 || (choice < 2 && list_.size() < 60)) {
            addSomething();
            return;
        }
        const auto listed = anyListed();
        const ObjectId id = listed->first;
        WorldObject& object = listed->second.object;
        if (choice < 4) {
            world_.remove(id);
            list_.erase(listed);
        } else if (choice == 4) {
            world_.setFilter(id, object.filter = anyFilter());
        } else if (choice == 5) {
            world_.setShape(id, object.shape = anyShape());
        } else if (choice == 6) {
            world_.teleport(id, listed->second.start = object.placement = anyPlacement());
        } else if (choice < 9) {
            world_.move(id, object.placement = anyPlacement());
        } else {
            world_.move(id, object.placement = object.placement.moved(random_.inCube(scale_ / 2)));
        }
    }

    void checkDetection() {
        const Detection& detection = world_.detect();
        const Pairs pairs = relateEveryPair();

        ASSERT_EQ(detection.collisions.size(), pairs.size());
        auto expected = pairs.begin();
        for (const auto& [a, b, began, manifold] : detection.collisions) {
            EXPECT_TRUE(expected->first == std::pair(a, b) && expected->second == manifold);
            EXPECT_NE(began, last_pairs_.contains({a, b}));
            ++expected;
        }

        std::vector<EndedCollision> ended;
        for (const auto& [ids, manifold] : last_pairs_) {
            if (!pairs.contains(ids)) {
                ended.push_back({ids.first, ids.second, users_[ids.first], users_[ids.second]});
            }
        }
        EXPECT_EQ(detection.ended, ended);
        checkSwept(detection.swept);

        last_pairs_ = pairs;
        for (auto& [id, listed] : list_) {
            listed.start = listed.object.placement;
        }
        seen_[0] += static_cast<int>(ended.size());
        seen_[1] += static_cast<int>(detection.swept.size());
    }

    Pairs relateEveryPair() const {
        Pairs pairs;
        for (auto a = list_.begin(); a != list_.end(); ++a) {
            const Shape shape = a->second.shape();
            for (auto b = std::next(a); b != list_.end(); ++b) {
                if (a->second.object.filter.admits(b->second.object.filter)) {
                    const Manifold manifold = relate(shape, b->second.shape(), {.max_gap = 0});
                    if (manifold.relation != Relation::Separate) {
                        pairs[{a->first, b->first}] = manifold;
                    }
                }
            }
        }
        return pairs;
    }

    /// The world holds the other object where it ends, and this holds it where it starts.
    void checkSwept(const std::vector<SweptCollision>& found) const {
        std::vector<std::tuple<ObjectId, double, ObjectId>> expected;
        for (const auto& [id, mover] : list_) {
            const double threshold = mover.object.motion_threshold;
            if (threshold == 0) {
                continue;
            }
            const Sphere sphere{mover.start.translation(), mover.object.swept_radius};
            for (const auto& [other_id, other] : list_) {
                const auto hit = sweepSphere(placed(other.shape(), at(-other.travel())), sphere,
                                             sphere.center + mover.travel() - other.travel());
                const double length = std::max(glm::length(mover.travel()),
                                               glm::distance(mover.travel(), other.travel()));
                if (hit && length > threshold && id != other_id &&
                    mover.object.filter.admits(other.object.filter)) {
                    expected.emplace_back(id, hit->fraction, other_id);
                }
            }
        }
        std::ranges::sort(expected);

        ASSERT_EQ(found.size(), expected.size());
        for (std::size_t i = 0; i < found.size(); ++i) {
            const auto [swept, fraction, other] = expected[i];
            EXPECT_TRUE(found[i].swept == swept && found[i].other == other);
            EXPECT_NEAR(found[i].hit.fraction, fraction, 1e-6);
        }
    }

    /// An object that a query should see.
    struct SeenObject {
        std::uint32_t index;
        Shape shape;
    };

    void checkQueries() {
        const ObjectId left_out = anyListed()->first;
        const QueryOptions options{random_.integer(0, 3) == 0, anyMask()};
        std::vector<SeenObject> seen;
        for (const auto& [id, listed] : list_) {
            if (id != left_out && (listed.object.filter.group & options.mask) != 0) {
                seen.push_back({id.index, listed.shape()});
            }
        }
        const Target target = world_.without(left_out);
        checkRays(target, options, seen);
        checkSweep(target, options, seen);
        checkOverlaps(target, options, seen);
        checkClosestPoint(target, options, seen);
    }

    void checkRays(TargetView target, const QueryOptions& options,
                   std::span<const SeenObject> seen) {
        const RayGrid camera(PinholeCamera{{.from = anyPoint(), .at = anyPoint()}, 1, 3, 3});
        std::vector<Ray> rays;
        rays.reserve(camera.size());
        for (int pixel = 0; pixel < 9; ++pixel) {
            rays.push_back(camera.ray(pixel % 3, pixel / 3));
        }
        std::vector<std::optional<Hit>> picture(rays.size());
        std::vector<std::uint8_t> any(rays.size());
        std::vector<std::vector<Hit>> all(rays.size());
        getModelIntersection(target, camera, picture, options);
        hasIntersection(target, rays, any, options);
        getAllIntersections(target, rays, all, options);

        for (std::size_t ray = 0; ray < rays.size(); ++ray) {
            std::optional<Hit> nearest;
            for (const auto& [index, shape] : seen) {
                std::optional<Hit> hit = getShapeIntersection(shape, rays[ray], options);
                const bool is_met = std::ranges::count(all[ray], index, &Hit::object) > 0;
                EXPECT_EQ(is_met, hit.has_value());
                if (hit && (!nearest || hit->distance < nearest->distance)) {
                    hit->object = index;
                    nearest = hit;
                }
            }
            EXPECT_EQ(getModelIntersection(target, rays[ray], options), nearest);
            EXPECT_EQ(picture[ray], nearest);
            EXPECT_EQ(any[ray] != 0, nearest.has_value());
            EXPECT_EQ(all[ray].empty() ? std::nullopt : std::optional(all[ray][0]), nearest);
            seen_[2] += any[ray];
        }
    }

    void checkSweep(TargetView target, const QueryOptions& options,
                    std::span<const SeenObject> seen) {
        const Sphere sphere{anyPoint(), scale_ * random_.uniform(0.1, 1)};
        const Vec3 to = anyPoint();
        const SweepHit miss{.fraction = 2};
        const SweepHit hit = sweepSphere(target, sphere, to, options).value_or(miss);
        double first = miss.fraction;
        double named = miss.fraction;
        for (const auto& [index, shape] : seen) {
            const double fraction = sweepSphere(shape, sphere, to).value_or(miss).fraction;
            first = std::min(first, fraction);
            named = hit.fraction <= 1 && index == hit.object ? fraction : named;
        }
        EXPECT_EQ(hit.fraction, named);
        EXPECT_EQ(hit.fraction, first);
        seen_[3] += hit.fraction <= 1 ? 1 : 0;
    }

    void checkOverlaps(TargetView target, const QueryOptions& options,
                       std::span<const SeenObject> seen) {
        const Shape probe = placed(anyShape(), Placement().scaled(2).then(anyPlacement()));
        std::vector<std::uint32_t> expected;
        for (const auto& [index, shape] : seen) {
            if (collides(probe, shape)) {
                expected.push_back(index);
            }
        }
        EXPECT_EQ(getCollidingObjects(target, probe, options), expected);
        seen_[4] += static_cast<int>(expected.size());
    }

    void checkClosestPoint(TargetView target, const QueryOptions& options,
                           std::span<const SeenObject> seen) {
        const Sphere point{anyPoint(), 0};
        double gap = std::numeric_limits<double>::infinity();
        bool is_inside = false;
        for (const auto& [index, shape] : seen) {
            const Manifold manifold = relate(shape, point);
            gap = std::min(gap, manifold.gap + manifold.depth.value_or(0));
            is_inside = is_inside || manifold.relation != Relation::Separate;
        }
        const double distance = getSignedDistance(target, point.center, options);
        if (!seen.empty()) {
            EXPECT_NEAR(distance, is_inside ? -gap : gap, 1e-6 * scale_);
        }
    }

    World world_;
    Random random_;
    double scale_;
    double origin_;
    std::vector<Shape> shapes_ = shapesOfEveryKind();

    std::map<ObjectId, ListedObject> list_;
    std::map<ObjectId, std::uint64_t> users_;
    Pairs last_pairs_;

    /// How many ended pairs, swept collisions, ray hits, sweep hits and overlaps were compared.
    std::array<int, 5> seen_{};
};

class WorldProperty : public ::testing::TestWithParam<BroadPhaseMethod> {};

TEST_P(WorldProperty, MatchesBruteForceThroughRandomChanges) {
    const auto seed = static_cast<std::uint64_t>(GetParam());
    WorldTrial({.broad_phase = GetParam()}, seed, 1, 0).run(120);
    WorldTrial({.broad_phase = GetParam(), .threads = 1}, seed + 10, 1e-7, 0).run(60);
    WorldTrial({.broad_phase = GetParam(), .threads = 1}, seed + 20, 1, 5e6).run(60);
}

INSTANTIATE_TEST_SUITE_P(EachBroadPhase, WorldProperty,
                         ::testing::Values(BroadPhaseMethod::Grid, BroadPhaseMethod::Tree,
                                           BroadPhaseMethod::SweepAndPrune));

}  // namespace
}  // namespace kouten::test
