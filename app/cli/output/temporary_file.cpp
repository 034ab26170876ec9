#include "app/cli/output/temporary_file.h"

#include <fcntl.h>

#include <atomic>
#include <csignal>
#include <cstdio>

#include <fmt/core.h>

namespace kouten::cli {
namespace {

/// A global is the only way to reach a signal handler.
std::atomic<const char*> path_to_remove = nullptr;

void removeAndEnd(int signal) {
    if (const char* path = path_to_remove) {
        ::unlink(path);
    }
    std::signal(signal, SIG_DFL);
    std::raise(signal);
}

}  // namespace

TemporaryFile::~TemporaryFile() {
    if (!path_.empty()) {
        ::unlink(path_.c_str());
        path_to_remove = nullptr;
    }
}

Descriptor TemporaryFile::create(const std::filesystem::path& destination) {
    destination_ = destination;

    // Unlike mkstemp, open gives the permissions that the umask and the folder ask for.
    for (int attempt = 0;; ++attempt) {
        path_ = destination.parent_path() / fmt::format(".kouten-{}-{}.tmp", ::getpid(), attempt);
        path_to_remove = path_.c_str();
        Descriptor file(::open(path_.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666));
        if (file.isOpen()) {
            return file;
        }
        path_to_remove = nullptr;
        path_.clear();
        if (errno != EEXIST) {
            return file;
        }
    }
}

int TemporaryFile::moveIntoPlace() {
    if (!path_.empty() && std::rename(path_.c_str(), destination_.c_str()) != 0) {
        return errno;
    }
    path_to_remove = nullptr;
    path_.clear();
    return 0;
}

void removeTemporaryFileOnSignals() {
    for (const int signal : {SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGXCPU}) {
        // What the caller has chosen to ignore, as nohup does, stays ignored.
        if (std::signal(signal, removeAndEnd) == SIG_IGN) {
            std::signal(signal, SIG_IGN);
        }
    }
}

}  // namespace kouten::cli
