#pragma once

#include <bit>
#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace kouten::script {

/// An array's length in each dimension.
using Extents = std::vector<std::size_t>;

/// A value of any type. It does not know which: the checker does. Value() is 0, 0.0, false, the
/// empty string and the empty array. Copies share their text or items until one of them is edited.
///
/// Whatever allocates throws Error if it would pass the MemoryLimit.
class Value {
public:
    Value() = default;

    Value(const Value& other) : bits_(other.bits_), shared_(other.shared_) {
        if (shared_ != nullptr) {
            ++shared_->owners;
        }
    }

    Value(Value&& other) noexcept
        : bits_(other.bits_), shared_(std::exchange(other.shared_, nullptr)) {}

    Value& operator=(Value other) noexcept {
        bits_ = other.bits_;
        std::swap(shared_, other.shared_);
        return *this;
    }

    ~Value() {
        if (shared_ != nullptr) {
            release();
        }
    }

    static Value ofInt(std::int64_t number) { return Value(number); }

    static Value ofFloat(double number) { return Value(std::bit_cast<std::int64_t>(number)); }

    static Value ofBool(bool truth) { return Value(truth ? 1 : 0); }

    static Value ofString(std::string_view text);

    /// An array with `item` in every place. A struct is an array of its fields.
    static Value ofArray(Extents extents, const Value& item);

    static Value ofArray(Extents extents) { return ofArray(std::move(extents), Value()); }

    /// NULL in every type but float: -1 as an int, "null" as a string, and otherwise false or
    /// empty.
    static Value null() { return Value(-1); }

    bool isNull() const { return bits_ == -1; }

    /// Whether an array was given a size, or a struct its fields.
    bool isAllocated() const { return shared_ != nullptr; }

    std::int64_t asInt() const { return bits_; }

    double asFloat() const { return std::bit_cast<double>(bits_); }

    bool asBool() const { return bits_ > 0; }

    std::string_view asString() const {
        if (shared_ == nullptr) {
            return isNull() ? "null" : "";
        }
        return {shared_->text.data(), static_cast<std::size_t>(bits_)};
    }

    /// The offset in bytes of a string's character, or its size if there are not so many. This and
    /// the next go on from where either last ended, so a walk along a string takes linear time.
    std::size_t offsetOfCharacter(std::int64_t place) const;

    /// How many of a string's characters start before an offset.
    std::int64_t charactersBefore(std::size_t offset) const;

    std::int64_t characterCount() const;

    std::size_t extent(std::size_t dimension) const {
        return shared_ != nullptr ? shared_->extents[dimension] : 0;
    }

    Extents extents(std::size_t rank) const {
        return shared_ != nullptr ? shared_->extents : Extents(rank);
    }

    /// In one run, with the last index changing fastest.
    std::span<const Value> items() const {
        return shared_ != nullptr ? shared_->items : std::span<const Value>();
    }

    std::span<Value> editItems() {
        if (shared_ == nullptr) {
            return {};
        }
        if (shared_->owners > 1) {
            unshare();
        }
        return shared_->items;
    }

    /// Changes an array's first extent. New places hold `item`.
    void setLength(std::size_t length, const Value& item);

    /// A string is the first `bits_` bytes of its shared text. So the longest of those that share
    /// one can grow in place, and `s = s + x` costs only the length of x.
    void append(std::string_view text);

private:
    /// An offset in a text, and how many characters start before it.
    struct Cursor {
        std::size_t offset = 0;
        std::int64_t place = 0;

        void moveTo(std::size_t goal, std::string_view text);
    };

    struct Shared {
        std::size_t owners = 1;
        std::size_t charged_bytes = 0;
        Extents extents;
        std::vector<Value> items;
        std::string text;
        Cursor last_sought;
        Cursor last_end;
    };

    explicit Value(std::int64_t bits) : bits_(bits) {}

    /// Makes sure that there is a Shared, and that no other array has it.
    void unshare();

    /// Sets what the Shared counts for against the limit.
    void charge(std::size_t bytes);

    void release() noexcept;

    std::int64_t bits_ = 0;
    Shared* shared_ = nullptr;
};

/// While it lives, the strings, arrays and structs made on this thread may take this many bytes.
class MemoryLimit {
public:
    explicit MemoryLimit(std::size_t bytes);
    ~MemoryLimit();

    MemoryLimit(const MemoryLimit&) = delete;
    MemoryLimit& operator=(const MemoryLimit&) = delete;
};

}  // namespace kouten::script
