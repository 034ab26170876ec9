#include <cstdlib>
#include <memory>
#include <system_error>

#include <fontconfig/fontconfig.h>

#include <kouten/renderer/renderer.h>

namespace kouten {

std::optional<std::filesystem::path> findFont() {
    // NOLINTNEXTLINE(concurrency-mt-unsafe): nothing sets a variable.
    const char* const chosen = std::getenv("KOUTEN_FONT");
    if (std::error_code error;
        chosen != nullptr && std::filesystem::is_regular_file(chosen, error)) {
        return chosen;
    }

    using Config = std::unique_ptr<FcConfig, decltype(&FcConfigDestroy)>;
    using Pattern = std::unique_ptr<FcPattern, decltype(&FcPatternDestroy)>;
    const Config config(FcInitLoadConfigAndFonts(), FcConfigDestroy);
    const Pattern wanted(
        FcNameParse(reinterpret_cast<const FcChar8*>("VL PGothic,sans-serif:lang=ja:outline=true")),
        FcPatternDestroy);
    FcConfigSubstitute(config.get(), wanted.get(), FcMatchPattern);
    FcDefaultSubstitute(wanted.get());

    FcResult result = FcResultNoMatch;
    const Pattern match(FcFontMatch(config.get(), wanted.get(), &result), FcPatternDestroy);
    FcChar8* file = nullptr;
    if (!match || FcPatternGetString(match.get(), FC_FILE, 0, &file) != FcResultMatch) {
        return std::nullopt;
    }
    return reinterpret_cast<const char*>(file);
}

}  // namespace kouten
