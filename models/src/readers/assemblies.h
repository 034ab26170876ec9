#pragma once

// What the formats with a tree of nodes share.

#include <cstddef>
#include <functional>
#include <map>
#include <string>
#include <vector>

#include <kouten/models/model.h>

#include "models/src/readers/reading.h"

namespace kouten::readers {

class AssemblyBuilder {
public:
    explicit AssemblyBuilder(Reading& reading) : reading_(reading) {}

    /// Adds a node. `key` tells the mesh from the file's others, and `read` is asked for its
    /// pieces, one for each material, only the first time.
    void addInstance(const std::vector<std::size_t>& key,
                     const std::function<std::vector<Mesh>()>& read, const std::string& name,
                     const Mat4& transform);

    /// Refuses a scene without triangles.
    Assembly finish();

private:
    Reading& reading_;
    Assembly assembly_;

    /// kNoIndex for a mesh without triangles.
    std::map<std::vector<std::size_t>, std::size_t> meshes_by_key_;

    std::size_t copied_triangles_ = 0;
};

/// One mesh, in which each instance is a part. Faces keep their order.
Mesh flatten(Assembly assembly, const Reading& reading);

}  // namespace kouten::readers
