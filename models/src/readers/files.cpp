#include "models/src/readers/files.h"

#include <algorithm>
#include <cerrno>
#include <cstdio>
#include <new>
#include <span>
#include <system_error>

#include <kouten/core/error.h>

#include "core/src/files/descriptor.h"
#include "core/src/huge_pages.h"
#include "core/src/text/text.h"
#include "core/src/threads/parallel.h"
#include "models/src/readers/file_kinds.h"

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

}  // namespace

File::File(const fs::path& path) : name_(printable(path.string())) {
    std::error_code error;
    if (fs::is_directory(path, error)) {
        throw Error(name_, "this is a folder (a directory), not a file");
    }
    file_.reset(std::fopen(path.c_str(), "rb"));
    if (!file_) {
        fail("cannot open it");
    }

    // The system's own files claim to be empty, and are read as pipes are.
    if (const std::size_t size = fs::file_size(path, error); !error && size > 0) {
        size_ = size;
    }
}

std::string File::takeStart() {
    std::string start(kKindSampleSize, '\0');
    start.resize(read(start));
    return start;
}

std::size_t File::read(std::span<char> block) {
    const std::size_t size = std::fread(block.data(), 1, block.size(), file_.get());
    if (std::ferror(file_.get()) != 0) {
        fail("cannot read it");
    }
    return size;
}

void File::readAt(std::size_t offset, std::span<char> block) const {
    for (std::size_t done = 0; done < block.size();) {
        const std::ptrdiff_t size = readSomeAt(file_.get(), block.subspan(done), offset + done);
        if (size == 0) {
            throw Error(name_, "it shrank while it was being read");
        }
        if (size < 0) {
            fail("cannot read it");
        }
        done += static_cast<std::size_t>(size);
    }
}

void File::fail(const std::string& failure) const {
    throw Error(name_, failure + ": " + std::generic_category().message(errno));
}

FileBytes::FileBytes(const fs::path& path) {
    File file(path);
    readAll(file, "", 1);
}

FileBytes::FileBytes(File& file, std::string_view start, int threads) {
    readAll(file, start, threads);
}

void FileBytes::readAll(File& file, std::string_view start, int threads) {
    constexpr std::size_t kBlockSize = 1 << 22;

    if (const std::optional<std::size_t> size = file.size()) {
        reserve(size_ = *size);
        preferHugePages(data_.get(), size_);
        forEachBlock(size_, kBlockSize, threads, [&](std::size_t begin, std::size_t end) {
            file.readAt(begin, {data_.get() + begin, end - begin});
        });
        return;
    }
    reserve(start.size() + 1);
    size_ = start.copy(data_.get(), start.size());
    for (std::size_t capacity = size_; size_ == capacity;) {
        reserve(capacity = 2 * size_ + kKindSampleSize);
        size_ += file.read({data_.get() + size_, capacity - size_});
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

std::optional<fs::path> FileFinder::findTexture(const fs::path& folder, std::string_view name) {
    const std::optional<fs::path> path = find(folder, name);
    return path ? path : find(folder / "../materials/textures", name);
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
