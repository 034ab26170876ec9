#include <cmath>
#include <optional>

#include <kouten/collision.h>

#include "python/src/arrays.h"
#include "python/src/batch.h"

namespace kouten::python {
namespace {

/// Calls `answer(points, begin)` for each chunk.
template <typename Answer>
void runOverPoints(const InputArray<double>& array, const Answer& answer) {
    constexpr std::size_t kLeastChunk = 1 << 11;

    const Rows<Vec3> points(array);
    std::vector<Vec3> buffer;
    run({points.size(), kLeastChunk,
         [&](std::size_t begin, std::size_t end) {
             answer(points.slice(begin, end, buffer), begin);
         },
         [&](std::size_t row) { checkPoint(points[row]); }});
}

void findClosest(const Target& target, const InputArray<double>& array, const Columns& columns,
                 double max_distance, int threads) {
    std::vector<std::optional<ClosestPoint>> found;
    runOverPoints(array, [&](std::span<const Vec3> points, std::size_t begin) {
        found.resize(points.size());
        getClosestPoint(target, points, found,
                        {.threads = threads, .max_closest_distance = max_distance});

        const ClosestPoint none{HUGE_VAL, Vec3(NAN), Vec3(NAN), kNoObject, kNoTriangle};
        const auto field = [&](auto ClosestPoint::*member) {
            return [&none, member](const std::optional<ClosestPoint>& one) {
                return (one ? *one : none).*member;
            };
        };
        fillColumn<double>(columns, "distance", begin, found, field(&ClosestPoint::distance));
        fillColumn<Vec3>(columns, "point", begin, found, field(&ClosestPoint::point));
        fillColumn<Vec3>(columns, "normal", begin, found, field(&ClosestPoint::normal));
        fillColumn<std::uint32_t>(columns, "object", begin, found, field(&ClosestPoint::object));
        fillColumn<std::uint32_t>(columns, "triangle", begin, found,
                                  field(&ClosestPoint::triangle));
    });
}

void findInside(const Target& target, const InputArray<double>& array, const Columns& columns,
                int threads) {
    runOverPoints(array, [&](std::span<const Vec3> points, std::size_t begin) {
        isInside(target, points,
                 columnOf<std::uint8_t>(columns, "inside", begin, begin + points.size()),
                 {.threads = threads});
    });
}

void findSignedDistances(const Target& target, const InputArray<double>& array,
                         const Columns& columns, double max_distance, int threads) {
    runOverPoints(array, [&](std::span<const Vec3> points, std::size_t begin) {
        getSignedDistance(target, points,
                          columnOf<double>(columns, "distance", begin, begin + points.size()),
                          {.threads = threads, .max_closest_distance = max_distance});
    });
}

}  // namespace

void bindPoints(nb::module_& module) {
    module.def("closest", findClosest);
    module.def("contains", findInside);
    module.def("signed_distance", findSignedDistances);
}

}  // namespace kouten::python
