#include "app/cli/input/line_decoder.h"

#include <algorithm>

namespace kouten::cli {
namespace {

/// Wide text would have shown a zero byte or a mark by the end of a line of two letters.
bool isWholeNarrowLine(std::string_view start) {
    const std::size_t end = start.find_last_of("\r\n");
    return end != std::string_view::npos && end >= 2 &&
           start.find('\0') == std::string_view::npos &&
           detectEncoding(start).encoding == Encoding::Bytes;
}

}  // namespace

void LineDecoder::decode(std::string_view chunk, std::string& text) {
    const std::size_t start = text.size();
    decodeEncoding(chunk, text);
    unifyLineEnds(text, start);
}

void LineDecoder::decodeEncoding(std::string_view chunk, std::string& text) {
    const bool is_end = chunk.empty();
    if (stage_ == Stage::Sampling) {
        sample_ += chunk;
        if (!is_end && sample_.size() < kEncodingSampleSize && !isWholeNarrowLine(sample_)) {
            return;
        }
        const DetectedEncoding detected = detectEncoding(sample_);
        stage_ = detected.encoding == Encoding::Bytes ? Stage::Narrow : Stage::Wide;
        chunk = std::string_view(sample_).substr(stage_ == Stage::Narrow ? detected.mark_size : 0);
    }

    if (stage_ == Stage::Narrow) {
        text += chunk;
        return;
    }
    wide_decoder_.decode(chunk, text);
    if (is_end) {
        wide_decoder_.finish(text);
    }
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
