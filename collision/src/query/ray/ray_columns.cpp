#include <kouten/collision/ray_columns.h>

#include <fmt/format.h>

#include <kouten/core/error.h>

namespace kouten {
namespace {

template <typename Field>
void readField(std::span<const Field> column, std::size_t index, Field& field) {
    if (!column.empty()) {
        field = column[column.size() == 1 ? 0 : index];
    }
}

}  // namespace

std::size_t RayColumns::size() const {
    std::size_t count = origins.size();
    const auto admit = [&](const char* name, std::size_t size) {
        if (count == 1) {
            count = size;
        } else if (size != count && size != 1) {
            throw Error(fmt::format("a batch of {} rays needs as many {}, or one, but has {}",
                                    count, name, size));
        }
    };

    admit("directions", directions.size());
    for (const auto& [name, size] : {std::pair("min_distances", min_distances.size()),
                                     std::pair("max_distances", max_distances.size()),
                                     std::pair("source_objects", source_objects.size()),
                                     std::pair("source_triangles", source_triangles.size())}) {
        if (size > 0) {
            admit(name, size);
        }
    }
    return count;
}

Ray RayColumns::operator[](std::size_t index) const {
    Ray ray;
    readField(origins, index, ray.origin);
    readField(directions, index, ray.direction);
    readField(min_distances, index, ray.min_distance);
    readField(max_distances, index, ray.max_distance);
    readField(source_objects, index, ray.source_object);
    readField(source_triangles, index, ray.source_triangle);
    return ray;
}

}  // namespace kouten
