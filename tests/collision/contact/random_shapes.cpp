#include "tests/collision/contact/random_shapes.h"

#include <algorithm>
#include <cmath>
#include <functional>
#include <numbers>
#include <sstream>
#include <vector>

#include "collision/src/shapes/convex/convex_pair.h"
#include "collision/src/shapes/convex/nearest.h"
#include "tests/support/expectations.h"

namespace kouten::test {
namespace {

/// Where a shape's numbers come from.
struct Draws {
    std::function<Vec3()> point;
    std::function<double()> size;
    std::function<Placement()> rotation;
    std::function<Placement()> distortion;
};

Shape drawShape(Random& random, std::size_t kind, const Draws& draw) {
    switch (kind) {
        case 0:
            return Sphere{draw.point(), draw.size()};
        case 1:
            return Obb{draw.point(), draw.rotation().linear(),
                       Vec3{draw.size(), draw.size(), draw.size()}};
        case 2:
            return Capsule{draw.point(), draw.point(), draw.size()};
        case 3: {
            std::vector<Vec3> points(static_cast<std::size_t>(random.integer(1, 7)));
            std::ranges::generate(points, draw.point);
            return Placed<Hull>(Hull(points), draw.distortion());
        }
        default:
            return Triangle{draw.point(), draw.point(), draw.point()};
    }
}

double powerOfTen(Random& random, double low, double high) {
    return std::pow(10.0, random.uniform(low, high));
}

Shape genericShape(Random& random, std::size_t kind) {
    const auto stretch = [&] {
        const Vec3 factors{random.uniform(0.3, 2), random.uniform(0.3, 2), random.uniform(0.3, 2)};
        const Placement first = randomTurn(random).scaled(factors);
        return first.scaled(random.integer(0, 1) == 0 ? 1 : -1).then(randomTurn(random));
    };
    return drawShape(random, kind,
                     {[&] { return random.inCube(1); }, [&] { return random.uniform(0, 1); },
                      [&] { return randomTurn(random); }, stretch});
}

Shape latticeShape(Random& random, std::size_t kind) {
    const Vec3 spread{random.integer(0, 5) > 0, random.integer(0, 5) > 0, random.integer(1, 2)};
    const auto point = [&] {
        return spread * Vec3{random.integer(-1, 1), random.integer(-1, 1), random.integer(-1, 1)};
    };
    const auto rotation = [&] {
        Vec3 axis(0);
        axis[random.integer(0, 2)] = 1;
        return Placement().rotated(axis, random.integer(0, 4) * std::numbers::pi / 4);
    };
    const auto shear = [&] {
        Mat3 linear(random.integer(0, 1) == 0 ? 1 : -1);
        linear[1][0] = random.integer(-1, 1);
        return Placement(linear, point());
    };
    return drawShape(random, kind,
                     {point, [&] { return random.integer(0, 2) / 2.0; }, rotation, shear});
}

Shape sliverShape(Random& random, std::size_t kind) {
    const Vec3 squash{1, random.integer(0, 1) == 0 ? 1 : powerOfTen(random, -12, 0),
                      powerOfTen(random, -12, 0)};
    const auto size = [&] { return random.uniform(0, 1) * squash[random.integer(0, 2)]; };
    return drawShape(random, kind,
                     {[&] { return random.inCube(1) * squash; }, size, [] { return Placement(); },
                      [] { return Placement(); }});
}

Shape facetedShape(Random& random, std::size_t kind) {
    Shape shape = latticeShape(random, kind);
    auto* hull = std::get_if<Placed<Hull>>(&shape);
    if (hull == nullptr) {
        return shape;
    }

    const int form = random.integer(0, 3);
    std::vector<Vec3> points;
    for (int corner = 0; corner < 28; ++corner) {
        const int side = form == 0 ? corner / 2 * 2 : corner;
        const double angle = 2 * std::numbers::pi * side / 28;
        const Vec3 on_rim(std::cos(angle), form == 0 ? corner % 2 : 0, std::sin(angle));
        points.push_back(form == 3 ? glm::round(random.direction() * 4.0) / 4.0 : on_rim);
    }
    if (form == 1) {
        points.emplace_back(0, 1, 0);
    }
    hull->model = Hull(points);
    return shape;
}

ShapePair bothPlaced(const ShapePair& pair, const Placement& placement) {
    return {placed(pair.a, placement), placed(pair.b, placement)};
}

ShapePair nudged(Random& random, const ShapePair& pair) {
    const Vec3 axis = random.direction();
    const Placement rotation = Placement().rotated(axis, powerOfTen(random, -16, -4));
    const Vec3 direction = random.direction();
    return {pair.a, placed(pair.b, rotation.moved(direction * powerOfTen(random, -16, -4)))};
}

ShapePair grazing(Random& random, const ShapePair& pair) {
    const Manifold manifold = detail::relateConvex(pair.a, pair.b, 0);
    const double miss = powerOfTen(random, -16, -6);
    const double move = manifold.depth.value_or(0) - manifold.gap + miss * random.integer(-1, 1);
    return {pair.a, movedBy(pair.b, manifold.normal * move)};
}

ShapePair unequal(Random& random, const ShapePair& pair) {
    const Vec3 on_a = detail::nearestOnConvex(pair.a, random.inCube(2)).point;
    return {pair.a, placed(pair.b, Placement().scaled(powerOfTen(random, -6, -2)).moved(on_a))};
}

Placement remotePlacement(Random& random) {
    const Placement rotation = randomTurn(random);
    return random.integer(0, 1) == 0 ? rotation.scaled(powerOfTen(random, -40, 40))
                                     : rotation.moved(random.direction() * 5e6);
}

}  // namespace

ShapePair randomPair(Random& random, Family family, std::size_t kind_of_a, std::size_t kind_of_b) {
    const auto draw = [&](const auto& shape) {
        return ShapePair{shape(random, kind_of_a), shape(random, kind_of_b)};
    };
    ShapePair pair = [&] {
        switch (family) {
            case Family::Generic:
                return draw(genericShape);
            case Family::Lattice:
            case Family::RotatedLattice:
            case Family::NudgedLattice:
                return draw(latticeShape);
            case Family::Slivers:
                return draw(sliverShape);
            case Family::Faceted:
                return draw(facetedShape);
            default:
                return draw(random.integer(0, 1) == 0 ? genericShape : latticeShape);
        }
    }();

    switch (family) {
        case Family::RotatedLattice:
        case Family::Slivers:
            return bothPlaced(pair, randomTurn(random));
        case Family::NudgedLattice:
            return nudged(random, pair);
        case Family::Faceted:
            return random.integer(0, 1) == 0 ? pair : nudged(random, pair);
        case Family::Unequal:
            return unequal(random, pair);
        case Family::Grazing:
            return grazing(random, pair);
        case Family::Remote:
            return bothPlaced(pair, remotePlacement(random));
        default:
            return pair;
    }
}

Shape movedBy(Shape shape, const Vec3& offset) {
    if (auto* box = std::get_if<Obb>(&shape)) {
        box->center += offset;
        return shape;
    }
    return placed(shape, Placement().moved(offset));
}

std::string describe(const Shape& shape) {
    std::ostringstream text;
    text.precision(17);
    const auto write_columns = [&](const Mat3& m) { text << m[0] << m[1] << m[2]; };
    if (const auto* sphere = std::get_if<Sphere>(&shape)) {
        text << "sphere " << sphere->center << " " << sphere->radius;
    } else if (const auto* capsule = std::get_if<Capsule>(&shape)) {
        text << "capsule " << capsule->from << capsule->to << " " << capsule->radius;
    } else if (const auto* corners = std::get_if<Triangle>(&shape)) {
        text << "triangle " << (*corners)[0] << (*corners)[1] << (*corners)[2];
    } else if (const auto* box = std::get_if<Obb>(&shape)) {
        text << "box " << box->center << " half extents " << box->half_extents << " axes ";
        write_columns(box->axes);
    } else if (const auto* hull = std::get_if<Placed<Hull>>(&shape)) {
        text << "hull ";
        for (const Vec3& vertex : hull->model.vertices()) {
            text << vertex;
        }
        text << " at " << hull->placement.translation() << " by ";
        write_columns(hull->placement.linear());
    }
    return text.str();
}

}  // namespace kouten::test
