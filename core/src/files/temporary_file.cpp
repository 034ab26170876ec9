#include "core/src/files/temporary_file.h"

#include <fcntl.h>
#include <unistd.h>

#include <array>
#include <csignal>
#include <cstdio>
#include <utility>

#include <fmt/format.h>

namespace kouten {
namespace {

/// A global is the only way to reach a signal handler. A file that finds no room here is still
/// removed in the ordinary way.
std::array<std::atomic<const char*>, 8> paths_to_remove{};

void removeAndEnd(int signal) {
    for (const std::atomic<const char*>& entry : paths_to_remove) {
        if (const char* path = entry) {
            ::unlink(path);
        }
    }
    std::signal(signal, SIG_DFL);
    std::raise(signal);
}

}  // namespace

TemporaryFile::~TemporaryFile() {
    if (!path_.empty()) {
        ::unlink(path_.c_str());
        forget();
    }
}

Descriptor TemporaryFile::create(const std::filesystem::path& destination) {
    destination_ = destination;

    // Unlike mkstemp, open gives the permissions that the umask and the folder ask for.
    for (int attempt = 0;; ++attempt) {
        path_ = destination.parent_path() / fmt::format(".kouten-{}-{}.tmp", ::getpid(), attempt);
        enlist();
        Descriptor file(::open(path_.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666));
        if (file.isOpen()) {
            return file;
        }
        forget();
        if (errno != EEXIST) {
            return file;
        }
    }
}

int TemporaryFile::moveIntoPlace() {
    if (!path_.empty() && std::rename(path_.c_str(), destination_.c_str()) != 0) {
        return errno;
    }
    forget();
    return 0;
}

void TemporaryFile::enlist() {
    for (std::atomic<const char*>& entry : paths_to_remove) {
        if (const char* vacant = nullptr; entry.compare_exchange_strong(vacant, path_.c_str())) {
            entry_ = &entry;
            return;
        }
    }
}

void TemporaryFile::forget() {
    if (entry_ != nullptr) {
        *std::exchange(entry_, nullptr) = nullptr;
    }
    path_.clear();
}

void removeTemporaryFilesOnSignals() {
    for (const int signal : {SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGXCPU}) {
        // What the caller has chosen to ignore, as nohup does, stays ignored.
        if (std::signal(signal, removeAndEnd) == SIG_IGN) {
            std::signal(signal, SIG_IGN);
        }
    }
}

}  // namespace kouten
