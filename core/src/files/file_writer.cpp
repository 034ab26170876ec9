#include "core/src/files/file_writer.h"

#include <fcntl.h>
#include <unistd.h>

#include <charconv>
#include <utility>

namespace kouten {
namespace {

namespace fs = std::filesystem;

/// As many as Linux follows.
constexpr int kMaxLinks = 40;

/// N, if the path is /dev/fd/N by any name of that folder.
std::optional<int> descriptorNamedBy(const fs::path& path) {
    std::error_code ignored;
    if (!fs::equivalent(path.parent_path(), "/dev/fd", ignored)) {
        return std::nullopt;
    }
    const std::string name = path.filename();
    int descriptor = -1;
    std::from_chars(name.data(), name.data() + name.size(), descriptor);
    return descriptor;
}

/// Where a chain of links ends. Nothing need exist there yet.
fs::path followLinks(fs::path path) {
    for (int links = 0; links < kMaxLinks && !descriptorNamedBy(path); ++links) {
        std::error_code no_link;
        const fs::path target = fs::read_symlink(path, no_link);
        if (no_link) {
            break;
        }
        path = path.parent_path() / target;
    }
    return path;
}

/// As far as our rights and the file system allow: only root may give a file away.
void copyOwnerAndMode(const struct stat& old_file, int descriptor) {
    [[maybe_unused]] const bool kept_group =
        ::fchown(descriptor, old_file.st_uid, old_file.st_gid) == 0 ||
        ::fchown(descriptor, static_cast<uid_t>(-1), old_file.st_gid) == 0;
    ::fchmod(descriptor, old_file.st_mode & (S_IRWXU | S_IRWXG | S_IRWXO));
}

}  // namespace

FileWriter::FileWriter(const fs::path& path) : name_(path) {
    const fs::path target = followLinks(path);
    if (const std::optional<int> descriptor = descriptorNamedBy(target)) {
        writeToDescriptor(*descriptor);
    } else {
        writeToPath(target);
    }
}

FileWriter::FileWriter(int descriptor, std::string name) : name_(std::move(name)) {
    writeToDescriptor(descriptor);
}

void FileWriter::writeToDescriptor(int descriptor) {
    struct stat status {};

    file_ = Descriptor(::fcntl(descriptor, F_DUPFD_CLOEXEC, 0));
    if (!file_.isOpen() || ::fstat(file_.get(), &status) != 0) {
        throw systemError(name_, "write", errno);
    }
    existing_ = status;
}

void FileWriter::writeToPath(const fs::path& path) {
    struct stat status {};

    if (::stat(path.c_str(), &status) == 0) {
        existing_ = status;
    } else if (errno != ENOENT) {
        throw systemError(name_, "write", errno);
    }

    if (existing_ && !S_ISREG(status.st_mode)) {
        file_ = Descriptor(::open(path.c_str(), O_WRONLY | O_NOCTTY | O_CLOEXEC));
    } else if (!existing_ || ::access(path.c_str(), W_OK) == 0) {
        file_ = temporary_.create(path);
        if (!file_.isOpen()) {
            throw systemError(name_, "make a file in its folder", errno);
        }
        if (existing_) {
            copyOwnerAndMode(status, file_.get());
        }
    }
    if (!file_.isOpen()) {
        throw systemError(name_, "write", errno);
    }
}

void FileWriter::commit() {
    // A network file system may report a full disk only now.
    if (const int failure = file_.close()) {
        throw systemError(name_, "write", failure);
    }
    if (const int failure = temporary_.moveIntoPlace()) {
        throw systemError(name_, "replace it", failure);
    }
}

void writeWholeFile(const fs::path& path, std::string_view bytes) {
    FileWriter file(path);
    if (const int failure = writeAll(file.descriptor(), bytes)) {
        throw systemError(file.name(), "write", failure);
    }
    file.commit();
}

}  // namespace kouten
