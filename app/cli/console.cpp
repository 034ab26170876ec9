#include "app/cli/console.h"

#include "core/src/files/descriptor.h"
#include "core/src/text/text.h"

namespace kouten::cli {

void Console::warn(std::string_view message) const {
    writeAll(err, "kouten: warning: " + printable(message) + "\n");
}

void Console::reportError(std::string_view message) const {
    writeAll(err, "kouten: " + printable(message) + "\n");
}

}  // namespace kouten::cli
