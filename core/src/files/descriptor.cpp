#include "core/src/files/descriptor.h"

#include <poll.h>

namespace kouten {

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

}  // namespace kouten
