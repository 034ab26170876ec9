#pragma once

#include <memory>

#include "app/samples/sample.h"

namespace kouten::app {

// Each sample has a namespace and a file of its own name.
// clang-format off
namespace bounce { std::unique_ptr<Sample> make(); }
namespace disks { std::unique_ptr<Sample> make(); }
namespace rectangles { std::unique_ptr<Sample> make(); }
namespace proxies { std::unique_ptr<Sample> make(); }
namespace probes { std::unique_ptr<Sample> make(); }
namespace broadphase { std::unique_ptr<Sample> make(); }
namespace tunnelling { std::unique_ptr<Sample> make(); }
namespace filtering { std::unique_ptr<Sample> make(); }
namespace walking { std::unique_ptr<Sample> make(); }

// clang-format on

}  // namespace kouten::app
