#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <functional>
#include <optional>
#include <string>
#include <string_view>

namespace kouten::readers {

/// A file that is read once, from start to end, through a small buffer.
class ByteStream {
public:
    /// Appends the next bytes, if there are any, and says whether there were.
    using Source = std::function<bool(std::string& bytes)>;

    /// `name` stands for the file in messages. A pipe has no `size`.
    ByteStream(std::string name, Source source, std::optional<std::size_t> size = {});

    ByteStream(const ByteStream&) = delete;
    ByteStream& operator=(const ByteStream&) = delete;

    /// The bytes in hand: at least `count`, unless the file ends first. Valid until the next peek.
    std::string_view peek(std::size_t count) {
        return unread_.size() >= count ? unread_ : fill(count);
    }

    /// Passes over bytes that have been peeked at.
    void skip(std::size_t count) { unread_.remove_prefix(count); }

    /// The next line, without its LF, CR LF or CR; nothing at the end. Valid until the next peek.
    std::optional<std::string_view> takeLine();

    /// Reads on to the end, and says whether there were only blanks and padding.
    bool hasOnlyPaddingLeft();

    std::optional<std::size_t> sizeLeft() const;

    /// The number of the last line taken; 0 where there are no lines.
    std::size_t line() const { return line_; }

    /// From here on, messages give no line.
    void startBinaryData() { line_ = 0; }

    /// Throws Error, with the file and the line.
    [[noreturn]] void refuse(std::string_view cause) const;

private:
    std::string_view fill(std::size_t count);

    std::string name_;
    Source source_;
    std::optional<std::size_t> size_;
    std::size_t size_read_ = 0;
    bool has_ended_ = false;
    std::string buffer_;
    std::string_view unread_;
    std::size_t line_ = 0;
};

/// A number of a binary file, at any alignment.
template <typename Number>
Number numberAt(const char* bytes, std::endian order = std::endian::little) {
    std::array<char, sizeof(Number)> copy;
    std::memcpy(copy.data(), bytes, copy.size());
    if (order != std::endian::native) {
        std::reverse(copy.begin(), copy.end());
    }
    return std::bit_cast<Number>(copy);
}

enum class NumberType {
    Int8,
    Uint8,
    Int16,
    Uint16,
    Int32,
    Uint32,
    Int64,
    Uint64,
    Float32,
    Float64
};

inline double numberAt(const char* bytes, NumberType type,
                       std::endian order = std::endian::little) {
    switch (type) {
        case NumberType::Int8:
            return numberAt<std::int8_t>(bytes, order);
        case NumberType::Uint8:
            return numberAt<std::uint8_t>(bytes, order);
        case NumberType::Int16:
            return numberAt<std::int16_t>(bytes, order);
        case NumberType::Uint16:
            return numberAt<std::uint16_t>(bytes, order);
        case NumberType::Int32:
            return numberAt<std::int32_t>(bytes, order);
        case NumberType::Uint32:
            return numberAt<std::uint32_t>(bytes, order);
        case NumberType::Int64:
            return static_cast<double>(numberAt<std::int64_t>(bytes, order));
        case NumberType::Uint64:
            return static_cast<double>(numberAt<std::uint64_t>(bytes, order));
        case NumberType::Float32:
            return numberAt<float>(bytes, order);
        case NumberType::Float64:
            break;
    }
    return numberAt<double>(bytes, order);
}

}  // namespace kouten::readers
