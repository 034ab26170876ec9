#pragma once

#include <array>
#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

namespace kouten::readers {

/// What can be odd about a file without stopping it being read.
enum class Oddity {
    PossiblyCutShort,
    UnknownEncoding,
    JoinedFiles,
    FreeForm,
    Call,
    CrossingOutline,
    LinesAndPoints,
    BindPose,
    UnknownStatement,
    Weight,
    ExtraNumbers,
    BadNormal,
    BadTextureCoordinate,
    BadNormalIndex,
    BadTextureIndex,
    MissingLibrary,
    UnreadableLibrary,
    BadMaterialValue,
    MissingMaterial,
    MissingTexture,
    Count
};

/// Counts each kind of oddity, and remembers its first case.
class Warnings {
public:
    /// `line` is 0 in a file without lines. `detail` is the piece of the file that the message
    /// quotes.
    void add(Oddity oddity, std::size_t line, std::string_view detail = {});

    /// Takes in those of a later part of the file.
    void add(const Warnings& later);

    bool has(Oddity oddity) const { return tallies_[static_cast<std::size_t>(oddity)].count > 0; }

    /// 0 if there was no such case.
    std::size_t firstLine(Oddity oddity) const;

    /// One line for each kind, in the order of Oddity.
    std::vector<std::string> messages(std::string_view file) const;

private:
    struct Tally {
        std::size_t count = 0;
        std::size_t line = 0;
        std::string detail;
    };

    std::array<Tally, static_cast<std::size_t>(Oddity::Count)> tallies_;
};

}  // namespace kouten::readers
