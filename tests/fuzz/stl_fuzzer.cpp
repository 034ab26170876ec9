// STL, as text and in binary, and whatever else a file of that name may turn out to be.

#include "tests/fuzz/mesh_promises.h"

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer fixes the name.
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    const std::string bytes(reinterpret_cast<const char*>(data), size);
    kouten::fuzz::checkReading(kouten::parseModel, bytes, "fuzz.stl");
    return 0;
}
