#include "bench/settle.h"

#include <fmt/format.h>

#include <kouten/collision/relate.h>
#include <kouten/core/error.h>

namespace kouten::bench {

std::string settleImpacts(const Shape& still, const Shape& moving, std::span<const Motion> motions,
                          std::span<const ImpactTime> ours, std::span<const ImpactTime> peer) {
    constexpr int kSamples = 500;

    // In time. The peers stop at gaps of their own.
    constexpr double kAllowedLag = 2e-3;
    constexpr double kMiss = 2;

    int hits = 0;
    int missed = 0;
    int late = 0;
    int early = 0;
    for (std::size_t index = 0; index < motions.size(); ++index) {
        const auto collides_at = [&](double time) {
            return collides(still, placed(moving, motions[index].at(time)));
        };
        const ImpactTime& time = ours[index];
        bool is_right = !time || collides_at(*time);
        for (int sample = 0; sample < kSamples; ++sample) {
            is_right = is_right && !collides_at(time.value_or(1) * sample / kSamples);
        }
        if (!is_right) {
            throw Error(
                fmt::format("motion {} does not first touch at {}", index, time.value_or(kMiss)));
        }

        const double lag = peer[index].value_or(kMiss) - time.value_or(kMiss);
        hits += time ? 1 : 0;
        missed += time && !peer[index] ? 1 : 0;
        late += peer[index] && lag > kAllowedLag ? 1 : 0;
        early += lag < -kAllowedLag ? 1 : 0;
    }
    return fmt::format(
        "brute force: {} of {} motions hit, as found here; the peer misses {}, is late in {} and "
        "early in {}",
        hits, motions.size(), missed, late, early);
}

}  // namespace kouten::bench
