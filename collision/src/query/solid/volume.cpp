// The shells' own volumes add up to the integral of the winding number w. What that counts too
// often, the integral of w - [inside], is measured along parallel lines.
//
// The lines pass through points spread evenly over the surface as it is seen along them, so none is
// wasted on empty space. A line with k crossings is then drawn k times as often as one with a
// single crossing would be, and counts for 1 / k.

#include "collision/src/query/solid/volume.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <numbers>
#include <numeric>

#include "collision/src/query/solid/enclosure.h"
#include "collision/src/query/solid/shell_crossings.h"
#include "collision/src/query/solid/solid.h"
#include "collision/src/query/solid/topology.h"
#include "collision/src/scene/collider_data.h"
#include "collision/src/shapes/boxes.h"
#include "core/src/geometry/compensated_sum.h"

namespace kouten::detail {
namespace {

/// Each direction gives an estimate of its own, and their spread the error.
constexpr int kLineDirections = 12;

constexpr std::size_t kFewestLines = 1024;
constexpr std::size_t kMaxLines = 262144;

// As shares of the volume. An excess that is smaller than the error allowed is taken for none, so
// that shells which only touch keep their exact sum.
constexpr double kStandardError = 5e-4;
constexpr double kMinExcess = 1e-4;

/// Four times the lines should at least halve the error.
constexpr double kStalledShare = 0.9;

/// The directions of a Fibonacci spiral over half the sphere.
Vec3 lineDirection(int index) {
    const double height = (index + 0.5) / kLineDirections;
    const double angle = 2 * std::numbers::pi * std::numbers::phi * (index + 1);
    const double radius = std::sqrt(1 - height * height);
    return {radius * std::cos(angle), height, radius * std::sin(angle)};
}

class ExcessEstimator {
public:
    ExcessEstimator(const ColliderData& model, const Shells& shells)
        : model_(model), shells_(shells) {}

    double estimate(const Vec3& direction, std::size_t lines) {
        double total = 0;
        forEachFace(direction, [&](const Triangle&, double area) { total += area; });

        // The points step evenly through the area, and across it by the golden ratio.
        const double area_per_line = total / static_cast<double>(lines);
        double area_left = area_per_line / 2;
        double count = 0;
        double excess = 0;
        forEachFace(direction, [&](const Triangle& triangle, double area) {
            while (area_left < area) {
                const auto& [a, b, c] = triangle;
                const double across = glm::fract(++count * std::numbers::phi);
                const Vec3 to_edge = (b - a) * (1 - across) + (c - a) * across;
                excess += excessAlong(a + to_edge * std::sqrt(area_left / area), direction);
                area_left += area_per_line;
            }
            area_left -= area;
        });
        return excess * area_per_line;
    }

private:
    /// Calls `visit(triangle, area)`, with the area that is seen along a direction.
    template <typename Visit>
    void forEachFace(const Vec3& direction, const Visit& visit) const {
        const auto visit_all = [&](std::span<const Triangle> triangles,
                                   std::span<const ShellFace> faces) {
            for (std::size_t index = 0; index < faces.size(); ++index) {
                if (shells_.outwardSide(faces[index]) != 0) {
                    const Triangle& triangle = triangles[index];
                    visit(triangle, std::abs(glm::dot(areaVector(triangle), direction)) / 2);
                }
            }
        };
        visit_all(model_.triangles.span(), shells_.faces);
        if (shells_.caps) {
            visit_all(shells_.caps->triangles(), shells_.cap_faces);
        }
    }

