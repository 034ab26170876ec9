#include "models/src/readers/byte_stream.h"

#include <utility>

#include <kouten/core/error.h>

namespace kouten::readers {

ByteStream::ByteStream(std::string name, Source source, std::optional<std::size_t> size)
    : name_(std::move(name)), source_(std::move(source)), size_(size) {}

std::string_view ByteStream::fill(std::size_t count) {
    buffer_.erase(0, buffer_.size() - unread_.size());
    while (buffer_.size() < count && !has_ended_) {
        const std::size_t size_before = buffer_.size();
        has_ended_ = !source_(buffer_);
        size_read_ += buffer_.size() - size_before;
    }
    unread_ = buffer_;
    return unread_;
}

std::optional<std::string_view> ByteStream::takeLine() {
    constexpr std::size_t kLongestLine = 1 << 24;

    if (peek(1).empty()) {
        return std::nullopt;
    }
    ++line_;
    std::size_t size = 0;
    while (peek(size + 1).size() > size && unread_[size] != '\n' && unread_[size] != '\r') {
        if (++size > kLongestLine) {
            refuse("the line is longer than the limit of 16 MiB");
        }
    }
    const bool has_both =
        unread_.substr(size).starts_with('\r') && peek(size + 2).substr(size).starts_with("\r\n");
    const std::string_view line = unread_.substr(0, size);
    skip(std::min(size + (has_both ? 2 : 1), unread_.size()));
    return line;
}

bool ByteStream::hasOnlyPaddingLeft() {
    constexpr std::string_view kPadding("\0\x1A\t\n\r ", 6);

    for (; !peek(1).empty(); skip(unread_.size())) {
        if (unread_.find_first_not_of(kPadding) != std::string_view::npos) {
            return false;
        }
    }
    return true;
}

std::optional<std::size_t> ByteStream::sizeLeft() const {
    if (!size_) {
        return std::nullopt;
    }
    return *size_ - std::min(*size_, size_read_ - unread_.size());
}

void ByteStream::refuse(std::string_view cause) const {
    throw line_ > 0 ? Error(name_, line_, cause) : Error(name_, cause);
}

}  // namespace kouten::readers
