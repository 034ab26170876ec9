#include "app/cli/input/input_file.h"

#include <fcntl.h>
#include <poll.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <utility>

namespace kouten::cli {
namespace {

Descriptor openInput(const Console& console, const std::string& path) {
    Descriptor file(path == "-" ? ::fcntl(console.in, F_DUPFD_CLOEXEC, 0)
                                : ::open(path.c_str(), O_RDONLY | O_NOCTTY | O_CLOEXEC));
    if (!file.isOpen()) {
        throw systemError(path == "-" ? "stdin" : path, "read", errno);
    }
    return file;
}

/// The bytes from here to the end, unless it is a pipe.
std::optional<std::size_t> sizeOfInput(const std::string& name, const Descriptor& file) {
    struct stat status {};

    if (::fstat(file.get(), &status) == 0 && S_ISDIR(status.st_mode)) {
        throw Error(name, "this is a folder, not a file");
    }
    const off_t size = status.st_size - ::lseek(file.get(), 0, SEEK_CUR);
    return S_ISREG(status.st_mode) && size > 0 ? std::optional<std::size_t>(size) : std::nullopt;
}

}  // namespace

InputFile::InputFile(const Console& console, const std::string& path, std::size_t chunk_size)
    : InputFile(path == "-" ? "stdin" : path, openInput(console, path), chunk_size) {}

InputFile::InputFile(const std::string& name, Descriptor file, std::size_t chunk_size)
    : ByteStream(
          name, [this, chunk_size](std::string& bytes) { return read(bytes, chunk_size); },
          sizeOfInput(name, file)),
      name_(name),
      file_(std::move(file)) {}

bool InputFile::read(std::string& bytes, std::size_t limit) {
    const std::size_t start = bytes.size();
    bytes.resize(start + limit);
    for (;;) {
        const ssize_t count = ::read(file_.get(), bytes.data() + start, limit);
        if (count >= 0) {
            bytes.resize(start + static_cast<std::size_t>(count));
            return count > 0;
        }
        if (errno == EAGAIN) {
            becomesReady(std::chrono::hours(1));
        } else if (errno != EINTR) {
            throw systemError(name_, "read", errno);
        }
    }
}

bool InputFile::readMore() {
    const std::size_t size = buffered().size();
    return peek(size + 1).size() > size;
}

std::string_view InputFile::peekAt(std::size_t offset, std::size_t size) {
    if (!sizeLeft()) {
        const std::string_view bytes = peek(offset + size);
        return bytes.substr(std::min(offset, bytes.size()), size);
    }
    peeked_.resize(size);
    const off_t start = ::lseek(file_.get(), 0, SEEK_CUR) - std::ssize(buffered());
    const ssize_t count =
        ::pread(file_.get(), peeked_.data(), size, start + static_cast<off_t>(offset));
    if (count < 0) {
        throw systemError(name_, "read", errno);
    }
    return {peeked_.data(), static_cast<std::size_t>(count)};
}

bool InputFile::becomesReady(std::chrono::milliseconds time) const {
    pollfd request{.fd = file_.get(), .events = POLLIN};
    return ::poll(&request, 1, static_cast<int>(time.count())) > 0;
}

}  // namespace kouten::cli
