#include <kouten/graphics3d/gui.h>
#include <kouten/graphics3d/input.h>
#include <kouten/graphics3d/old_names.h>
#include <kouten/graphics3d/widgets.h>

#include "app/bindings/binding.h"
#include "app/bindings/libraries.h"
#include "graphics3d/src/gui/input_constants.h"

namespace kouten::bindings {

script::Library guiLibrary() {
    script::Library library{.name = "GUI"};
    script::Binder bind(library);
    KOUTEN_BIND(newWindow, int(int, int, int, int, const Text&));
    KOUTEN_BIND(newImageLabel, int(int, int, int, int, int));
    KOUTEN_BIND(newGraphicsLabel, int(int, int, int, int, int));
    KOUTEN_BIND(deleteComponent, void(int));
    KOUTEN_BIND(mountComponent, void(int, int));
    KOUTEN_BIND(demountComponent, void(int, int));
    KOUTEN_BIND(addComponent, void(int, int));
    KOUTEN_BIND(removeComponent, void(int, int));
    KOUTEN_BIND(paintComponent, void(int));
    KOUTEN_BIND(setComponentVisible, void(int, bool));
    KOUTEN_BIND(showComponent, void(int));
    KOUTEN_BIND(hideComponent, void(int));
    KOUTEN_BIND(setComponentLocation, void(int, int, int));
    KOUTEN_BIND(getComponentLocation, Ints(int));
    KOUTEN_BIND(setComponentSize, void(int, int, int));
    KOUTEN_BIND(getComponentSize, Ints(int));
    KOUTEN_BIND(getComponentWidth, int(int));
    KOUTEN_BIND(getComponentHeight, int(int));
    KOUTEN_BIND(getComponentSize, Ints(int, int));
    KOUTEN_BIND(setComponentText, void(int, const Text&));
    KOUTEN_BIND(getComponentText, Text(int));
    KOUTEN_BIND(setComponentImage, void(int, int));
    KOUTEN_BIND(setComponentGraphics, void(int, int));
    KOUTEN_BIND(newButton, int(int, int, int, int, const Text&));
    KOUTEN_BIND(newTextLabel, int(int, int, int, int, const Text&));
    KOUTEN_BIND(newTextField, int(int, int, int, int, const Text&));
    KOUTEN_BIND(newCheckBox, int(int, int, int, int, const Text&, bool));
    KOUTEN_BIND(newHorizontalSlider, int(int, int, int, int, double));
    KOUTEN_BIND(newHorizontalSlider, int(int, int, int, int, double, double, double));
    KOUTEN_BIND(newHorizontalSlider, int(int, int, int, int, int, int, int));
    KOUTEN_BIND(newGridPanel, int(int, int, int, int, const Text&, int, int));
    KOUTEN_BIND(setComponentFontSize, void(int, int));
    KOUTEN_BIND(getComponentString, Text(int));
    KOUTEN_BIND(setComponentString, void(int, const Text&));
    KOUTEN_BIND(getComponentInt, int(int));
    KOUTEN_BIND(setComponentInt, void(int, int));
    KOUTEN_BIND(getComponentFloat, double(int));
    KOUTEN_BIND(setComponentFloat, void(int, double));
    KOUTEN_BIND(getComponentBool, bool(int));
    KOUTEN_BIND(setComponentBool, void(int, bool));
    KOUTEN_BIND(getComponentValueInt, int(int));
    KOUTEN_BIND(setComponentValueInt, void(int, int));
    KOUTEN_BIND(getComponentValueFloat, double(int));
    KOUTEN_BIND(setComponentValueFloat, void(int, double));
    KOUTEN_BIND(getComponentValueBool, bool(int));
    KOUTEN_BIND(setComponentValueBool, void(int, bool));

    KOUTEN_BIND_CONSTANT(INNER);
    KOUTEN_BIND_CONSTANT(OUTER);
    KOUTEN_BIND_CONSTANT(SIZE_INNER);
    KOUTEN_BIND_CONSTANT(SIZE_OUTER);
    KOUTEN_BIND_CONSTANT(LISTED);
    KOUTEN_BIND_CONSTANT(SELECTED);
    KOUTEN_BIND_CONSTANT(VALUE_ALL);
    KOUTEN_BIND_CONSTANT(VALUE_LISTED);
    KOUTEN_BIND_CONSTANT(VALUE_SELECTED);
    for (const auto& [name, value] : graphics3d::inputConstants()) {
        bind.constant(name.c_str(), value);
    }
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
                                     int button, const Text& text) {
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
