#include "app/cli/input/cloud_file.h"

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <filesystem>
#include <utility>

#include <kouten/core/error.h>

#include "app/cli/input/json_input.h"
#include "app/cli/input/table_reader.h"
#include "core/src/text/text.h"
#include "models/src/readers/ply/ply_reader.h"

namespace kouten::cli {
namespace {

/// A pipe is never looked into, as that would use it up.
std::string startOf(const std::string& path) {
    if (std::error_code ignored; path == "-" || !std::filesystem::is_regular_file(path, ignored)) {
        return {};
    }
    return std::string(InputFile({}, path).peek(16));
}

bool isPlyFile(const std::string& path) {
    const std::string start = startOf(path);
    return start.starts_with("ply\n") || start.starts_with("ply\r");
}

const PointField* fieldNamed(const std::vector<PointField>& fields, std::string_view name) {
    const auto found = std::ranges::find_if(
        fields, [&](const PointField& field) { return lowerCase(field.name) == name; });
    return found == fields.end() ? nullptr : &*found;
}

/// PCL packs a colour into the bits of an integer, or of a float.
Color unpackColor(double value) {
    const bool is_integer = value >= 1 && value <= UINT32_MAX;
    const std::uint32_t bits = is_integer ? static_cast<std::uint32_t>(value)
                                          : std::bit_cast<std::uint32_t>(static_cast<float>(value));
    return Color((bits >> 16) & 255, (bits >> 8) & 255, bits & 255) / 255.0F;
}

std::vector<Color> colorsAmong(const std::vector<PointField>& fields) {
    std::vector<Color> colors;
    for (const std::string_view name : {"rgb", "rgba"}) {
        if (const PointField* packed = fieldNamed(fields, name)) {
            colors.resize(packed->values.size());
            std::ranges::transform(packed->values, colors.begin(), unpackColor);
            return colors;
        }
    }

    float highest = 0;
    for (int channel = 0; channel < 3; ++channel) {
        const std::string_view name = std::array{"red", "green", "blue"}.at(channel);
        const PointField* named = fieldNamed(fields, name);
        const PointField* levels = named != nullptr ? named : fieldNamed(fields, name.substr(0, 1));
        if (levels == nullptr) {
            return {};
        }
        colors.resize(levels->values.size());
        for (std::size_t i = 0; i < colors.size(); ++i) {
            colors[i][channel] =
                static_cast<float>(std::fmin(std::fmax(levels->values[i], 0), 65535));
            highest = std::max(highest, colors[i][channel]);
        }
    }
    for (Color& color : colors) {
        color /= highest > 255 ? 65535.0F : highest > 1 ? 255.0F : 1.0F;
    }
    return colors;
}

/// Drops columns of text, and colours that are packed.
void dropUnusable(std::vector<PointField>& fields) {
    std::erase_if(fields, [](const PointField& field) {
        return lowerCase(field.name) == "rgb" || lowerCase(field.name) == "rgba" ||
               std::ranges::none_of(field.values, [](double x) { return std::isfinite(x); });
    });
}

}  // namespace

bool hasTableExtension(const std::string& name) {
    constexpr std::array<std::string_view, 9> kExtensions{
        ".pcd", ".csv", ".tsv", ".npy", ".xyz", ".asc", ".txt", ".jsonl", ".ndjson"};
    return std::ranges::count(kExtensions,
                              lowerCase(std::filesystem::path(name).extension().string())) > 0;
}

bool isCloudFile(const std::string& path) {
    try {
        if (isPlyFile(path)) {
            InputFile input({}, path);
            const readers::PlyReader ply(input);
            return std::ranges::none_of(ply.elements(), [](const readers::PlyElement& element) {
                return element.count > 0 && (element.name == "face" || element.name == "tristrips");
            });
        }
        return hasTableExtension(path) || startsAsOurJsonRow(startOf(path));
    } catch (const Error&) {
        return false;  // Loading it will say what is wrong.
    }
}

CloudFile readCloudFile(const std::string& path, const std::function<void(double)>& progress) {
    InputFile input({}, path);
    const auto size = static_cast<double>(input.sizeLeft().value_or(0));
    const std::unique_ptr<TableReader> reader = openTableReader(input, TableKind::Points);
    CloudFile cloud;
    for (const std::string& name : reader->keepOtherColumns()) {
        cloud.fields.push_back({toUtf8(name)});
    }

    const std::size_t width = cloud.fields.size();
    for (TableBlock block; !block.is_last;) {
        reader->read(block);
        reader->parse(block);
        reader->finish(block);
        if (block.fault) {
            throw Error(*block.fault);
        }
        for (std::size_t row = 0; row < block.rows.size(); ++row) {
            const Row& point = block.rows[row];
            if (std::isnan(point[0])) {
                continue;
            }
            cloud.points.positions.emplace_back(point[0], point[1], point[2]);
            for (std::size_t field = 0; field < width; ++field) {
                cloud.fields[field].values.push_back(block.others[row * width + field]);
            }
        }
        progress(1 - static_cast<double>(input.sizeLeft().value_or(0) + 1) / (size + 1));
    }
    if (cloud.points.positions.empty()) {
        throw Error(input.name(), "there are no points in it");
    }
    cloud.points.colors = colorsAmong(cloud.fields);
    dropUnusable(cloud.fields);
    return cloud;
}

std::vector<PointField> readMeshFields(const std::string& path, const Mesh& mesh) {
    // The mesh has these already. If there are no others, the file is not read again.
    constexpr std::array<std::string_view, 12> kOfTheMesh{
        "x", "y", "z", "nx", "ny", "nz", "red", "green", "blue", "alpha", "s", "t"};
    if (!isPlyFile(path)) {
        return {};
    }
    InputFile input({}, path);
    readers::PlyReader ply(input);
    std::vector<PointField> fields;
    std::vector<std::pair<const readers::PlyElement*, std::size_t>> sources;
    for (const readers::PlyElement& element : ply.elements()) {
        const bool is_face = element.name == "face" && element.count == mesh.faces.size();
        const bool is_vertex = element.name == "vertex" && element.count == mesh.positions.size();
        for (std::size_t i = 0; i < element.properties.size() && (is_face || is_vertex); ++i) {
            const readers::PlyProperty& property = element.properties[i];
            if (!property.length_type && std::ranges::count(kOfTheMesh, property.name) == 0) {
                fields.push_back({.name = toUtf8(property.name), .is_per_face = is_face});
                sources.emplace_back(&element, i);
            }
        }
    }

    readers::PlyRecord record;
    while (const readers::PlyElement* element = fields.empty() ? nullptr : ply.next(record)) {
        for (std::size_t field = 0; field < fields.size(); ++field) {
            if (sources[field].first == element) {
                fields[field].values.push_back(record.value(sources[field].second));
            }
        }
    }
    dropUnusable(fields);
    return fields;
}

}  // namespace kouten::cli
