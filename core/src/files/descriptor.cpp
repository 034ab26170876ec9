#include "core/src/files/descriptor.h"

#include <fcntl.h>
#include <poll.h>
#include <sys/stat.h>
#include <unistd.h>

#include <csignal>
#include <cstdlib>

namespace kouten {
namespace {

template <typename Read>
std::ptrdiff_t retryIfInterrupted(const Read& read) {
    for (;;) {
        const std::ptrdiff_t count = read();
        if (count >= 0 || errno != EINTR) {
            return count;
        }
    }
}

}  // namespace

int Descriptor::close() {
    return isOpen() && ::close(std::exchange(value_, -1)) != 0 ? errno : 0;
}

Descriptor openToRead(const std::filesystem::path& path) {
    return Descriptor(::open(path.c_str(), O_RDONLY | O_NOCTTY | O_CLOEXEC));
}

Descriptor openToWrite(const std::filesystem::path& path, bool append) {
    const int flags = O_WRONLY | O_CREAT | O_NOFOLLOW | O_CLOEXEC | (append ? O_APPEND : O_TRUNC);
    return Descriptor(::open(path.c_str(), flags, 0666));
}

Descriptor openUnnamedFile(const std::filesystem::path& folder) {
    std::string path = folder / "kouten-XXXXXX";
    Descriptor file(::mkostemp(path.data(), O_CLOEXEC));
    if (file.isOpen() && ::unlink(path.c_str()) != 0) {
        return Descriptor();
    }
    return file;
}

std::ptrdiff_t readSome(int descriptor, std::span<char> bytes) {
    return retryIfInterrupted([&] { return ::read(descriptor, bytes.data(), bytes.size()); });
}

std::ptrdiff_t readSomeAt(int descriptor, std::span<char> bytes, std::uint64_t offset) {
    return retryIfInterrupted([&] {
        return ::pread(descriptor, bytes.data(), bytes.size(), static_cast<off_t>(offset));
    });
}

std::ptrdiff_t readSomeAt(std::FILE* file, std::span<char> bytes, std::uint64_t offset) {
    return readSomeAt(::fileno(file), bytes, offset);
}

std::int64_t seekToEnd(int descriptor) {
    return ::lseek(descriptor, 0, SEEK_END);
}

int writeAll(int descriptor, std::string_view bytes) {
    while (!bytes.empty()) {
        const ssize_t written = ::write(descriptor, bytes.data(), bytes.size());
        if (written >= 0) {
            bytes.remove_prefix(static_cast<std::size_t>(written));
        } else if (errno == EAGAIN) {
            // Whoever handed us this descriptor made it non-blocking.
            pollfd request{.fd = descriptor, .events = POLLOUT};
            ::poll(&request, 1, -1);
        } else if (errno != EINTR) {
            return errno;
        }
    }
    return 0;
}

bool isTerminal(int descriptor) {
    return ::isatty(descriptor) != 0;
}

std::optional<FileId> fileIdOf(const std::filesystem::path& path) {
    struct stat status {};

    if (::stat(path.c_str(), &status) != 0) {
        return std::nullopt;
    }
    return FileId{status.st_dev, status.st_ino};
}

void prepareStandardStreams() {
    // Opened the wrong way round, a stream that was closed stays an error to use.
    for (const int descriptor : {STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO}) {
        if (::fcntl(descriptor, F_GETFD) < 0) {
            ::open("/dev/null", descriptor == STDIN_FILENO ? O_WRONLY : O_RDONLY);
        }
    }
    std::signal(SIGPIPE, SIG_IGN);
    std::signal(SIGXFSZ, SIG_IGN);
}

}  // namespace kouten
