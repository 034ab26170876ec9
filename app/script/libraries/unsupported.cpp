#include "app/script/libraries/unsupported.h"

#include <array>

#include <fmt/format.h>

namespace kouten::script {
namespace {

constexpr std::string_view kOriginalLibraries = "Color Process Sound Thread";
constexpr std::string_view kOriginalFolders =
    "data file graph graphics graphics2d graphics3d gui math open system text tool";

struct Feature {
    std::string_view description;
    std::string_view names;
};

constexpr std::array<Feature, 7> kUnsupportedFeatures{{
    {"2D drawing beyond lines, rectangles, ellipses and text",
     "setDrawFont setDrawFontBold setDrawFontItalic drawPolygon drawPolyline drawImage "
     "drawGraphics setPixel newPointSprite newLineSprite newRectangleSprite newEllipseSprite "
     "newPolygonSprite newPolylineSprite newTextSprite newImageSprite mountSprite"},
    {"graph tools", "newGraph2D newGraph3D"},
    {"further widgets",
     "newLabel newTextArea newSelectField newVerticalSlider newPanel newHorizontalPanel "
     "newVerticalPanel newTabPanel newScrollPanel setComponentColor setComponentFont select"},
    {"further file access",
     "read save choose mkdir remove getFileList isFile isDirectory exec system"},
    {"running text as code", "eval evaluable override"},
    {"complex numbers", "complex varcomplex re im conj I VCI"},
    {"arbitrary-precision numbers", "varint varfloat"},
}};

bool listsWord(std::string_view list, std::string_view word) {
    return fmt::format(" {} ", list).find(fmt::format(" {} ", word)) != std::string::npos;
}

}  // namespace

bool isOriginalLibrary(std::string_view name) {
    const std::size_t dot = name.find('.');
    return dot == std::string_view::npos ? listsWord(kOriginalLibraries, name)
                                         : listsWord(kOriginalFolders, name.substr(0, dot));
}

void refuseIfUnsupported(std::string_view name, const Location& where) {
    for (const Feature& feature : kUnsupportedFeatures) {
        if (listsWord(feature.names, name.substr(name.rfind('.') + 1))) {
            throw ScriptError(where,
                              fmt::format("{} is not supported ({})", name, feature.description));
        }
    }
}

}  // namespace kouten::script
