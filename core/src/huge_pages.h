#pragma once

#include <cstddef>
#include <vector>

#include "core/src/platform/system.h"

namespace kouten {

template <typename Item>
void reserveOnHugePages(std::vector<Item>& list, std::size_t count) {
    list.reserve(count);
    preferHugePages(list.data(), count * sizeof(Item));
}

template <typename Item>
void resizeOnHugePages(std::vector<Item>& list, std::size_t count) {
    reserveOnHugePages(list, count);
    list.resize(count);
}

}  // namespace kouten
