// Any bytes must either run as a script, within a budget, or give a one-line Error that names a
// file and a line. What follows a form feed stands for every file that is imported or included.

#include <cstddef>
#include <cstdint>
#include <cstdlib>
#include <string_view>

#include "app/script/location.h"
#include "app/script/script.h"
#include "core/src/text/text.h"

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer fixes the name.
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    using namespace kouten;

    const std::string_view bytes(reinterpret_cast<const char*>(data), size);
    const std::size_t split = bytes.find('\f');

    script::Options options{.memory_bytes = std::size_t{1} << 16, .steps = 500};
    options.host.print = [](std::string_view /*text*/) {};
    options.host.ask = [](std::string_view question) { return std::string(question); };
    options.host.sleep = [](std::int64_t /*milliseconds*/) {};
    options.host.time = [] { return 0; };
    options.read = [&, reads = 0](const std::filesystem::path& /*path*/) mutable {
        const bool is_there = split != std::string_view::npos && ++reads <= 8;
        return is_there ? std::optional(std::string(bytes.substr(split))) : std::nullopt;
    };

    try {
        script::runScript("fuzz.vcssl", bytes.substr(0, split), options);
    } catch (const script::ScriptError& error) {
        if (printable(error.what()) != error.what()) {
            std::abort();
        }
    }
    return 0;
}
