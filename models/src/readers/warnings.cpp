#include "models/src/readers/warnings.h"

#include <fmt/format.h>

#include "core/src/text/text.h"

namespace kouten::readers {
namespace {

std::string describe(Oddity oddity, std::string_view detail) {
    const std::string quoted = quote(detail);
    switch (oddity) {
        case Oddity::PossiblyCutShort:
            return "the file stops in this line, and may have been cut short";
        case Oddity::UnknownEncoding:
            return "the encoding of this line cannot be told, so names show its bytes as %XX; save "
                   "the file as UTF-8";
        case Oddity::JoinedFiles:
            return "a byte order mark suggests that files were joined here; indices still count "
                   "from the start of the whole";
        case Oddity::FreeForm:
            return "free-form curves and surfaces are left out; export them as a polygon mesh";
        case Oddity::Call:
            return fmt::format("the called file {} is left out", quoted);
        case Oddity::CrossingOutline:
            return "a face's outline crosses itself, so its triangles may cover the wrong area";
        case Oddity::LinesAndPoints:
            return "lines and points have no surface, and are left out";
        case Oddity::BindPose:
            return "a mesh with a skeleton is read in its bind pose";
        case Oddity::UnknownStatement:
            return fmt::format("the unknown statement {} is passed over", quoted);
        case Oddity::Weight:
            return "a vertex's weight is not 1; it is ignored, and x, y and z are used as written";
        case Oddity::ExtraNumbers:
            return "the numbers after a vertex's x, y and z are neither a weight nor a colour, and "
                   "are ignored";
        case Oddity::BadNormal:
            return "a normal is not three finite numbers, and is not used";
        case Oddity::BadTextureCoordinate:
            return "a texture coordinate is not finite, and is read as 0";
        case Oddity::BadNormalIndex:
            return "a corner names a normal that the file lacks, and gets none";
        case Oddity::BadTextureIndex:
            return "a corner names a texture coordinate that the file lacks, and gets none";
        case Oddity::MissingLibrary:
            return fmt::format("the material file {} is missing", quoted);
        case Oddity::UnreadableLibrary:
            return fmt::format("the material file {} cannot be read as MTL", quoted);
        case Oddity::BadMaterialValue:
            return fmt::format("the material file's line {} is not understood", quoted);
        case Oddity::MissingMaterial:
            return fmt::format("no material file defines {}", quoted);
        case Oddity::MissingTexture:
            return fmt::format("the texture file {} is missing", quoted);
        case Oddity::Count:
            break;
    }
    return {};
}

}  // namespace

void Warnings::add(Oddity oddity, std::size_t line, std::string_view detail) {
    Tally& tally = tallies_[static_cast<std::size_t>(oddity)];
    if (tally.count++ == 0) {
        tally.line = line;
        tally.detail = detail;
    }
}

void Warnings::add(const Warnings& later) {
    for (std::size_t kind = 0; kind < tallies_.size(); ++kind) {
        if (tallies_[kind].count == 0) {
            tallies_[kind] = later.tallies_[kind];
        } else {
            tallies_[kind].count += later.tallies_[kind].count;
        }
    }
}

std::size_t Warnings::firstLine(Oddity oddity) const {
    return tallies_[static_cast<std::size_t>(oddity)].line;
}

std::vector<std::string> Warnings::messages(std::string_view file) const {
    std::vector<std::string> messages;
    for (std::size_t kind = 0; kind < tallies_.size(); ++kind) {
        const auto& [count, line, detail] = tallies_[kind];
        if (count > 0) {
            const std::string more = count > 1 ? fmt::format(" (and {} more)", count - 1) : "";
            const std::string place = line > 0 ? fmt::format(":{}", line) : "";
            messages.push_back(fmt::format("{}{}: {}{}", file, place,
                                           describe(static_cast<Oddity>(kind), detail), more));
        }
    }
    return messages;
}

}  // namespace kouten::readers
