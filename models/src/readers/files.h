#pragma once

#include <cstddef>
#include <cstdio>
#include <cstdlib>
#include <filesystem>
#include <map>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <utility>

namespace kouten::readers {

/// A file or a pipe that is open for reading. Each failure throws Error, with the system's reason.
class File {
public:
    explicit File(const std::filesystem::path& path);

    /// Takes as much of the start as tells what kind of file it is.
    std::string takeStart();

    /// A pipe has none.
    std::optional<std::size_t> size() const { return size_; }

    /// Fills the block with what comes next, as far as there is any, and says how much that was.
    std::size_t read(std::span<char> block);

    /// Fills the block from a place in a file that has a size, whatever other threads are reading.
    void readAt(std::size_t offset, std::span<char> block) const;

private:
    [[noreturn]] void fail(const std::string& failure) const;

    std::string name_;
    std::unique_ptr<std::FILE, int (*)(std::FILE*)> file_{nullptr, std::fclose};
    std::optional<std::size_t> size_;
};

/// All the bytes of a file or a pipe.
class FileBytes {
public:
    explicit FileBytes(const std::filesystem::path& path);

    /// `start` is what has been taken from the file already.
    FileBytes(File& file, std::string_view start, int threads);

    std::string_view view() const { return {data_.get(), size_}; }

private:
    void readAll(File& file, std::string_view start, int threads);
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

    /// Also tries where Gazebo keeps a model's textures.
    std::optional<std::filesystem::path> findTexture(const std::filesystem::path& folder,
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
