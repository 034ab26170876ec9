#pragma once

#include <string>
#include <string_view>

#include "core/src/text/text.h"

namespace kouten::cli {

/// Turns a stream in any encoding, with any line ends, into text whose lines end in \n. Unlike a
/// TextDecoder, it does not hold back a short first line, whose writer may be awaiting an answer.
class LineDecoder {
public:
    /// Appends to `text` what can be decoded so far. An empty chunk ends the stream.
    void decode(std::string_view chunk, std::string& text);

private:
    enum class Stage { Sampling, Narrow, Wide };

    void decodeEncoding(std::string_view chunk, std::string& text);
    void unifyLineEnds(std::string& text, std::size_t start);

    Stage stage_ = Stage::Sampling;
    std::string sample_;
    TextDecoder wide_decoder_;
    bool follows_carriage_return_ = false;
};

}  // namespace kouten::cli
