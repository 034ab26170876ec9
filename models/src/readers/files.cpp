#include "models/src/readers/files.h"

#include <algorithm>
#include <cerrno>
#include <cstdio>
#include <new>
#include <span>
#include <system_error>

#include <unistd.h>

#include <kouten/core/error.h>

#include "core/src/huge_pages.h"
#include "core/src/text/text.h"
#include "core/src/threads/parallel.h"

namespace kouten::readers {
namespace {

namespace fs = std::filesystem;

bool isPlainFile(const fs::path& path) {
    std::error_code ignored;
    return fs::is_regular_file(path, ignored);
}

/// Lower case for ASCII, and for the accented letters U+00C0 to U+00DE.
std::string looseName(std::string_view name) {
    std::string loose = lowerCase(name);
    for (std::size_t i = 1; i < loose.size(); ++i) {
        if (loose[i - 1] == '\xC3' && static_cast<unsigned char>(loose[i]) <= 0x9E) {
            loose[i] = static_cast<char>(loose[i] + 0x20);
        }
    }
    return loose;
}

Error systemError(const fs::path& path, const std::string& failure) {
    const std::string reason = std::generic_category().message(errno);
    return Error(printable(path.string()), failure + ": " + reason);
}

/// Fills the block from a place in a plain file, whatever other threads are reading.
void readAt(std::FILE* file, std::size_t offset, std::span<char> block, const fs::path& path) {
    for (std::size_t done = 0; done < block.size();) {
        const ssize_t size = pread(fileno(file), &block[done], block.size() - done,
                                   static_cast<off_t>(offset + done));
        if (size == 0) {
            throw Error(printable(path.string()), "it shrank while it was being read");
        }
        if (size < 0 && errno != EINTR) {
            throw systemError(path, "cannot read it");
        }
        done += std::max<ssize_t>(size, 0);
    }
}

}  // namespace

FileBytes::FileBytes(const fs::path& path, int threads, const StartCheck& check_start) {
    constexpr std::size_t kFirstBlockSize = 1 << 16;
    constexpr std::size_t kBlockSize = 1 << 22;

    std::error_code error;
    if (fs::is_directory(path, error)) {
        throw Error(printable(path.string()), "this is a folder (a directory), not a file");
    }
    const std::unique_ptr<std::FILE, int (*)(std::FILE*)> file(std::fopen(path.c_str(), "rb"),
                                                               &std::fclose);
    if (!file) {
        throw systemError(path, "cannot open it");
    }
    const auto read_up_to = [&](std::size_t capacity) {
        reserve(capacity);
        size_ += std::fread(data_.get() + size_, 1, capacity - size_, file.get());
        if (std::ferror(file.get()) != 0) {
            throw systemError(path, "cannot read it");
        }
        return size_ == capacity;
    };

    // A pipe has no size, unless it has ended already.
    bool has_more = read_up_to(kFirstBlockSize);
    const std::size_t size = has_more ? fs::file_size(path, error) : size_;
    const bool has_size = !has_more || (!error && size >= size_);
    if (check_start) {
        check_start(view(), has_size ? std::optional(size) : std::nullopt);
    }

    if (has_more && has_size) {
        reserve(size);
        preferHugePages(data_.get(), size);
        forEachBlock(size, kBlockSize, threads, [&](std::size_t begin, std::size_t end) {
            readAt(file.get(), begin, {data_.get() + begin, end - begin}, path);
        });
        size_ = size;
        return;
    }
    while (has_more) {
        has_more = read_up_to(2 * size_);
    }
}

void FileBytes::reserve(std::size_t capacity) {
    char* const old = data_.release();
    void* const grown = std::realloc(old, capacity);
    if (grown == nullptr) {
        data_.reset(old);
        throw std::bad_alloc();
    }
    data_.reset(static_cast<char*>(grown));
}

std::string FileFinder::decode(std::string_view bytes) const {
    const std::string own = detectEncoding(bytes);
    const bool has_unicode = own.starts_with("UTF") || encoding_.starts_with("UTF");
    return decodeText(bytes, has_unicode ? own : encoding_).text;
}

std::optional<fs::path> FileFinder::find(const fs::path& folder, std::string_view name) {
    constexpr std::size_t kLongestPath = 4096;

    if (name.size() > kLongestPath) {
        return std::nullopt;
    }
    if (name.size() > 2 && name.starts_with('"') && name.ends_with('"')) {
        name = name.substr(1, name.size() - 2);
    }
    if (isPlainFile(folder / name)) {
        return folder / name;
    }

    std::string rest(name);
    std::replace(rest.begin(), rest.end(), '\\', '/');
    for (;;) {
        if (const fs::path path = matchLoosely(folder, rest); isPlainFile(path)) {
            return path;
        }
        const std::size_t slash = rest.find('/');
        if (slash == std::string::npos) {
            return std::nullopt;
        }
        rest.erase(0, slash + 1);
    }
}

fs::path FileFinder::matchLoosely(fs::path folder, const fs::path& name) {
    for (const fs::path& step : name) {
        std::error_code error;
        if (fs::exists(folder / step, error)) {
            folder /= step;
            continue;
        }

        const auto [listing, is_new] = listings_.try_emplace(folder);
        if (is_new) {
            // Of names that differ only in case, the least is taken, whatever the folder's order.
            fs::directory_iterator entry(folder.empty() ? "." : folder, error);
            for (; !error && entry != fs::directory_iterator(); entry.increment(error)) {
                const fs::path found = entry->path().filename();
                fs::path& known = listing->second[looseName(decode(found.string()))];
                known = known.empty() ? found : std::min(known, found);
            }
        }
        const auto match = listing->second.find(looseName(step.string()));
        if (match == listing->second.end()) {
            return {};
        }
        folder /= match->second;
    }
    return folder;
}

}  // namespace kouten::readers
