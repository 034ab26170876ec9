#include "app/bindings/libraries.h"

#include <array>
#include <functional>
#include <string>
#include <utility>
#include <vector>

#include <api_tables.h>

#include <kouten/graphics3d.h>

#include "app/script/bind.h"

namespace kouten::bindings {
namespace {

/// Makes a handler also call the script's functions of this name, if there are any.
template <typename... Parameters>
void connect(std::function<void(Parameters...)>& handler, script::Runtime& runtime,
             std::string_view name) {
    for (const script::Callback& callback :
         runtime.callbacks(name, {script::MarshalOf<Parameters>::kType...})) {
        handler = [earlier = handler, callback](Parameters... arguments) {
            if (earlier) {
                earlier(arguments...);
            }
            callback(std::array{script::MarshalOf<Parameters>::write(arguments)...});
        };
    }
}

/// If the run ends in `exit`, runProgram learns the status by itself.
template <bool CallsOldNames>
void runFrames(script::Runtime& runtime, const std::vector<std::string>& /*arguments*/) {
    graphics3d::FrameworkCallbacks callbacks;
    connect(callbacks.onStart, runtime, "onStart");
    connect(callbacks.onUpdate, runtime, "onUpdate");
    connect(callbacks.onPaint, runtime, "onPaint");
    connect(callbacks.onResize, runtime, "onResize");
    connect(callbacks.onExit, runtime, "onExit");
    runtime.warnOfMisfitCallbacks();

    // These are common words, so other functions may well have them for names.
    if constexpr (CallsOldNames) {
        connect(callbacks.onStart, runtime, "initialize");
        connect(callbacks.onUpdate, runtime, "update");
        connect(callbacks.onPaint, runtime, "paint");
        connect(callbacks.onResize, runtime, "resize");
        connect(callbacks.onExit, runtime, "finalize");
    }
    graphics3d::runFramework(callbacks);
}

void saveFrame(script::Runtime& runtime, const std::string& path, const std::string& format,
               double quality) {
    graphics3d::exportFrame(runtime.host().resolve(path), format, quality);
}

int loadModel(script::Runtime& runtime, const std::string& path) {
    return graphics3d::newModelFromObj(runtime.host().resolve(path));
}

int loadPicture(script::Runtime& runtime, const std::string& path) {
    return graphics3d::newGraphics(runtime.host().resolve(path));
}

void savePicture(script::Runtime& runtime, int graphics, const std::string& path,
                 const std::string& format) {
    graphics3d::exportGraphics(graphics, runtime.host().resolve(path), format);
}

void savePictureWithQuality(script::Runtime& runtime, int graphics, const std::string& path,
                            const std::string& format, double quality) {
    graphics3d::exportGraphics(graphics, runtime.host().resolve(path), format, quality);
}

}  // namespace

script::Library graphicsLibrary() {
    script::Library library{.name = "Graphics"};
    script::Binder bind(library);
    bindGraphics(bind);
    bind.function("newGraphics", loadPicture);
    bind.function("exportGraphics", savePicture);
    bind.function("exportGraphics", savePictureWithQuality);
    return library;
}

script::Library graphics2dLibrary() {
    script::Library library{.name = "Graphics2D", .imports = {"Graphics"}};
    script::Binder bind(library);
    bindGraphics2d(bind);
    return library;
}

script::Library graphics3dLibrary() {
    script::Library library{.name = "Graphics3D", .imports = {"Graphics"}};
    script::Binder bind(library);
    bindGraphics3d(bind);
    bindOldGraphics3d(bind);
    bind.function("newModelFromObj", loadModel);
    return library;
}

script::Library guiLibrary() {
    script::Library library{.name = "GUI"};
    script::Binder bind(library);
    bindGui(bind);
    bindOldGui(bind);
    return library;
}

script::Library frameworkLibrary() {
    script::Library library{.name = "graphics3d.Graphics3DFramework",
                            .imports = {"Graphics3D", "Graphics2D", "GUI", "Math"}};
    script::Binder bind(library);
    bind.function("main", runFrames<false>);
    bind.function("export", saveFrame);
    bindFramework(bind);
    bindOldFramework(bind);
    return library;
}

script::Library oldFrameworkLibrary() {
    script::Library library{.name = "open.graphics3d.Graphics3DFramework",
                            .imports = {"graphics3d.Graphics3DFramework"}};
    script::Binder(library).function("main", runFrames<true>);
    return library;
}

void connectEventHandlers(script::Runtime& runtime) {
    graphics3d::EventHandlers handlers;
    connect(handlers.onKeyDown, runtime, "onKeyDown");
    connect(handlers.onKeyDownLabel, runtime, "onKeyDown");
    connect(handlers.onKeyUp, runtime, "onKeyUp");
    connect(handlers.onKeyUpLabel, runtime, "onKeyUp");
    connect(handlers.onMouseDown, runtime, "onMouseDown");
    connect(handlers.onMouseUp, runtime, "onMouseUp");
    connect(handlers.onMouseClick, runtime, "onMouseClick");
    connect(handlers.onMouseDrag, runtime, "onMouseDrag");
    connect(handlers.onMouseMove, runtime, "onMouseMove");
    connect(handlers.onMouseScroll, runtime, "onMouseScroll");
    connect(handlers.onButtonClick, runtime, "onButtonClick");
    connect(handlers.onCheckBoxClick, runtime, "onCheckBoxClick");
    connect(handlers.onSliderMove, runtime, "onSliderMove");
    connect(handlers.onSliderMoveInt, runtime, "onSliderMove");
    connect(handlers.onWindowOpen, runtime, "onWindowOpen");
    connect(handlers.onWindowClose, runtime, "onWindowClose");
    connect(handlers.onWindowShow, runtime, "onWindowShow");
    connect(handlers.onWindowHide, runtime, "onWindowHide");
    connect(handlers.onWindowMove, runtime, "onWindowMove");
    connect(handlers.onWindowResize, runtime, "onWindowResize");

    // The original's library also lists a drag with a count of clicks.
    std::function<void(int, int, int, int, int)> counted_drag;
    connect(counted_drag, runtime, "onMouseDrag");
    if (counted_drag) {
        handlers.onMouseDrag = [plain_drag = handlers.onMouseDrag, counted_drag](
                                   int component, int x, int y, int button) {
            if (plain_drag) {
                plain_drag(component, x, y, button);
            }
            counted_drag(component, x, y, button, graphics3d::MOUSE_SINGLE);
        };
    }
    std::function<void(int)> plain_click;
    connect(plain_click, runtime, "onButtonClick");
    if (plain_click) {
        handlers.onButtonClick = [with_text = handlers.onButtonClick, plain_click](
                                     int button, const std::string& text) {
            if (with_text) {
                with_text(button, text);
            }
            plain_click(button);
        };
    }

    runtime.warnOfMisfitCallbacks();
    graphics3d::setEventHandlers(std::move(handlers));
}

}  // namespace kouten::bindings
