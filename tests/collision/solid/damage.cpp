#include "tests/collision/solid/damage.h"

#include <set>

#include "core/src/geometry/vectors.h"

namespace kouten::test {
namespace {

Triangle reversed(const Triangle& triangle) {
    return {triangle[0], triangle[2], triangle[1]};
}

/// Puts what `change` returns in the place of each triangle.
template <typename Change>
TestMesh changed(const TestMesh& mesh, const Change& change) {
    TestMesh result;
    for (std::size_t index = 0; index < mesh.triangles.size(); ++index) {
        for (const Triangle& triangle : std::vector<Triangle>(change(mesh.corners(index)))) {
            result.add(triangle);
        }
    }
    return result;
}

using Triangles = std::vector<Triangle>;

/// No two share a corner, so that each leaves a hole of its own.
TestMesh withHoles(const TestMesh& mesh, Random& random) {
    std::set<Vec3, decltype(&isPointBefore)> rims(&isPointBefore);
    return changed(mesh, [&](const Triangle& t) {
        if (random.integer(0, 29) > 0 || rims.contains(t[0]) || rims.contains(t[1]) ||
            rims.contains(t[2])) {
            return Triangles{t};
        }
        rims.insert(t.begin(), t.end());
        return Triangles{};
    });
}

TestMesh withTJunctions(const TestMesh& mesh, Random& random) {
    return changed(mesh, [&](const Triangle& t) {
        const Vec3 split = glm::mix(t[1], t[2], random.uniform(0.2, 0.8));
        return random.integer(0, 2) == 0 ? Triangles{{t[0], t[1], split}, {t[0], split, t[2]}}
                                         : Triangles{t};
    });
}

TestMesh withFlippedFaces(const TestMesh& mesh, Random& random) {
    return changed(mesh, [&](const Triangle& t) {
        return Triangles{random.integer(0, 5) == 0 ? reversed(t) : t};
    });
}

TestMesh insideOut(const TestMesh& mesh, Random& /*random*/) {
    return changed(mesh, [](const Triangle& t) { return Triangles{reversed(t)}; });
}

TestMesh withDoubledFaces(const TestMesh& mesh, Random& random) {
    return changed(mesh, [&](const Triangle& t) {
        return random.integer(0, 2) == 0 ? Triangles{t, t} : Triangles{t};
    });
}

TestMesh twoSided(const TestMesh& mesh, Random& /*random*/) {
    return changed(mesh, [](const Triangle& t) { return Triangles{t, reversed(t)}; });
}

TestMesh withSeams(const TestMesh& mesh, Random& random) {
    return changed(mesh, [&](const Triangle& t) {
        return Triangles{
            {t[0] + random.inCube(1e-6), t[1] + random.inCube(1e-6), t[2] + random.inCube(1e-6)}};
    });
}

}  // namespace

std::vector<Damage> allDamages() {
    return {{"holes", withHoles},      {"T-junctions", withTJunctions}, {"flips", withFlippedFaces},
            {"inside out", insideOut}, {"doubles", withDoubledFaces},   {"two sides", twoSided},
            {"seams", withSeams}};
}

}  // namespace kouten::test
