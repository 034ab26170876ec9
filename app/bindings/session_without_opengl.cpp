#include <chrono>
#include <thread>

#include "app/bindings/session.h"

namespace kouten::bindings {

SessionResult runSession(const std::filesystem::path& path, std::string_view bytes,
                         script::Options options, const SessionOptions& /*session*/) {
    using std::chrono::milliseconds;
    using std::chrono::steady_clock;

    for (const char* name :
         {"Graphics", "Graphics2D", "Graphics3D", "GUI", "graphics3d.Graphics3DFramework",
          "open.graphics3d.Graphics3DFramework"}) {
        options.libraries.push_back(
            {.name = name, .refusal = "this build was made with -DKOUTEN_OPENGL=OFF"});
    }
    options.host.sleep = [](std::int64_t time) { std::this_thread::sleep_for(milliseconds(time)); };
    options.host.time = [start = steady_clock::now()] {
        return (steady_clock::now() - start) / milliseconds(1);
    };
    return {.status = script::runScript(path, bytes, options)};
}

}  // namespace kouten::bindings
