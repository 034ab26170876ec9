#include "core/src/geometry/polygon/outline_sweep.h"
#include "models/src/readers/obj/mtl.h"
#include "tests/fuzz/mesh_promises.h"

namespace {

using namespace kouten;
using namespace kouten::fuzz;

/// The reader calls on the sweep only for faces far larger than the fuzzer makes.
void sweepAsOutline(std::string_view bytes) {
    std::vector<Vec2> outline;
    for (const char byte : bytes.substr(0, 32)) {
        outline.emplace_back(byte & 15, byte >> 4);
    }
    if (const auto triangles = outline.size() >= 3 ? sweepOutline(outline) : std::nullopt) {
        require(triangles->size() == outline.size() - 2);
    }
}

void checkAsMaterialFile(std::string_view bytes) {
    readers::Warnings warnings;
    for (const Material& material : readers::obj::parseMtl(toUtf8(bytes), 1, warnings)) {
        require(isUtf8(material.name) && material.opacity >= 0 && material.opacity <= 1);
        require(material.diffuse == glm::clamp(material.diffuse, 0.0F, 1.0F));
    }
    for (const std::string& message : warnings.messages("fuzz.obj")) {
        checkMessage(message);
    }
}

}  // namespace

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer fixes the name.
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    const std::string_view bytes(reinterpret_cast<const char*>(data), size);
    checkAsMaterialFile(bytes);
    sweepAsOutline(bytes);
    checkReading(parseObj, bytes, "fuzz.obj");
    return 0;
}
