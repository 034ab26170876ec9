#include "models/src/readers/file_kinds.h"

#include <algorithm>
#include <array>

#include <fmt/format.h>

#include <kouten/core/error.h>

#include "core/src/text/text.h"

namespace kouten::readers {
namespace {

using namespace std::string_view_literals;

struct Kind {
    std::string_view start;
    std::string_view name;
    std::string_view advice;
};

constexpr std::string_view kExport = "; export or convert it to OBJ";
constexpr std::string_view kUnpack = "; unpack it first";
constexpr std::string_view kDownload = "; download the raw file instead";
constexpr std::string_view kObjectFile = "a compiler's object file";

constexpr auto kBinaryKinds = std::to_array<Kind>({
    {"\177ELF", kObjectFile},
    {"\x4C\x01", kObjectFile},
    {"\x64\x86", kObjectFile},
    {"\x64\xAA", kObjectFile},
    {"\0\0\xFF\xFF"sv, kObjectFile},
    {"\xCF\xFA\xED\xFE", kObjectFile},
    {"BC\xC0\xDE", kObjectFile},
    {"PK\x03\x04", "a ZIP archive", kUnpack},
    {"\x1F\x8B", "a gzip archive", kUnpack},
    {"\3757zXZ", "an xz archive", kUnpack},
    {"\x28\xB5\x2F\xFD", "a Zstandard archive", kUnpack},
    {"BZh9", "a bzip2 archive", kUnpack},
    {"7z\xBC\xAF", "a 7-Zip archive", kUnpack},
    {"Rar!", "a RAR archive", kUnpack},
    {"\x89PNG", "a PNG picture"},
    {"\xFF\xD8\xFF", "a JPEG picture"},
    {"%PDF-", "a PDF document"},
    {"\0\x05\x16\x07"sv, "a macOS \"._\" companion file", "; open the file of the plain name"},
    {"glTF\x02", "a glTF model", kExport},
    {"Kaydara FBX", "an FBX model", kExport},
    {"BLENDER-v", "a Blender scene", kExport},
    {"3D Geometry File Format", "a Rhino model", kExport},
    {"\xFF\xFE\xFF\x0ES", "a SketchUp model", kExport},
    {"PXR-USDC", "a USD scene", kExport},
    {"LASF", "a LAS point cloud"},
});

/// In lower case, with a space for any blank or line ending. The first that fits is taken.
constexpr auto kTextKinds = std::to_array<Kind>({
    {"version https://git-lfs", "a Git LFS pointer", "; run \"git lfs pull\" to fetch the model"},
    {"<!doctype html", "an HTML web page", kDownload},
    {"<html", "an HTML web page", kDownload},
    {"<?xml", "an XML document"},
    {"<", "an HTML web page or an XML document", kDownload},
    {"{\\rtf", "a rich text document", "; save it as plain text"},
    {"{", "a JSON document, such as glTF", kExport},
    {"solid ", "an STL model", kExport},
    {"ply ", "a PLY model", kExport},
    {"off ", "an OFF model", kExport},
    {"iso-10303-21", "a STEP or IFC model", kExport},
    {"; fbx", "an FBX model", kExport},
    {"#vrml v", "a VRML model", kExport},
    {"#usda 1", "a USD scene", kExport},
    {"# .pcd v", "a PCD point cloud"},
    {"0 section", "a DXF drawing", kExport},
});

/// It has no signature: 80 free bytes, a count of triangles, and 50 bytes for each.
bool isBinaryStl(std::string_view start, std::optional<std::size_t> size) {
    if (start.size() < 84) {
        return false;
    }
    std::size_t triangles = 0;
    for (std::size_t offset = 83; offset >= 80; --offset) {
        triangles = triangles << 8 | static_cast<unsigned char>(start[offset]);
    }
    return size == 84 + 50 * triangles;
}

/// One byte in ten of compressed data is a control character, and one in thousands of text.
bool isBinary(std::string_view text) {
    const auto is_control = [](char c) { return (c > 0 && c < '\t') || (c > '\r' && c < '\x1A'); };
    const auto controls =
        static_cast<std::size_t>(std::count_if(text.begin(), text.end(), is_control));
    return controls >= 4 && 100 * controls >= text.size();
}

std::string openingWords(std::string_view text) {
    std::string words;
    for (const char c : lowerCase(text)) {
        if (" \t\r\n"sv.find(c) == std::string_view::npos) {
            words += c;
        } else if (!words.empty() && words.back() != ' ') {
            words += ' ';
        }
    }
    return words;
}

std::string causeOf(const Kind& kind) {
    return fmt::format("this is {}, not a Wavefront OBJ file{}", kind.name, kind.advice);
}

}  // namespace

void refuseOtherKinds(std::string_view start, std::optional<std::size_t> size,
                      std::string_view file) {
    start = start.substr(0, kKindSampleSize);
    if (start.empty()) {
        throw Error(file, "the file is empty");
    }
    if (start.find_first_not_of('\0') == std::string_view::npos) {
        throw Error(file, "the file starts with nothing but zero bytes; its copy may have failed");
    }
    for (const Kind& kind : kBinaryKinds) {
        if (start.starts_with(kind.start)) {
            throw Error(file, causeOf(kind));
        }
    }
    if (isBinaryStl(start, size)) {
        throw Error(file, causeOf({.name = "a binary STL model", .advice = kExport}));
    }

    std::string text;
    TextDecoder decoder;
    decoder.decode(start, text);
    decoder.finish(text);
    const std::string words = openingWords(text);
    for (const Kind& kind : kTextKinds) {
        if (words.starts_with(kind.start)) {
            throw Error(file, 1, causeOf(kind));
        }
    }
    if (isBinary(text)) {
        throw Error(file, causeOf({.name = "binary data"}));
    }
    if (text.find('\0') < 4) {
        throw Error(
            file,
            "it has zero bytes, as UTF-16 and UTF-32 do, but no byte order mark; save it as "
            "UTF-8");
    }
}

}  // namespace kouten::readers
