#include "app/viewer/launch.h"

#include <kouten/core/error.h>

namespace kouten::app {

std::optional<Image> launchView(const Stage& /*stage*/, const LaunchOptions& /*options*/) {
    throw Error("the viewer cannot draw yet");
}

std::optional<Image> launchBounce(const Stage& stage, const BounceSettings& /*settings*/,
                                  const LaunchOptions& options) {
    return launchView(stage, options);
}

}  // namespace kouten::app
