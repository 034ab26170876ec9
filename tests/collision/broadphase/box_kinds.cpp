#include "tests/collision/broadphase/box_kinds.h"

#include <algorithm>
#include <cmath>

namespace kouten::test {
namespace {

Aabb boxAround(const Vec3& center, const Vec3& size) {
    return {center - size / 2.0, center + size / 2.0};
}

/// Half the side of a cube in which so many unit boxes have about two neighbours each.
double halfSideFor(int count) {
    return std::cbrt(4.0 * count) / 2;
}

Aabb evenBox(Random& random, int count) {
    const Vec3 center = random.inCube(halfSideFor(count));
    return boxAround(center, 1.0 + random.inCube(0.5));
}

auto mappedBoxes(double scale, double offset) {
    return [=](Random& random, int count) {
        const Aabb box = evenBox(random, count);
        return Aabb{box.min * scale + offset, box.max * scale + offset};
    };
}

/// Whole coordinates, so that boxes touch, coincide, and are flat or points.
Aabb wholeBox(Random& random, int count) {
    const Vec3 corner = glm::round(random.inCube(halfSideFor(count)));
    return {corner, corner + glm::round(0.7 + random.inCube(1))};
}

/// Whole boxes whose ends miss or overlap by less than float can tell.
Aabb nearlyTouchingBox(Random& random, int count) {
    const Aabb box = wholeBox(random, count);
    const Vec3 shift = random.inCube(1e-12);
    return {box.min + shift, box.max + shift};
}

Aabb pointBox(Random& random, int count) {
    const Vec3 point = glm::round(random.inCube(halfSideFor(count) / 2));
    return {point, point};
}

Aabb copiedBox(Random& random, int count) {
    Random original(random.integer(0, count / 20));
    return evenBox(original, count);
}

Aabb boxOverFloors(Random& random, int count) {
    if (random.integer(0, count / 4) > 0) {
        return evenBox(random, count);
    }
    return boxAround(random.inCube(halfSideFor(count)), {1e9, 0.1, 1e9});
}

/// Enough for the sample that lays a grid out to miss them all.
Aabb boxAmongGiants(Random& random, int count) {
    const Aabb box = evenBox(random, count);
    return random.integer(0, 50) > 0 ? Aabb{box.min, (box.min + box.max) / 2.0}
                                     : Aabb{box.min - 1e3, box.max + 1e3};
}

Aabb boxAmongOutliers(Random& random, int count) {
    const Aabb box = evenBox(random, count);
    const Vec3 shift = random.integer(0, 30) > 0 ? Vec3(0) : random.inCube(1e49);
    return {box.min + shift, box.max + shift};
}

Aabb clusteredBox(Random& random, int count) {
    const Aabb box = evenBox(random, count / 5);
    const Vec3 shift = Random(random.integer(1, 5)).inCube(1e12);
    return {box.min + shift, box.max + shift};
}

/// Each as large as it is far from the origin, from 1e-7 to 1e7.
Aabb anySizedBox(Random& random, int count) {
    const double scale = std::pow(10, random.uniform(-7, 7));
    return boxAround(random.direction() * scale, Vec3(4 * scale / halfSideFor(count)));
}

Aabb rodBox(Random& random, int count) {
    Vec3 size(0.2);
    size[random.integer(0, 2)] = 2 * halfSideFor(count);
    return boxAround(random.inCube(halfSideFor(count)), size);
}

/// Flat, and all in one plane across the axis that is swept.
Aabb tileBox(Random& random, int count) {
    return boxAround(random.inCube(std::sqrt(count)) * Vec3(0, 1, 1), {0, 1, 1});
}

}  // namespace

const std::vector<BoxKind>& boxKinds() {
    static const std::vector<BoxKind> kinds{
        {"even", evenBox},
        {"tiny", mappedBoxes(1e-7, 0)},
        {"huge", mappedBoxes(1e7, 0)},
        {"denormal", mappedBoxes(1e-320, 0)},
        {"far", mappedBoxes(1, 1e7)},
        {"tiny and far", mappedBoxes(1e-7, -1e9)},
        {"whole", wholeBox},
        {"nearly touching", nearlyTouchingBox},
        {"dense", [](Random& random, int count) { return nearlyTouchingBox(random, count / 30); }},
        {"points", pointBox},
        {"copies", copiedBox},
        {"floors", boxOverFloors},
        {"giants", boxAmongGiants},
        {"outliers", boxAmongOutliers},
        {"clusters", clusteredBox},
        {"any size", anySizedBox},
        {"rods", rodBox},
        {"tiles", tileBox},
    };
    return kinds;
}

const BoxKind& boxKindNamed(std::string_view name) {
    const std::vector<BoxKind>& kinds = boxKinds();
    return kinds.at(std::ranges::find(kinds, name, &BoxKind::name) - kinds.begin());
}

}  // namespace kouten::test
