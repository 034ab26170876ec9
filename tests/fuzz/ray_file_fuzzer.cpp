#include <cstddef>
#include <cstdint>
#include <string>

#include "tests/fuzz/table_check.h"

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer fixes the name.
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    const std::string bytes(reinterpret_cast<const char*>(data), size);
    kouten::test::checkTable(bytes);
    return 0;
}
