#pragma once

#include <cstddef>
#include <cstdint>
#include <limits>
#include <map>
#include <span>
#include <vector>

#include <kouten/models/mesh.h>

#include "models/src/readers/reading.h"
#include "models/src/readers/welder.h"

namespace kouten::readers {

inline constexpr std::size_t kMaxFaceCorners = 1'000'000;

/// The most entries that an index of type int can reach.
inline constexpr std::size_t kMaxVertices = std::numeric_limits<int>::max();

inline constexpr TriangleIndices kNoIndices{kNoIndex, kNoIndex, kNoIndex};

/// Fills a mesh vertex by vertex and face by face. It refuses what breaks a promise of Mesh.
class MeshBuilder {
public:
    /// Messages give the line of the `stream`, if there is one.
    explicit MeshBuilder(Reading& reading, const ByteStream* stream = nullptr)
        : reading_(reading), stream_(stream) {}

    /// Its normals, texture coordinates, colours, parts and materials are the reader's to fill.
    Mesh& mesh() { return mesh_; }

    /// The counts must have been checked against the size of the file.
    void reserve(std::size_t vertices, std::size_t faces);

    void addPosition(const Vec3& position) {
        if (!isValidPoint(position)) {
            refusePosition(position);
        }
        mesh_.positions.emplace_back(position.x, position.y, position.z);
    }

    /// The index of an equal position or else of a new one. Do not mix it with addPosition.
    std::uint32_t weldPosition(const Vec3& position);

    /// A number of the file as the index of a vertex that has been added.
    std::uint32_t vertexIndex(double number) const;

    /// Cuts a face into triangles, and returns them as indices into `corners`. A point or a line
    /// keeps its number, but has none.
    std::span<const TriangleIndices> addFace(std::span<const std::uint32_t> corners,
                                             const Face& face = {});

    /// The index of a material of this colour, for formats that colour faces.
    std::uint32_t materialOfColor(const Color& color, float opacity = 1);

    /// Normals and texture coordinates that no triangle refers to yet are one for each position.
    /// A mesh without parts or materials gets one that has no name.
    Mesh finish();

private:
    [[noreturn]] void refuse(std::string_view cause) const;

    [[noreturn]] void refusePosition(Vec3 position) const;

    std::size_t line() const { return stream_ != nullptr ? stream_->line() : 0; }

    Reading& reading_;
    const ByteStream* stream_;
    Mesh mesh_;
    Welder<Vec3> welder_;
    std::map<std::uint32_t, std::uint32_t> materials_by_color_;
    std::vector<Vec3> outline_;
    std::vector<TriangleIndices> cuts_;
};

/// Each channel held to the range from 0 to 1; one that is no number is 0.
Color validColor(const Vec3& color);

/// Of length 1, or zero if it has no direction.
glm::vec3 validNormal(const Vec3& normal);

/// Zero if it is not finite as a float.
glm::vec2 validTextureCoordinate(const Vec2& point);

[[noreturn]] void refuseAsFaceless(std::size_t vertices, const Reading& reading);

}  // namespace kouten::readers
