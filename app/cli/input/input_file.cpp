#include "app/cli/input/input_file.h"

#include <fcntl.h>
#include <poll.h>
#include <sys/stat.h>

#include <algorithm>
#include <utility>

namespace kouten::cli {

InputFile::InputFile(const Console& console, const std::string& path, std::size_t chunk_size)
    : name_(path == "-" ? "stdin" : path),
      file_(path == "-" ? ::fcntl(console.in, F_DUPFD_CLOEXEC, 0)
                        : ::open(path.c_str(), O_RDONLY | O_NOCTTY | O_CLOEXEC)),
      chunk_size_(chunk_size) {
    struct stat status {};

    if (!file_.isOpen() || ::fstat(file_.get(), &status) != 0) {
        throw systemError(name_, "read", errno);
    }
    if (S_ISDIR(status.st_mode)) {
        throw Error(name_, "this is a folder, not a file");
    }
    if (S_ISREG(status.st_mode)) {
        size_ = status.st_size;
    }
}

bool InputFile::readMore() {
    buffer_.erase(0, std::exchange(start_, 0));
    const std::size_t size = buffer_.size();
    while (!has_ended_ && buffer_.size() == size) {
        buffer_.resize(size + chunk_size_);
        const ssize_t count = ::read(file_.get(), buffer_.data() + size, chunk_size_);
        buffer_.resize(size + static_cast<std::size_t>(std::max<ssize_t>(count, 0)));
        has_ended_ = count == 0;
        if (count < 0 && errno == EAGAIN) {
            becomesReady(std::chrono::hours(1));
        } else if (count < 0 && errno != EINTR) {
            throw systemError(name_, "read", errno);
        }
    }
    return !has_ended_;
}

bool InputFile::fill(std::size_t size) {
    while (buffered().size() < size && readMore()) {
    }
    return buffered().size() >= size;
}

std::string_view InputFile::peek(std::uint64_t offset, std::size_t size) {
    const std::optional<std::uint64_t> left = sizeLeft();
    if (!size_ || !left) {
        fill(offset + size);
        return buffered().substr(std::min(offset, buffered().size()), size);
    }
    peeked_.resize(size);
    const ssize_t count =
        ::pread(file_.get(), peeked_.data(), size, static_cast<off_t>(*size_ - *left + offset));
    if (count < 0) {
        throw systemError(name_, "read", errno);
    }
    return {peeked_.data(), static_cast<std::size_t>(count)};
}

bool InputFile::becomesReady(std::chrono::milliseconds time) const {
    pollfd request{.fd = file_.get(), .events = POLLIN};
    return ::poll(&request, 1, static_cast<int>(time.count())) > 0;
}

std::optional<std::uint64_t> InputFile::sizeLeft() const {
    if (!size_) {
        return std::nullopt;
    }
    const auto position = static_cast<std::uint64_t>(::lseek(file_.get(), 0, SEEK_CUR));
    return *size_ - std::min(*size_, position) + buffered().size();
}

}  // namespace kouten::cli
