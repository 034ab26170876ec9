// glTF and GLB.

#include "tests/fuzz/mesh_promises.h"

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer fixes the name.
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    const std::string bytes(reinterpret_cast<const char*>(data), size);
    if (bytes.starts_with('{') || bytes.starts_with("glTF")) {
        kouten::fuzz::checkReading(kouten::parseModel, bytes, "fuzz.gltf");
    }
    return 0;
}
