#include "models/src/readers/file_kinds.h"

#include <algorithm>
#include <array>

#include <fmt/format.h>

#include <kouten/core/error.h>

#include "core/src/text/text.h"
#include "models/src/readers/byte_stream.h"
#include "models/src/readers/words.h"

namespace kouten::readers {
namespace {

using namespace std::string_view_literals;

struct Kind {
    std::string_view start;
    std::string_view name;
    std::string_view advice;
};

constexpr std::string_view kExport = "; export or convert it to OBJ, STL or glTF";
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
    {"iso-10303-21", "a STEP or IFC model", kExport},
    {"#vrml v", "a VRML model", kExport},
    {"#usda 1", "a USD scene", kExport},
    {"# .pcd v", "a PCD point cloud"},
    {"0 section", "a DXF drawing", kExport},
});

struct FormatNames {
    std::string_view name;
    std::string_view extension;
};

/// In the order of Format.
constexpr auto kFormatNames =
    std::to_array<FormatNames>({{"an OBJ model", "obj"},
                                {"a binary STL model", "stl"},
                                {"an STL model", "stl"},
                                {"a PLY model", "ply"},
                                {"an OFF model", "off"},
                                {"a JSON document or a glTF model", "gltf"},
                                {"a COLLADA model", "dae"},
                                {"a 3MF model", "3mf"},
                                {"an FBX model", "fbx"}});

/// Binary STL has no signature, only a count that foretells its size. 0 if it has no count.
std::size_t sizeAsBinaryStl(std::string_view start) {
    return start.size() < kStlHeaderSize
               ? 0
               : kStlHeaderSize +
                     kStlFacetSize * numberAt<std::uint32_t>(&start[kStlHeaderSize - 4]);
}

/// Whether the first word after any comments is OFF, or a variant such as COFF.
bool startsAsOff(std::string_view text) {
    for (std::string_view line : splitAtAny(text, "\r\n")) {
        if (const std::string_view word = takeWord(line); !word.empty() && word[0] != '#') {
            return stripped(word, "STCN4n").starts_with("OFF");
        }
    }
    return false;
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
    return fmt::format("this is {}, not a model in OBJ, STL, PLY, glTF, OFF, DAE, 3MF or FBX{}",
                       kind.name, kind.advice);
}

std::optional<Format> binaryFormatOf(std::string_view start, std::string_view extension) {
    if (start.starts_with("glTF")) {
        return Format::Gltf;
    }
    if (start.starts_with("Kaydara FBX")) {
        return Format::Fbx;
    }
    const bool may_be_3mf = extension == ".3mf" || start.find("3D/") != std::string_view::npos;
    return start.starts_with("PK\x03\x04") && may_be_3mf ? std::optional(Format::ThreeMf)
                                                         : std::nullopt;
}

/// `words` are the opening words of the `text`.
std::optional<Format> textFormatOf(std::string_view text, std::string_view words) {
    if (words.starts_with("ply ")) {
        return Format::Ply;
    }
    if (words.starts_with('{') && !words.starts_with("{\\rtf")) {
        return Format::Gltf;
    }
    if (words.starts_with('<') && words.find("<collada") != std::string_view::npos) {
        return Format::Dae;
    }
    if (words.starts_with("; fbx") || words.starts_with("fbxheaderextension")) {
        return Format::Fbx;
    }
    return startsAsOff(text) ? std::optional(Format::Off) : std::nullopt;
}

}  // namespace

Format formatOf(std::string_view start, std::optional<std::size_t> size, std::string_view extension,
                std::string_view file) {
    constexpr std::size_t kMostStlPadding = 1024;
    constexpr std::size_t kLargestPipedStl = std::size_t{1} << 32;

    start = start.substr(0, kKindSampleSize);
    if (start.empty()) {
        throw Error(file, "the file is empty");
    }
    const std::size_t stl_size = sizeAsBinaryStl(start);
    if (size == stl_size) {
        return Format::BinaryStl;
    }
    if (start.find_first_not_of('\0') == std::string_view::npos) {
        throw Error(file, "the file starts with nothing but zero bytes; its copy may have failed");
    }
    if (const std::optional<Format> format = binaryFormatOf(start, extension)) {
        return *format;
    }
    for (const Kind& kind : kBinaryKinds) {
        if (start.starts_with(kind.start)) {
            throw Error(file, causeOf(kind));
        }
    }

    std::string text;
    TextDecoder decoder;
    decoder.decode(start, text);
    decoder.finish(text);
    const std::string words = openingWords(text);
    if (const std::optional<Format> format = textFormatOf(text, words)) {
        return *format;
    }
    if (extension == ".dae" && words.starts_with("<?xml")) {
        return Format::Dae;
    }

    // The header of a binary STL may start with "solid" too, but its count has a zero byte or, at
    // the least, its facets have control characters.
    const bool is_binary =
        isBinary(text) || (text.size() >= kStlHeaderSize && text[kStlHeaderSize - 1] == '\0');
    const bool is_solid = words.starts_with("solid");
    const bool fits_stl = stl_size > kStlHeaderSize && (size ? *size - stl_size <= kMostStlPadding
                                                             : stl_size <= kLargestPipedStl);
    if (is_binary && (is_solid || fits_stl || extension == ".stl")) {
        return Format::BinaryStl;
    }
    for (const Kind& kind : kTextKinds) {
        if (words.starts_with(kind.start)) {
            throw Error(file, 1, causeOf(kind));
        }
    }
    if (isBinary(text)) {
        throw Error(file, causeOf({.name = "binary data"}));
    }
    if (text.find('\0') < 4) {
        throw Error(file,
                    "it has zero bytes, as UTF-16 and UTF-32 do, but no byte order mark; save it "
                    "as UTF-8");
    }
    if (is_solid || extension == ".stl") {
        return Format::TextStl;
    }
    return extension == ".off" ? Format::Off : (extension == ".fbx" ? Format::Fbx : Format::Obj);
}

std::string_view nameOf(Format format) {
    return kFormatNames[static_cast<std::size_t>(format)].name;
}

std::string_view extensionOf(Format format) {
    return kFormatNames[static_cast<std::size_t>(format)].extension;
}

}  // namespace kouten::readers
