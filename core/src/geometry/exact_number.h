#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

#include <kouten/core/geometry.h>

namespace kouten {

/// A sum of products of finite doubles, without any rounding, overflow or underflow.
/// It holds polynomials up to degree 6, and settles the signs that double cannot prove.
class ExactNumber {
public:
    /// The value (high + low) * 2^exponent, with high in [1, 2] in magnitude unless it is zero.
    struct Approximation {
        double high = 0;
        double low = 0;
        int exponent = 0;
    };

    explicit ExactNumber(double value);

    // Copies touch only the digits in use.
    ExactNumber(const ExactNumber& other);
    ExactNumber& operator=(const ExactNumber& other);

    /// -1, 0 or 1.
    int sign() const { return size_ == 0 ? 0 : (negative_ ? -1 : 1); }

    /// Right to a relative 2^-103.
    Approximation approximate() const;

    friend ExactNumber operator+(const ExactNumber& a, const ExactNumber& b) {
        return sum(a, b, b.negative_);
    }

    friend ExactNumber operator-(const ExactNumber& a, const ExactNumber& b) {
        return sum(a, b, !b.negative_);
    }

    friend ExactNumber operator*(const ExactNumber& a, const ExactNumber& b) {
        return product(a, b);
    }

private:
    /// The bits of a double lie within 34 digits of base 2^64; two more hold the carries.
    static constexpr std::size_t kCapacity = 6 * 34 + 2;

    ExactNumber(int lowest_place, int size, bool negative);

    static ExactNumber sum(const ExactNumber& a, const ExactNumber& b, bool b_is_negative);
    static ExactNumber product(const ExactNumber& a, const ExactNumber& b);
    static bool isSmallerInMagnitude(const ExactNumber& a, const ExactNumber& b);

    int endPlace() const { return lowest_place_ + size_; }

    std::uint64_t digitAt(int place) const {
        return place >= lowest_place_ && place < endPlace() ? digits_[place - lowest_place_] : 0;
    }

    void dropOuterZeros();

    // The magnitude is the sum of digits_[i] * 2^(64 * (lowest_place_ + i)) for i below size_.
    int lowest_place_ = 0;
    int size_ = 0;
    bool negative_ = false;
    std::array<std::uint64_t, kCapacity> digits_;
};

struct ExactVector {
    ExactNumber x;
    ExactNumber y;
    ExactNumber z;
};

ExactVector exactVector(const Vec3& v);
ExactVector exactDifference(const Vec3& a, const Vec3& b);
ExactVector cross(const ExactVector& a, const ExactVector& b);
ExactNumber dot(const ExactVector& a, const ExactVector& b);

/// (b - a) x (c - a) for the corners a, b, c.
ExactVector exactNormal(const Triangle& triangle);

}  // namespace kouten
