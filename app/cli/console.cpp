#include "app/cli/console.h"

#include <poll.h>
#include <unistd.h>

#include <cerrno>

#include "core/src/text.h"

namespace kouten::cli {

void Console::warn(std::string_view message) const {
    writeAll(err, "kouten: warning: " + printable(message) + "\n");
}

void Console::reportError(std::string_view message) const {
    writeAll(err, "kouten: " + printable(message) + "\n");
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

}  // namespace kouten::cli
