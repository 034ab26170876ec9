#pragma once

#include <cfenv>
#include <cstdint>

namespace kouten {

/// Rounds to nearest, keeps subnormal numbers and traps nothing while it lives, as the error bounds
/// assume. Each query begins with one: a program that is linked with -ffast-math flushes subnormals
/// to zero, and a oneTBB thread takes whatever mode was in force when some earlier loop ran.
/// It costs one read of a register where the mode is the default already.
class DefaultFloatMode {
public:
    DefaultFloatMode() : saved_(read()) {
        if (saved_ != kDefault) [[unlikely]] {
            write(kDefault);
        }
    }

    DefaultFloatMode(const DefaultFloatMode&) = delete;
    DefaultFloatMode& operator=(const DefaultFloatMode&) = delete;

    ~DefaultFloatMode() {
        if (saved_ != kDefault) [[unlikely]] {
            write(saved_);
        }
    }

private:
#if defined(__x86_64__)
    /// The control bits of MXCSR.
    using Mode = std::uint32_t;
    static constexpr Mode kDefault = 0x1f80;

    static Mode read() {
        return __builtin_ia32_stmxcsr() & 0xffc0;
    }

    static void write(Mode mode) {
        asm volatile("ldmxcsr %0" : : "m"(mode) : "memory");
    }
#elif defined(__aarch64__)
    using Mode = std::uint64_t;
    static constexpr Mode kDefault = 0;

    static Mode read() {
        Mode mode = 0;
        asm volatile("mrs %0, fpcr" : "=r"(mode));
        return mode;
    }

    static void write(Mode mode) {
        asm volatile("msr fpcr, %0" : : "r"(mode) : "memory");
    }
#else
    using Mode = int;
    static constexpr Mode kDefault = FE_TONEAREST;

    static Mode read() {
        return std::fegetround();
    }

    static void write(Mode mode) {
        std::fesetround(mode);
    }
#endif

    Mode saved_;
};

}  // namespace kouten
