#include "app/script/value.h"

#include <algorithm>

#include <fmt/format.h>

#include <kouten/core/error.h>

#include "core/src/platform/compiler.h"
#include "core/src/text/text.h"

namespace kouten::script {
namespace {

/// Beyond any machine, and small enough that sums of it do not overflow.
constexpr std::size_t kUnlimitedBytes = std::size_t{1} << 56;

/// A string that doubles without end is stopped here, long before it has filled the memory.
constexpr std::size_t kMaxStringBytes = std::size_t{64} << 20;

thread_local std::size_t allowed_bytes = kUnlimitedBytes;

/// Signed, as a value may have been made before the limit was set.
thread_local std::ptrdiff_t used_bytes = 0;

[[noreturn]] void refuseAllocation() {
    throw Error(fmt::format("out of memory: a script's arrays and strings may take {} MiB in all",
                            allowed_bytes >> 20));
}

std::size_t bytesOfArray(const Extents& extents) {
    std::size_t bytes = sizeof(Value);
    for (const std::size_t extent : extents) {
        if (extent > allowed_bytes || !tryMultiply(bytes, extent) || bytes > allowed_bytes) {
            refuseAllocation();
        }
    }
    return bytes;
}

}  // namespace

void Value::Cursor::moveTo(std::size_t goal, std::string_view text) {
    if (goal < offset / 2) {
        *this = {};
    }
    for (; offset < goal; ++offset) {
        place += startsCharacter(text[offset]) ? 1 : 0;
    }
    for (; offset > goal; --offset) {
        place -= startsCharacter(text[offset - 1]) ? 1 : 0;
    }
}

std::size_t Value::offsetOfCharacter(std::int64_t place) const {
    const std::string_view text = asString();
    if (place <= 0 || characterCount() == std::ssize(text)) {
        return static_cast<std::size_t>(std::clamp<std::int64_t>(place, 0, std::ssize(text)));
    }
    if (place >= characterCount()) {
        return text.size();
    }
    Cursor& cursor = shared_->last_sought;
    while (cursor.place > place) {
        cursor.moveTo(cursor.offset - 1, shared_->text);
    }
    while (cursor.place < place || !startsCharacter(text[cursor.offset])) {
        cursor.moveTo(cursor.offset + 1, text);
    }
    return cursor.offset;
}

std::int64_t Value::charactersBefore(std::size_t offset) const {
    if (characterCount() == std::ssize(asString())) {
        return static_cast<std::int64_t>(offset);
    }
    shared_->last_sought.moveTo(offset, shared_->text);
    return shared_->last_sought.place;
}

std::int64_t Value::characterCount() const {
    if (shared_ == nullptr) {
        return std::ssize(asString());
    }
    shared_->last_end.moveTo(asString().size(), shared_->text);
    return shared_->last_end.place;
}

Value Value::ofString(std::string_view text) {
    Value string;
    string.append(text);
    return string;
}

Value Value::ofArray(Extents extents, const Value& item) {
    const std::size_t bytes = bytesOfArray(extents);
    Value array;
    array.unshare();
    array.charge(bytes);
    array.shared_->extents = std::move(extents);
    array.shared_->items.assign(bytes / sizeof(Value), item);
    return array;
}

void Value::setLength(std::size_t length, const Value& item) {
    Extents extents = shared_->extents;
    extents[0] = length;
    const std::size_t bytes = bytesOfArray(extents);
    unshare();
    charge(bytes);
    std::vector<Value>& items = shared_->items;
    items.resize(bytes / sizeof(Value), item);
    if (items.size() < items.capacity() / 2) {
        items.shrink_to_fit();
    }
    shared_->extents = std::move(extents);
}

void Value::append(std::string_view text) {
    // A short string is copied, so that a literal does not keep alive all that is joined to it.
    constexpr std::size_t kLeastSharedBytes = 256;

    const std::string_view own = asString();
    const std::size_t size = own.size() + text.size();
    if (size > kMaxStringBytes) {
        throw Error(fmt::format("out of memory: a string may take {} MiB", kMaxStringBytes >> 20));
    }
    if (text.empty() && !isNull()) {
        return;
    }

    // A longer string that shared the text is gone.
    if (shared_ != nullptr && shared_->owners == 1 && shared_->text.size() > own.size()) {
        for (Cursor* cursor : {&shared_->last_sought, &shared_->last_end}) {
            cursor->moveTo(std::min(cursor->offset, own.size()), shared_->text);
        }
        shared_->text.resize(own.size());
    }

    if (shared_ != nullptr && shared_->text.size() == own.size() &&
        (shared_->owners == 1 || own.size() >= kLeastSharedBytes)) {
        charge(size);
        shared_->text += text;
    } else {
        Value copy;
        copy.unshare();
        copy.charge(size);
        copy.shared_->text.reserve(size);
        copy.shared_->text.append(own).append(text);
        *this = std::move(copy);
    }
    bits_ = static_cast<std::int64_t>(size);
}

void Value::unshare() {
    if (shared_ != nullptr && shared_->owners == 1) {
        return;
    }
    Value copy;
    copy.shared_ = new Shared;
    if (shared_ != nullptr) {
        copy.charge(shared_->items.size() * sizeof(Value));
        copy.shared_->extents = shared_->extents;
        copy.shared_->items = shared_->items;
    }
    *this = std::move(copy);
}

void Value::charge(std::size_t bytes) {
    const std::size_t total = sizeof(Shared) + bytes;
    const auto growth = static_cast<std::ptrdiff_t>(total - shared_->charged_bytes);
    if (used_bytes + growth > static_cast<std::ptrdiff_t>(allowed_bytes)) {
        refuseAllocation();
    }
    used_bytes += growth;
    shared_->charged_bytes = total;
}

void Value::release() noexcept {
    if (--shared_->owners == 0) {
        used_bytes -= static_cast<std::ptrdiff_t>(shared_->charged_bytes);
        delete shared_;
    }
}

MemoryLimit::MemoryLimit(std::size_t bytes) {
    allowed_bytes = bytes;
    used_bytes = 0;
}

MemoryLimit::~MemoryLimit() {
    allowed_bytes = kUnlimitedBytes;
}

}  // namespace kouten::script
