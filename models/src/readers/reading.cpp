#include "models/src/readers/reading.h"

#include <fmt/format.h>

#include <kouten/core/error.h>

#include "core/src/text/text.h"
#include "core/src/threads/parallel.h"

namespace kouten::readers {

Reading::Reading(const std::filesystem::path& path, const ModelOptions& model_options)
    : file(printable(path.string())), folder(path.parent_path()), options(model_options) {
    checkThreadCount(options.threads);
}

void Reading::refuse(std::string_view cause) const {
    throw Error(file, cause);
}

void Reading::checkLimit(std::size_t count, std::size_t limit, std::string_view things) const {
    if (count > limit) {
        refuse(fmt::format("it has {} {}, and the limit is {}", count, things, limit));
    }
}

std::filesystem::path Reading::findTexture(std::string_view name) {
    if (!options.read_materials) {
        return {};
    }
    const std::optional<std::filesystem::path> path = finder.findTexture(folder, name);
    if (!path) {
        warnings.add(Oddity::MissingTexture, 0, name);
    }
    return path.value_or("");
}

}  // namespace kouten::readers
