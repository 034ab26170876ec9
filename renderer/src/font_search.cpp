#include <array>
#include <cstdlib>
#include <string_view>
#include <system_error>
#include <vector>

#include <kouten/renderer/renderer.h>

namespace kouten {
namespace {

/// Best first. Those with Japanese come before those without.
constexpr auto kFontFiles = std::to_array<std::string_view>({
    "VL-PGothic-Regular.ttf",
    "VL-Gothic-Regular.ttf",
    "ipaexg.ttf",
    "ipagp.ttf",
    "TakaoPGothic.ttf",
    "NotoSansCJK-Regular.ttc",
    "DejaVuSans.ttf",
    "NotoSans-Regular.ttf",
    "LiberationSans-Regular.ttf",
    "FreeSans.ttf",
});

std::filesystem::path pathInEnvironment(const char* variable) {
    const char* value = std::getenv(variable);  // NOLINT(concurrency-mt-unsafe): nothing sets any.
    return value != nullptr ? value : "";
}

std::vector<std::filesystem::path> fontFolders() {
    std::vector<std::filesystem::path> folders = {"/usr/share/fonts", "/usr/local/share/fonts"};
    if (const std::filesystem::path home = pathInEnvironment("HOME"); !home.empty()) {
        folders.push_back(home / ".local/share/fonts");
        folders.push_back(home / ".fonts");
    }
    return folders;
}

}  // namespace

std::optional<std::filesystem::path> findFont() {
    namespace fs = std::filesystem;
    std::error_code error;
    if (const fs::path chosen = pathInEnvironment("KOUTEN_FONT");
        fs::is_regular_file(chosen, error)) {
        return chosen;
    }

    std::optional<fs::path> best;
    std::size_t best_rank = kFontFiles.size();
    for (const fs::path& folder : fontFolders()) {
        fs::recursive_directory_iterator entry(
            folder, fs::directory_options::skip_permission_denied, error);
        for (; entry != fs::end(entry) && best_rank > 0; entry.increment(error)) {
            for (std::size_t rank = 0; rank < best_rank; ++rank) {
                if (entry->path().filename() == kFontFiles[rank] && entry->is_regular_file(error)) {
                    best = entry->path();
                    best_rank = rank;
                }
            }
        }
    }
    return best;
}

}  // namespace kouten
