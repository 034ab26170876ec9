// STL repeats a vertex for each facet, so equal positions are merged. Its normals are not read: the
// winding says the same.

#include <algorithm>
#include <array>
#include <numeric>
#include <optional>
#include <utility>

#include <fmt/format.h>

#include "core/src/text/text.h"
#include "models/src/readers/file_kinds.h"
#include "models/src/readers/mesh_builder.h"
#include "models/src/readers/reading.h"
#include "models/src/readers/words.h"

namespace kouten::readers {
namespace {

constexpr std::size_t kFacetsAtOnce = 32;

/// Takes the header off the stream, and checks its count against the size of the file.
std::size_t takeFacetCount(ByteStream& stream) {
    const std::string_view header = stream.peek(kStlHeaderSize);
    if (header.size() < kStlHeaderSize) {
        stream.refuse("the file ends within the header of a binary STL; it is cut short");
    }
    const std::size_t count = numberAt<std::uint32_t>(&header[kStlHeaderSize - 4]);
    stream.skip(kStlHeaderSize);

    const std::size_t size = stream.sizeLeft().value_or(0);
    if (count > size / kStlFacetSize) {
        stream.refuse(
            fmt::format("the header counts {} facets, but the file holds only {}; it is "
                        "cut short, or is no STL file",
                        count, size / kStlFacetSize));
    }

    // A program that writes to a pipe cannot go back to fill the count in.
    return count == 0 && size % kStlFacetSize == 0 ? size / kStlFacetSize : count;
}

/// Appends the triangles of some facets. The table is asked for all their corners before the first
/// is looked up, so that the waits for memory overlap.
void weldFacets(const char* facets, std::size_t count, Welder<glm::vec3>& welder,
                std::vector<TriangleIndices>& triangles) {
    std::array<glm::vec3, 3 * kFacetsAtOnce> corners;
    std::array<std::uint64_t, 3 * kFacetsAtOnce> hashes;
    for (std::size_t facet = 0; facet < count; ++facet) {
        for (std::size_t corner = 0; corner < 3; ++corner) {
            const char* const bytes = facets + facet * kStlFacetSize + 12 * (corner + 1);
            const std::size_t i = 3 * facet + corner;
            corners[i] = glm::vec3(numberAt<float>(bytes), numberAt<float>(bytes + 4),
                                   numberAt<float>(bytes + 8)) +
                         0.0F;
            hashes[i] = Welder<glm::vec3>::hashOf(corners[i]);
            welder.prefetch(hashes[i]);
        }
    }

    std::array<TriangleIndices, kFacetsAtOnce> welded;
    for (std::size_t facet = 0; facet < count; ++facet) {
        for (std::size_t corner = 0; corner < 3; ++corner) {
            welded[facet][corner] =
                welder.indexOf(corners[3 * facet + corner], hashes[3 * facet + corner]);
        }
    }
    triangles.insert(triangles.end(), welded.begin(), welded.begin() + count);
}

/// A facet's last two bytes may hold a colour of five bits a channel. Materialise's programs give a
/// default colour in the header, put red lowest, and clear the top bit where a facet has its own.
/// Others put blue lowest, and set it.
class FacetColors {
public:
    explicit FacetColors(std::string_view header) {
        if (const std::size_t place = header.substr(0, 76).find("COLOR=");
            place != std::string_view::npos && header.size() >= kStlHeaderSize) {
            const auto level = [&](std::size_t i) {
                return numberAt<std::uint8_t>(&header[place + i]);
            };
            default_ = Color(level(6), level(7), level(8)) / 255.0F;
        }
    }

    std::uint32_t materialOf(std::uint16_t bits, MeshBuilder& builder) {
        if (bits != last_bits_) {
            last_bits_ = bits;
            const Color color = Color(bits & 31, bits >> 5 & 31, bits >> 10 & 31) / 31.0F;
            const bool is_flagged = bits >> 15 != 0;
            if (default_) {
                // CAD programs write the header's colour, and leave the facets' bytes zero.
                last_material_ =
                    builder.materialOfColor(is_flagged || bits == 0 ? *default_ : color);
            } else {
                last_material_ = is_flagged ? builder.materialOfColor({color.b, color.g, color.r})
                                            : plainMaterial(builder.mesh());
            }
        }
        return last_material_;
    }

private:
    std::uint32_t plainMaterial(Mesh& mesh) {
        if (plain_material_ == kNoIndex) {
            plain_material_ = static_cast<std::uint32_t>(mesh.materials.size());
            mesh.materials.emplace_back();
        }
        return plain_material_;
    }