    /// The integral along one line, for each of its crossings. It is 0 for a line that miscounts.
    double excessAlong(const Vec3& point, const Vec3& direction) {
        const double reach = 2 * glm::distance(model_.bounds.min, model_.bounds.max);
        const Ray ray{point - direction * reach, direction};
        if (findShellCrossings(model_, shells_, ray, crossings_) != RayOutcome::Counted) {
            return 0;
        }

        steps_.clear();
        for (const auto& [triangle, face, way] : crossings_) {
            const Vec3 normal = areaVector(*triangle);
            const double approach = glm::dot(direction, normal);
            if (shells_.outwardSide(face) != 0 && approach != 0) {
                steps_.push_back({glm::dot((*triangle)[0] - point, normal) / approach, face, -way});
            }
        }
        std::ranges::sort(steps_, {}, &Step::place);

        double excess = 0;
        double place = 0;
        WindingNumber winding(shells_);
        for (const Step& step : steps_) {
            excess += (step.place - place) * (winding.sum() - (winding.isInside() ? 1 : 0));
            place = step.place;
            winding.add(step.face, step.change);
        }
        return winding.sum() == 0 && !steps_.empty() ? excess / static_cast<double>(steps_.size())
                                                     : 0;
    }

    /// Where the winding number changes along a line.
    struct Step {
        double place;
        ShellFace face;
        int change;
    };

    const ColliderData& model_;
    const Shells& shells_;
    std::vector<ShellCrossing> crossings_;
    std::vector<Step> steps_;
};

double volumeOfUnion(const ColliderData& model, const Shells& shells) {
    CompensatedSum volumes;
    for (const Shell& shell : shells.list) {
        volumes.add(shell.sign * shell.volume);
    }
    const double sum = volumes.value();
    if (std::ranges::count(shells.list, 1, &Shell::sign) == 0) {
        return 0;
    }

    ExcessEstimator estimator(model, shells);
    double last_error = kInfinity;
    for (std::size_t lines = kFewestLines;; lines *= 4) {
        std::array<double, kLineDirections> estimates{};
        for (int index = 0; index < kLineDirections; ++index) {
            estimates[index] = estimator.estimate(lineDirection(index), lines);
        }
        const double excess =
            std::accumulate(estimates.begin(), estimates.end(), 0.0) / kLineDirections;
        double squares = 0;
        for (const double estimate : estimates) {
            squares += (estimate - excess) * (estimate - excess);
        }

        const double error = std::sqrt(squares / (kLineDirections * (kLineDirections - 1)));

        // Where lines leak through a flaw, the directions disagree however many are cast.
        const bool has_stalled = lines > 4 * kFewestLines && error > kStalledShare * last_error;
        last_error = error;
        if (error <= kStandardError * (sum - excess) || has_stalled || lines >= kMaxLines) {
            return std::abs(excess) <= kMinExcess * sum ? sum : std::max(sum - excess, 0.0);
        }
    }
}

/// The volume outside the shells that open patches surround, by points spread over their box.
double volumeWithinOpenPatches(const ColliderData& model) {
    constexpr int kPointsToFindAny = 8192;
    constexpr int kPointsToMeasure = 65536;

    // The inverse powers of the root of x^4 = x + 1, whose multiples fill a cube evenly.
    const Vec3 step(0.8191725133961644, 0.6710436067037892, 0.5497004779019703);

    const Solid& solid = solidOf(model);
    const OpenPatches& open = solid.shells().open;
    if (open.has_triangle.empty()) {
        return 0;
    }
    const Vec3 size = open.bounds.max - open.bounds.min;
    int count = 0;
    int inside = 0;
    for (; count < (inside == 0 ? kPointsToFindAny : kPointsToMeasure); ++count) {
        const Vec3 point = open.bounds.min + size * glm::fract(0.5 + step * (count + 1.0));
        if (!solid.isInShells(point) && isSurroundedByOpenPatches(model, solid.shells(), point)) {
            ++inside;
        }
    }
    return size.x * size.y * size.z * inside / count;
}

}  // namespace

double volumeOfSolid(const ColliderData& model) {
    return volumeOfUnion(model, solidOf(model).shells()) + volumeWithinOpenPatches(model);
}

}  // namespace kouten::detail
