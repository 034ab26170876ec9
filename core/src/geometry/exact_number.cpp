#include "core/src/geometry/exact_number.h"

#include <algorithm>
#include <bit>
#include <cassert>
#include <cmath>

#include "core/src/platform/compiler.h"

namespace kouten {
namespace {

using TwoDigits = Uint128;

constexpr int kDigitBits = 64;

std::uint64_t lowDigit(TwoDigits value) {
    return static_cast<std::uint64_t>(value);
}

std::uint64_t highDigit(TwoDigits value) {
    return static_cast<std::uint64_t>(value >> kDigitBits);
}

}  // namespace

ExactNumber::ExactNumber(double value) : size_(2), negative_(value < 0) {
    assert(std::isfinite(value));
    const auto bits = std::bit_cast<std::uint64_t>(value);
    const auto biased_exponent = static_cast<int>((bits >> 52) & 0x7ff);
    const std::uint64_t leading_one = std::uint64_t{1} << 52;
    const std::uint64_t significand =
        (bits & (leading_one - 1)) | (biased_exponent > 0 ? leading_one : 0);
    const int lowest_bit = std::max(biased_exponent, 1) - 1075;

    const TwoDigits aligned = TwoDigits{significand} << (lowest_bit & (kDigitBits - 1));
    lowest_place_ = lowest_bit >> 6;  // Division by kDigitBits, rounded down.
    digits_[0] = lowDigit(aligned);
    digits_[1] = highDigit(aligned);
    dropOuterZeros();
}

ExactNumber::ExactNumber(int lowest_place, int size, bool negative)
    : lowest_place_(lowest_place), size_(size), negative_(negative) {
    assert(static_cast<std::size_t>(size) <= kCapacity);
}

ExactNumber::ExactNumber(const ExactNumber& other)
    : ExactNumber(other.lowest_place_, other.size_, other.negative_) {
    std::copy_n(other.digits_.begin(), size_, digits_.begin());
}

ExactNumber& ExactNumber::operator=(const ExactNumber& other) {
    if (this != &other) {
        lowest_place_ = other.lowest_place_;
        size_ = other.size_;
        negative_ = other.negative_;
        std::copy_n(other.digits_.begin(), size_, digits_.begin());
    }
    return *this;
}

ExactNumber::Approximation ExactNumber::approximate() const {
    if (size_ == 0) {
        return {};
    }

    // Take the leading 128 bits, and cut them into the first 53 and the rest.
    const int top = endPlace() - 1;
    const int zeros = std::countl_zero(digitAt(top));
    const TwoDigits upper = ((TwoDigits{digitAt(top)} << kDigitBits) | digitAt(top - 1)) << zeros;
    const TwoDigits leading = upper | highDigit(TwoDigits{digitAt(top - 2)} << zeros);
    const double first = static_cast<double>(lowDigit(leading >> 75)) * 0x1p-52;
    const double rest = static_cast<double>(highDigit(leading << 53)) * 0x1p-116;

    const double high = first + rest;
    const double low = rest - (high - first);
    return {sign() * high, sign() * low, kDigitBits * endPlace() - zeros - 1};
}

bool ExactNumber::isSmallerInMagnitude(const ExactNumber& a, const ExactNumber& b) {
    const int lowest = std::min(a.lowest_place_, b.lowest_place_);
    for (int place = std::max(a.endPlace(), b.endPlace()) - 1; place >= lowest; --place) {
        if (a.digitAt(place) != b.digitAt(place)) {
            return a.digitAt(place) < b.digitAt(place);
        }
    }
    return false;
}

ExactNumber ExactNumber::sum(const ExactNumber& a, const ExactNumber& b, bool b_is_negative) {
    const bool subtracts = a.negative_ != b_is_negative;
    const bool b_leads = a.size_ == 0 || (subtracts && isSmallerInMagnitude(a, b));
    const ExactNumber& first = b_leads ? b : a;
    const ExactNumber& second = b_leads ? a : b;

    // A zero has no places of its own, and must not widen the result.
    const ExactNumber& other = second.size_ == 0 ? first : second;
    const int lowest = std::min(first.lowest_place_, other.lowest_place_);
    const int end = std::max(first.endPlace(), other.endPlace()) + 1;

    ExactNumber result(lowest, end - lowest, b_leads ? b_is_negative : a.negative_);
    std::uint64_t carry = 0;
    for (int place = lowest; place < end; ++place) {
        const TwoDigits left = first.digitAt(place);
        const TwoDigits right = TwoDigits{second.digitAt(place)} + carry;
        const TwoDigits column = subtracts ? left - right : left + right;
        result.digits_[place - lowest] = lowDigit(column);
        carry = highDigit(column) & 1;
    }
    result.dropOuterZeros();
    return result;
}

ExactNumber ExactNumber::product(const ExactNumber& a, const ExactNumber& b) {
    const int size = a.size_ == 0 ? 0 : a.size_ + b.size_;
    ExactNumber result(a.lowest_place_ + b.lowest_place_, size, a.negative_ != b.negative_);

    for (int i = 0; i < a.size_; ++i) {
        std::uint64_t carry = 0;
        for (int j = 0; j < b.size_; ++j) {
            const std::uint64_t so_far = i == 0 ? 0 : result.digits_[i + j];
            const TwoDigits column = TwoDigits{a.digits_[i]} * b.digits_[j] + so_far + carry;
            result.digits_[i + j] = lowDigit(column);
            carry = highDigit(column);
        }
        result.digits_[i + b.size_] = carry;
    }
    result.dropOuterZeros();
    return result;
}

void ExactNumber::dropOuterZeros() {
    while (size_ > 0 && digits_[size_ - 1] == 0) {
        --size_;
    }
    if (size_ == 0) {
        lowest_place_ = 0;
        return;
    }

    int zeros = 0;
    while (digits_[zeros] == 0) {
        ++zeros;
    }
    if (zeros > 0) {
        std::copy(digits_.begin() + zeros, digits_.begin() + size_, digits_.begin());
        lowest_place_ += zeros;
        size_ -= zeros;
    }
}

ExactVector exactVector(const Vec3& v) {
    return {ExactNumber(v.x), ExactNumber(v.y), ExactNumber(v.z)};
}

ExactVector exactDifference(const Vec3& a, const Vec3& b) {
    return {ExactNumber(a.x) - ExactNumber(b.x), ExactNumber(a.y) - ExactNumber(b.y),
            ExactNumber(a.z) - ExactNumber(b.z)};
}

ExactVector cross(const ExactVector& a, const ExactVector& b) {
    return {a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

ExactNumber dot(const ExactVector& a, const ExactVector& b) {
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

ExactVector exactNormal(const Triangle& triangle) {
    const auto& [a, b, c] = triangle;
    return cross(exactDifference(b, a), exactDifference(c, a));
}

}  // namespace kouten