    std::optional<Color> default_;
    int last_bits_ = -1;
    std::uint32_t last_material_ = 0;
    std::uint32_t plain_material_ = kNoIndex;
};

}  // namespace

Mesh readBinaryStl(ByteStream& stream, Reading& reading) {
    FacetColors colors(stream.peek(kStlHeaderSize));
    const std::size_t count = takeFacetCount(stream);

    MeshBuilder builder(reading);
    builder.reserve(0, count);
    Mesh& mesh = builder.mesh();
    mesh.faces.resize(count);
    mesh.triangle_faces.resize(count);
    std::iota(mesh.triangle_faces.begin(), mesh.triangle_faces.end(), 0);

    // A closed surface has half as many vertices as triangles, and an open one a few more.
    Welder<glm::vec3> welder(count / 2 + count / 16);
    for (std::size_t first = 0; first < count; first += kFacetsAtOnce) {
        const std::size_t facets = std::min(count - first, kFacetsAtOnce);
        const char* const bytes = stream.peek(facets * kStlFacetSize).data();
        weldFacets(bytes, facets, welder, mesh.triangles);
        for (std::size_t i = 0; i < facets; ++i) {
            const auto bits = numberAt<std::uint16_t>(bytes + (i + 1) * kStlFacetSize - 2);
            mesh.faces[first + i].material = colors.materialOf(bits, builder);
        }
        stream.skip(facets * kStlFacetSize);
    }

    builder.reserve(welder.points().size(), count);
    for (const glm::vec3& point : welder.points()) {
        builder.addPosition(point);
    }

    if (const std::size_t more = stream.sizeLeft().value_or(0) / kStlFacetSize;
        more > 0 && !stream.hasOnlyPaddingLeft()) {
        stream.refuse(fmt::format("the header counts {} facets, but the file has data for {}",
                                  count, count + more));
    }
    return builder.finish();
}

Mesh readTextStl(ByteStream& stream, Reading& reading) {
    MeshBuilder builder(reading, &stream);
    std::vector<std::string>& parts = builder.mesh().parts;
    std::vector<std::uint32_t> corners;
    bool is_in_solid = false;
    bool is_in_facet = false;
    const auto expect = [&](bool is_in_order, std::string_view keyword) {
        if (!is_in_order) {
            stream.refuse(fmt::format(
                "{} does not belong here; the file is damaged, or is no STL file", quote(keyword)));
        }
    };

    while (const std::optional<std::string_view> line = stream.takeLine()) {
        std::string_view words = trimmed(*line);
        while (!words.empty()) {
            const std::string keyword = lowerCase(takeWord(words));
            if (keyword == "vertex") {
                expect(is_in_facet, keyword);
                const Vec3 position{takeNumberOfLine(words, stream),
                                    takeNumberOfLine(words, stream),
                                    takeNumberOfLine(words, stream)};
                corners.push_back(builder.weldPosition(position));
            } else if (keyword == "facet") {
                expect(is_in_solid && !std::exchange(is_in_facet, true), keyword);
            } else if (keyword == "endfacet") {
                expect(std::exchange(is_in_facet, false), keyword);
                if (corners.size() < 3) {
                    stream.refuse(
                        fmt::format("a facet has only {} of its 3 vertices", corners.size()));
                }
                builder.addFace(corners, {.part = static_cast<std::uint32_t>(parts.size() - 1)});
                corners.clear();
            } else if (keyword == "solid") {
                expect(!is_in_facet, keyword);
                is_in_solid = true;

                // The name is the rest of the line, unless the whole file is on it.
                const std::size_t end =
                    std::min(lowerCase(words).find(" facet normal"), words.size());
                parts.push_back(toUtf8(trimmed(words.substr(0, end))));
                words.remove_prefix(end);
            } else if (keyword.starts_with("endsolid") || (keyword == "end" && !is_in_facet)) {
                expect(!is_in_facet, keyword);
                is_in_solid = false;
                words = {};
            } else if (keyword == "color") {
                words = {};
            } else {
                // What comes before a facet's vertices is its normal, in any spelling.
                expect(is_in_facet && (corners.empty() || keyword == "endloop"), keyword);
            }
        }
    }
    if (is_in_facet) {
        stream.refuse("the file ends within a facet; it is cut short");
    }
    if (is_in_solid) {
        reading.warnings.add(Oddity::PossiblyCutShort, stream.line());
    }
    return builder.finish();
}

}  // namespace kouten::readers
