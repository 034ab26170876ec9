#include "app/cli/input/line_decoder.h"

#include <algorithm>

namespace kouten::cli {

void LineDecoder::decode(std::string_view chunk, std::string& text) {
    const std::size_t start = text.size();
    if (chunk.empty()) {
        decoder_.finish(text);
    } else {
        decoder_.decode(chunk, text);
    }
    unifyLineEnds(text, start);
}

void LineDecoder::unifyLineEnds(std::string& text, std::size_t start) {
    if (!follows_carriage_return_ && text.find('\r', start) == std::string::npos) {
        return;
    }

    char* const data = text.data();
    char* kept_end = data + start;
    for (std::size_t next = start; next < text.size();) {
        next += follows_carriage_return_ && text[next] == '\n' ? 1 : 0;
        const std::size_t stop = std::min(text.find('\r', next), text.size());
        std::char_traits<char>::move(kept_end, data + next, stop - next);
        kept_end += stop - next;

        follows_carriage_return_ = stop < text.size();
        if (follows_carriage_return_) {
            *kept_end++ = '\n';
        }
        next = stop + 1;
    }
    text.resize(static_cast<std::size_t>(kept_end - data));
}

}  // namespace kouten::cli
