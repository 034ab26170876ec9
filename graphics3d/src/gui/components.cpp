#include <kouten/graphics3d/gui.h>

#include <algorithm>
#include <utility>

#include <fmt/format.h>

#include "graphics3d/src/gui/desktop.h"
#include "graphics3d/src/gui/run_limits.h"
#include "graphics3d/src/gui/window_object.h"

namespace kouten::graphics3d {
namespace {

/// In pixels. Desktops have 16 bits for a coordinate.
constexpr int kFarthestPlace = 32767;

PixelPoint placeOnDesktop(int x, int y) {
    return glm::clamp(PixelPoint(x, y), -kFarthestPlace, kFarthestPlace);
}

void takeOffItsWindow(const Call& call, int label) {
    if (const int window = std::exchange(labelOf(call, label).parent, 0); window != 0) {
        std::erase(windowOf(call, window).labels, label);
    }
}

}  // namespace

int newWindow(int x, int y, int width, int height, const std::string& title) {
    const Call call;
    WindowObject window;
    window.location = placeOnDesktop(x, y);
    window.size = grantSize(call, width, height);
    window.title = title;
    return currentContext().session.windows.emplace_back(call.add(std::move(window)));
}

int newImageLabel(int x, int y, int width, int height, int graphics) {
    const Call call;
    call.get<GraphicsObject>(graphics);
    ComponentObject label;
    label.location = placeOnDesktop(x, y);
    label.size = grantSize(call, width, height);
    label.graphics = graphics;
    return call.add(label);
}

void deleteComponent(int component) {
    const Call call;
    if (const WindowObject* const window = findWindow(call.objects(), component)) {
        for (const int label : window->labels) {
            labelOf(call, label).parent = 0;
        }
        std::erase(currentContext().session.windows, component);
    } else {
        takeOffItsWindow(call, component);
    }
    call.objects().remove(component);
}

void mountComponent(int label, int window) {
    const Call call;
    WindowObject& parent = windowOf(call, window);
    takeOffItsWindow(call, label);
    parent.labels.push_back(label);
    labelOf(call, label).parent = window;
}

void demountComponent(int label, int window) {
    const Call call;
    windowOf(call, window);
    if (labelOf(call, label).parent == window) {
        takeOffItsWindow(call, label);
    }
}

void paintComponent(int component) {
    const Call call;
    const int parent = call.get<ComponentObject>(component).parent;
    const int window = findWindow(call.objects(), component) != nullptr ? component : parent;
    if (window != 0) {
        showLatest(window);
    }
    finishStep(LoopStep::Show);
}

void setComponentVisible(int component, bool is_visible) {
    const Call call;
    call.get<ComponentObject>(component).is_visible = is_visible;
    WindowObject* const window = findWindow(call.objects(), component);
    if (window != nullptr && is_visible) {
        window->is_closed = false;
    } else if (window != nullptr && window->is_showing) {
        withdraw(*window);
        currentContext().session.notify(&EventHandlers::onWindowHide, component);
    }
}

void showComponent(int component) {
    Call().guard([&] { setComponentVisible(component, true); });
}

void hideComponent(int component) {
    Call().guard([&] { setComponentVisible(component, false); });
}

void setComponentLocation(int component, int x, int y) {
    const Call call;
    const PixelPoint place = placeOnDesktop(x, y);
    const PixelPoint old = std::exchange(call.get<ComponentObject>(component).location, place);
    const WindowObject* const window = findWindow(call.objects(), component);
    if (window != nullptr && window->is_showing && place != old) {
        if (window->screen) {
            window->screen->window().setPosition(place);
        }
        currentContext().session.notify(&EventHandlers::onWindowMove, component, place.x, place.y);
    }
}

std::vector<int> getComponentLocation(int component) {
    const PixelPoint& place = Call().get<ComponentObject>(component).location;
    return {place.x, place.y};
}

void setComponentSize(int component, int width, int height) {
    const Call call;
    const PixelSize size = grantSize(call, width, height);
    const PixelSize old = std::exchange(call.get<ComponentObject>(component).size, size);
    const WindowObject* const window = findWindow(call.objects(), component);
    if (window != nullptr && window->is_showing && size != old) {
        if (window->screen) {
            window->screen->window().setSize(size);
        }
        currentContext().session.notify(&EventHandlers::onWindowResize, component, size.width,
                                        size.height);
    }
}

std::vector<int> getComponentSize(int component) {
    const PixelSize& size = Call().get<ComponentObject>(component).size;
    return {size.width, size.height};
}

std::vector<int> getComponentSize(int component, int side) {
    if (side != INNER && side != OUTER) {
        Call().fail(fmt::format("the side must be INNER or OUTER, but is {}", side));
    }
    return getComponentSize(component);
}

int getComponentWidth(int component) {
    return Call().get<ComponentObject>(component).size.width;
}

int getComponentHeight(int component) {
    return Call().get<ComponentObject>(component).size.height;
}

void setComponentText(int window, const std::string& title) {
    WindowObject& object = windowOf(Call(), window);
    object.title = title;
    if (object.screen) {
        object.screen->window().setTitle(title);
    }
}

std::string getComponentText(int window) {
    return windowOf(Call(), window).title;
}

void setComponentImage(int label, int graphics) {
    const Call call;
    call.get<GraphicsObject>(graphics);
    labelOf(call, label).graphics = graphics;
}

}  // namespace kouten::graphics3d
