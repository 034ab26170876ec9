#pragma once

#include <string>
#include <string_view>

#include "core/src/text/text.h"

namespace kouten::cli {

/// Turns a stream in any encoding, with any line ends, into text whose lines end in \n.
class LineDecoder {
public:
    /// Appends to `text` what can be decoded so far. An empty chunk ends the stream.
    void decode(std::string_view chunk, std::string& text);

private:
    void unifyLineEnds(std::string& text, std::size_t start);

    TextDecoder decoder_;
    bool follows_carriage_return_ = false;
};

}  // namespace kouten::cli
