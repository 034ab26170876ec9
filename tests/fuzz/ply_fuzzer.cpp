// PLY, and OFF, which the same mesh builder serves.

#include "tests/fuzz/mesh_promises.h"

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer fixes the name.
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    const std::string bytes(reinterpret_cast<const char*>(data), size);
    kouten::fuzz::checkReading(kouten::parseModel, "ply\n" + bytes, "fuzz.ply");
    kouten::fuzz::checkReading(kouten::parseModel, "OFF\n" + bytes, "fuzz.off");
    return 0;
}
