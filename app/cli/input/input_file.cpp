#include "app/cli/input/input_file.h"

#include <fcntl.h>
#include <poll.h>
#include <sys/stat.h>

#include <algorithm>

namespace kouten::cli {

InputFile::InputFile(const Console& console, const std::string& path)
    : name_(path == "-" ? "stdin" : path),
      file_(path == "-" ? ::fcntl(console.in, F_DUPFD_CLOEXEC, 0)
                        : ::open(path.c_str(), O_RDONLY | O_NOCTTY | O_CLOEXEC)) {
    struct stat status {};

    if (!file_.isOpen() || ::fstat(file_.get(), &status) != 0) {
        throw systemError(name_, "read", errno);
    }
    if (S_ISDIR(status.st_mode)) {
        throw Error(name_, "this is a folder, not a file");
    }
    size_ = S_ISREG(status.st_mode) ? static_cast<std::uint64_t>(status.st_size) : 0;
}

bool InputFile::read(std::string& bytes, std::size_t limit) {
    const std::size_t start = bytes.size();
    bytes.resize(start + limit);
    for (;;) {
        const ssize_t count = ::read(file_.get(), bytes.data() + start, limit);
        if (count >= 0) {
            bytes.resize(start + static_cast<std::size_t>(count));
            position_ += static_cast<std::uint64_t>(count);
            return count > 0;
        }
        if (errno == EAGAIN) {
            becomesReady(std::chrono::hours(1));
        } else if (errno != EINTR) {
            throw systemError(name_, "read", errno);
        }
    }
}

bool InputFile::becomesReady(std::chrono::milliseconds time) const {
    pollfd request{.fd = file_.get(), .events = POLLIN};
    return ::poll(&request, 1, static_cast<int>(time.count())) > 0;
}

double InputFile::fraction() const {
    return size_ == 0 ? 0
                      : std::min(1.0, static_cast<double>(position_) / static_cast<double>(size_));
}

}  // namespace kouten::cli
