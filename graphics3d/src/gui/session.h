#pragma once

#include <cstdint>
#include <deque>
#include <functional>
#include <memory>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include <kouten/core/error.h>
#include <kouten/graphics3d/input.h>
#include <kouten/graphics3d/program.h>
#include <kouten/renderer/renderer.h>

#include "graphics3d/src/gui/clock.h"
#include "graphics3d/src/gui/window_contents.h"

namespace kouten::graphics3d {

struct FrameworkState;

/// All that a context knows of the run that it is in.
struct Session {
    RunOptions options;
    Clock clock;

    /// What exitProgram was given, once that has been caught.
    std::optional<int> exit_status;

    std::set<std::string> warnings_told;

    /// The ids of the live windows, oldest first.
    std::vector<int> windows;

    /// Made when pixels are first needed and no real window is open.
    std::optional<Renderer> offscreen;

    /// Empty until it has been looked for.
    std::optional<std::shared_ptr<const Font>> found_font;

    std::shared_ptr<Painting> last_painting;
    WindowContents last_shown;

    EventHandlers handlers;

    /// Calls of the handlers that are yet to be made.
    std::deque<std::function<void()>> notices;
    bool is_in_handler = false;

    /// Whether the mouse has moved a camera since this was last cleared.
    bool has_steered = false;

    /// Null until the framework is first used.
    std::shared_ptr<FrameworkState> framework;
    bool is_in_framework = false;

    /// What the limits of a run count: the most paints of any renderer, and the steps of the
    /// program's own loop since that last grew and since its last window was closed.
    std::uint64_t paints = 0;
    int idle_steps = 0;
    int steps_after_close = 0;

    /// Queues a call of the handler that is set when its turn comes.
    template <typename Handler, typename... Arguments>
    void notify(Handler EventHandlers::*member, const Arguments&... arguments) {
        notices.emplace_back([this, member, arguments...] {
            // A copy, since a handler may replace itself.
            if (const Handler handler = handlers.*member) {
                handler(arguments...);
            }
        });
    }

    /// Tells each warning once.
    void warn(const std::string& warning) {
        if (warnings_told.insert(warning).second && options.warn) {
            options.warn(warning);
        }
    }

    /// Null, after a warning, if there is none.
    const Font* font() {
        try {
            found_font = found_font ? *found_font : kouten::detail::loadDefaultFont();
        } catch (const Error& error) {
            found_font = nullptr;
            warn(std::string(error.what()) + "; drawn without text");
        }
        return found_font->get();
    }

    void passOnWarnings(Renderer& renderer) {
        for (const std::string& warning : renderer.takeWarnings()) {
            warn(warning);
        }
    }
};

/// Raises a flag until the end of a block, however that is left.
class RaisedFlag {
public:
    explicit RaisedFlag(bool& flag) : flag_(flag) { flag_ = true; }

    ~RaisedFlag() { flag_ = false; }

    RaisedFlag(const RaisedFlag&) = delete;
    RaisedFlag& operator=(const RaisedFlag&) = delete;

private:
    bool& flag_;
};

}  // namespace kouten::graphics3d
