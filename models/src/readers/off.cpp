// Geomview's OFF: a keyword, the counts, a line for each vertex, and a line for each face.

#include <algorithm>
#include <vector>

#include <fmt/format.h>

#include "core/src/text/text.h"
#include "models/src/readers/mesh_builder.h"
#include "models/src/readers/reading.h"
#include "models/src/readers/words.h"

namespace kouten::readers {
namespace {

/// The next line that says anything, without its comment. Empty at the end.
std::string_view takeOffLine(ByteStream& stream) {
    while (const std::optional<std::string_view> line = stream.takeLine()) {
        if (const std::string_view words = trimmed(line->substr(0, line->find('#')));
            !words.empty()) {
            return words;
        }
    }
    return {};
}

void readOffNumbers(std::string_view words, const ByteStream& stream,
                    std::vector<double>& numbers) {
    if (words.empty()) {
        stream.refuse("the file ends before all that its header counts; it is cut short");
    }
    numbers.clear();
    while (!words.empty()) {
        numbers.push_back(takeNumberOfLine(words, stream));
    }
}

/// From three numbers that run to 1 or, if one is beyond that, to 255.
Color offColor(const double* channels) {
    const Vec3 color(channels[0], channels[1], channels[2]);
    return validColor(std::max({color.x, color.y, color.z}) > 1 ? color / 255.0 : color);
}

}  // namespace

Mesh readOff(ByteStream& stream, Reading& reading) {
    // The keyword is optional, and the counts may follow it without so much as a blank.
    std::string_view words = takeOffLine(stream);
    const std::size_t keyword = lowerCase(words).find("off");
    const std::string prefix(words.substr(0, keyword == std::string::npos ? 0 : keyword));
    if (prefix.find_first_not_of("STCN") != std::string::npos ||
        words.find("BINARY") != std::string_view::npos) {
        stream.refuse(fmt::format("{} is not OFF as text in three dimensions", quote(words)));
    }
    if (keyword != std::string::npos) {
        words = trimmed(words.substr(keyword + 3));
    }
    std::vector<double> numbers;
    readOffNumbers(words.empty() ? takeOffLine(stream) : words, stream, numbers);
    const std::optional<std::size_t> vertices = asCount(numbers[0]);
    const std::optional<std::size_t> faces = asCount(numbers.size() > 1 ? numbers[1] : -1);
    if (!vertices || !faces) {
        stream.refuse("the header does not count the vertices and the faces");
    }
    if (6 * *vertices + 2 * *faces > stream.sizeLeft().value_or(0) + 1) {
        stream.refuse(
            fmt::format("the header counts {} vertices and {} faces, more than the file "
                        "can hold; it looks cut short",
                        *vertices, *faces));
    }

    MeshBuilder builder(reading, &stream);
    Mesh& mesh = builder.mesh();
    const bool has_normals = prefix.ends_with('N');
    const std::size_t first_channel = has_normals ? 6 : 3;
    for (std::size_t vertex = 0; vertex < *vertices; ++vertex) {
        readOffNumbers(takeOffLine(stream), stream, numbers);
        if (numbers.size() < first_channel) {
            stream.refuse("a vertex has too few numbers; it looks cut short");
        }
        builder.addPosition({numbers[0], numbers[1], numbers[2]});
        if (has_normals) {
            mesh.normals.push_back(validNormal({numbers[3], numbers[4], numbers[5]}));
        }
        if (prefix.find('C') != std::string::npos) {
            mesh.colors.push_back(numbers.size() >= first_channel + 3
                                      ? offColor(&numbers[first_channel])
                                      : Material().diffuse);
        }
    }

    mesh.materials.emplace_back();
    std::vector<std::uint32_t> corners;
    for (std::size_t face = 0; face < *faces; ++face) {
        readOffNumbers(takeOffLine(stream), stream, numbers);
        const std::size_t count = asCount(numbers[0]).value_or(numbers.size());
        if (count >= numbers.size()) {
            stream.refuse(fmt::format("a face counts {} corners, but has {}", numbers[0],
                                      numbers.size() - 1));
        }
        corners.clear();
        for (std::size_t corner = 1; corner <= count; ++corner) {
            corners.push_back(builder.vertexIndex(numbers[corner]));
        }
        const bool has_color = numbers.size() >= count + 4;
        builder.addFace(
            corners,
            {.material = has_color ? builder.materialOfColor(offColor(&numbers[count + 1])) : 0});
    }
    if (!takeOffLine(stream).empty()) {
        stream.refuse("the file goes on after all that its header counts");
    }
    return builder.finish();
}

}  // namespace kouten::readers
