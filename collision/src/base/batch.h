#pragma once

#include <cstddef>
#include <string_view>

#include <fmt/format.h>

#include <kouten/core/error.h>

namespace kouten::detail {

/// `queries` names them in the plural, as in "rays".
inline void checkBatchSize(std::string_view queries, std::size_t query_count,
                           std::size_t result_count) {
    if (query_count != result_count) {
        throw Error(fmt::format("a batch of {} {} needs as many results, but there is room for {}",
                                query_count, queries, result_count));
    }
}

}  // namespace kouten::detail
