#include <tuple>

#include <nanobind/stl/tuple.h>

#include <kouten/collision.h>

#include "python/src/arrays.h"
#include "python/src/batch.h"

namespace kouten::python {
namespace {

/// Origins, directions, least and greatest distances, source objects and source triangles.
using RayArrays =
    std::tuple<InputArray<double>, InputArray<double>, InputArray<double>, InputArray<double>,
               InputArray<std::uint32_t>, InputArray<std::uint32_t>>;

class RayRows {
public:
    explicit RayRows(const RayArrays& arrays)
        : origins_(std::get<0>(arrays)),
          directions_(std::get<1>(arrays)),
          min_distances_(std::get<2>(arrays)),
          max_distances_(std::get<3>(arrays)),
          objects_(std::get<4>(arrays)),
          triangles_(std::get<5>(arrays)) {}

    std::size_t size() const { return origins_.size(); }

    /// Good until the next call.
    RayColumns slice(std::size_t begin, std::size_t end) {
        // One column has to tell how many rays there are.
        return {directions_.isOneRow() ? origins_.slice(begin, end, vectors_[0])
                                       : origins_.sliceOrOne(begin, end, vectors_[0]),
                directions_.sliceOrOne(begin, end, vectors_[1]),
                min_distances_.sliceOrOne(begin, end, numbers_[0]),
                max_distances_.sliceOrOne(begin, end, numbers_[1]),
                objects_.sliceOrOne(begin, end, indices_[0]),
                triangles_.sliceOrOne(begin, end, indices_[1])};
    }

    /// A batch over these rays, which names the row of one that is not valid.
    Batch batch(const Target& target, std::size_t least_chunk, decltype(Batch::answer) answer) {
        return {size(), least_chunk, std::move(answer),
                [&](std::size_t row) { hasIntersection(target, slice(row, row + 1)[0]); }};
    }

private:
    Rows<Vec3> origins_;
    Rows<Vec3> directions_;
    Rows<double> min_distances_;
    Rows<double> max_distances_;
    Rows<std::uint32_t, std::uint32_t> objects_;
    Rows<std::uint32_t, std::uint32_t> triangles_;

    std::array<std::vector<Vec3>, 2> vectors_;
    std::array<std::vector<double>, 2> numbers_;
    std::array<std::vector<std::uint32_t>, 2> indices_;
};

HitColumns hitColumnsOf(const Columns& columns, std::size_t begin, std::size_t end) {
    return {.hit = columnOf<std::uint8_t>(columns, "hit", begin, end),
            .distance = columnOf<double>(columns, "distance", begin, end),
            .point = columnOf<Vec3>(columns, "point", begin, end),
            .normal = columnOf<Vec3>(columns, "normal", begin, end),
            .u = columnOf<double>(columns, "u", begin, end),
            .v = columnOf<double>(columns, "v", begin, end),
            .object = columnOf<std::uint32_t>(columns, "object", begin, end),
            .triangle = columnOf<std::uint32_t>(columns, "triangle", begin, end),
            .front_face = columnOf<std::uint8_t>(columns, "front_face", begin, end)};
}

void castNearest(const Target& target, const RayArrays& arrays, const Columns& columns,
                 bool cull_back_faces, int threads) {
    constexpr std::size_t kLeastChunk = 1 << 16;

    RayRows rays(arrays);
    run(rays.batch(target, kLeastChunk, [&](std::size_t begin, std::size_t end) {
        getModelIntersection(target, rays.slice(begin, end), hitColumnsOf(columns, begin, end),
                             {.cull_back_faces = cull_back_faces, .threads = threads});
    }));
}

/// `allocate` is given the number of hits, and returns the columns for them.
void castAll(const Target& target, const RayArrays& arrays, const nb::callable& allocate,
             bool cull_back_faces, int threads) {
    constexpr std::size_t kLeastChunk = 1 << 12;

    RayRows rays(arrays);
    std::vector<Hit> hits;
    std::vector<std::size_t> owners;
    run(rays.batch(target, kLeastChunk, [&](std::size_t begin, std::size_t end) {
        const RayColumns columns = rays.slice(begin, end);
        std::vector<Ray> chunk(end - begin);
        for (std::size_t row = 0; row < chunk.size(); ++row) {
            chunk[row] = columns[row];
        }
        std::vector<std::vector<Hit>> found(chunk.size());
        getAllIntersections(target, chunk, found,
                            {.cull_back_faces = cull_back_faces, .threads = threads});
        for (std::size_t row = 0; row < found.size(); ++row) {
            hits.insert(hits.end(), found[row].begin(), found[row].end());
            owners.resize(hits.size(), begin + row);
        }
    }));

    const auto columns = nb::cast<Columns>(allocate(hits.size()));
    fillColumn<std::int64_t>(columns, "ray", 0, owners, std::identity());
    fillColumn<double>(columns, "distance", 0, hits, &Hit::distance);
    fillColumn<Vec3>(columns, "point", 0, hits, &Hit::point);
    fillColumn<Vec3>(columns, "normal", 0, hits, &Hit::normal);
    fillColumn<double>(columns, "u", 0, hits, &Hit::u);
    fillColumn<double>(columns, "v", 0, hits, &Hit::v);
    fillColumn<std::uint32_t>(columns, "object", 0, hits, &Hit::object);
    fillColumn<std::uint32_t>(columns, "triangle", 0, hits, &Hit::triangle);
    fillColumn<std::uint8_t>(columns, "front_face", 0, hits, &Hit::front_face);
}

void scanGrid(const Target& target, const RayGrid& grid, const Columns& columns,
              bool cull_back_faces, int threads) {
    constexpr std::size_t kLeastRows = 128;

    const auto width = static_cast<std::size_t>(grid.width());
    run({static_cast<std::size_t>(grid.height()), kLeastRows,
         [&](std::size_t top, std::size_t bottom) {
             getModelIntersection(target,
                                  grid.band(static_cast<int>(top), static_cast<int>(bottom - top)),
                                  hitColumnsOf(columns, top * width, bottom * width),
                                  {.cull_back_faces = cull_back_faces, .threads = threads});
         }});
}

/// From, at, up, and the least and the greatest distance.
using ViewpointFields = std::tuple<Triple, Triple, Triple, double, double>;

Viewpoint viewpointOf(const ViewpointFields& fields) {
    const auto& [from, at, up, min_distance, max_distance] = fields;
    return {toVec3(from), toVec3(at), toVec3(up), min_distance, max_distance};
}

RayGrid cameraGrid(const ViewpointFields& viewpoint, double fov_y, int width, int height) {
    return RayGrid(PinholeCamera{viewpointOf(viewpoint), fov_y, width, height});
}

RayGrid lidarGrid(const ViewpointFields& viewpoint, int channels, int columns, double lowest,
                  double highest) {
    return RayGrid(Lidar{viewpointOf(viewpoint), channels, columns, lowest, highest});
}

}  // namespace

void bindRays(nb::module_& module) {
    nb::class_<RayGrid>(module, "RayGrid")
        .def("width", &RayGrid::width)
        .def("height", &RayGrid::height);
    module.def("camera_grid", cameraGrid);
    module.def("lidar_grid", lidarGrid);
    module.def("cast", castNearest);
    module.def("cast_all", castAll);
    module.def("scan", scanGrid);
}

}  // namespace kouten::python
