#include "app/script/libraries/unsupported.h"

#include <array>

#include <fmt/format.h>

namespace kouten::script {
namespace {

constexpr std::string_view kOriginalLibraries =
    "Color File Graphics2D Process Sound Text Thread Time";

constexpr std::string_view kOriginalFolders =
    "data file graph graphics graphics2d graphics3d gui math open system text tool";

struct Feature {
    std::string_view description;
    std::string_view names;
};

constexpr std::array<Feature, 8> kUnsupportedFeatures{{
    {"2D drawing",
     "newGraphics2DRenderer deleteGraphics2DRenderer paintGraphics2D clearGraphics2D "
     "setGraphics2DColor setGraphics2DSize setDrawColor setDrawFont setDrawFontSize "
     "setDrawFontBold setDrawFontItalic drawPoint drawLine drawRect drawRectangle drawOval "
     "drawEllipse drawPolygon drawPolyline drawText drawImage drawGraphics setPixel "
     "newPointSprite newLineSprite newRectangleSprite newEllipseSprite newPolygonSprite "
     "newPolylineSprite newTextSprite newImageSprite mountSprite"},
    {"graph tools", "newGraph2D newGraph3D"},
    {"the framework's 2D layers",
     "setBackgroundRendererState setForegroundRendererState getBackgroundRendererState "
     "getForegroundRendererState getBackgroundRenderer getForegroundRenderer "
     "getBackgroundGraphics getForegroundGraphics"},
    {"widgets",
     "newButton newTextLabel newLabel newTextField newTextArea newSelectField newCheckBox "
     "newHorizontalSlider newVerticalSlider newPanel newGridPanel newHorizontalPanel "
     "newVerticalPanel newTabPanel newScrollPanel "
     "getComponentString setComponentString getComponentInt setComponentInt getComponentFloat "
     "setComponentFloat getComponentBool setComponentBool setComponentColor setComponentFont "
     "setComponentFontSize select"},
    {"file access",
     "open close read readln write writeln flush countln load save choose exists isdir listdir "
     "mkdir remove getFileName getFilePath getFileList isFile isDirectory exec system "
     "READ WRITE APPEND READ_TSV WRITE_TSV READ_CSV WRITE_CSV"},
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
