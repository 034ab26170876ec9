#pragma once

#include <cstddef>
#include <cstdlib>
#include <filesystem>
#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <utility>

namespace kouten::readers {

/// Is shown a file's first bytes, and its size if that is known. It may throw to stop the reading.
using StartCheck = std::function<void(std::string_view start, std::optional<std::size_t> size)>;

/// All the bytes of a file or a pipe.
class FileBytes {
public:
    /// Throws Error, with the system's reason, if they cannot be read.
    explicit FileBytes(const std::filesystem::path& path, int threads = 1,
                       const StartCheck& check_start = {});

    std::string_view view() const { return {data_.get(), size_}; }

private:
    void reserve(std::size_t capacity);

    /// Not a string, which would clear its room on one thread, and copy itself to grow.
    std::unique_ptr<char, void (*)(void*)> data_{nullptr, std::free};
    std::size_t size_ = 0;
};

/// Finds the files that a model names, though it was saved on another system or in another place.
class FileFinder {
public:
    /// `encoding` is that of the model.
    explicit FileFinder(std::string encoding = "UTF-8") : encoding_(std::move(encoding)) {}

    /// The name or the text of a file that came with the model, as UTF-8. Where neither is in
    /// Unicode, it is read as the model was, so that the same bytes give the same name.
    std::string decode(std::string_view bytes) const;

    /// Tries the name as it is; with slashes for backslashes; whatever its case and encoding; and
    /// then without more and more of its leading folders. Only plain files are found.
    std::optional<std::filesystem::path> find(const std::filesystem::path& folder,
                                              std::string_view name);

private:
    /// A folder's entries by their names, as UTF-8 in lower case.
    using Listing = std::map<std::string, std::filesystem::path>;

    std::filesystem::path matchLoosely(std::filesystem::path folder,
                                       const std::filesystem::path& name);

    std::string encoding_;
    std::map<std::filesystem::path, Listing> listings_;
};

}  // namespace kouten::readers
