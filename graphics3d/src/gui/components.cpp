#include <kouten/graphics3d/gui.h>

#include <utility>

#include <fmt/format.h>

#include "graphics3d/src/gui/desktop.h"
#include "graphics3d/src/gui/layout.h"
#include "graphics3d/src/gui/run_limits.h"

namespace kouten::graphics3d {
namespace {

void takeOffItsParent(const Call& call, int component) {
    if (const int id = std::exchange(call.get<ComponentObject>(component).parent, 0); id != 0) {
        auto& parent = call.get<ComponentObject>(id);
        std::erase(parent.children, component);
        layOutGrid(call.objects(), parent);
    }
}

ComponentObject& containerOf(const Call& call, int id) {
    auto& container = call.get<ComponentObject>(id);
    const bool is_panel = container.widget && container.widget->type == Widget::Type::GridPanel;
    return is_panel ? container : windowOf(call, id);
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
    takeOffItsParent(call, component);
    for (const int child : call.get<ComponentObject>(component).children) {
        call.get<ComponentObject>(child).parent = 0;
    }
    std::erase(currentContext().session.windows, component);
    call.objects().remove(component);
}

void mountComponent(int component, int parent) {
    const Call call;
    ComponentObject& container = containerOf(call, parent);
    if (findWindow(call.objects(), component) != nullptr) {
        call.fail(fmt::format("id {} is a window, which cannot be mounted", component));
    }
    for (int above = parent; above != 0; above = call.get<ComponentObject>(above).parent) {
        if (above == component) {
            call.fail(fmt::format("panel {} would be mounted on itself", component));
        }
    }

    takeOffItsParent(call, component);
    container.children.push_back(component);
    call.get<ComponentObject>(component).parent = parent;
    layOutGrid(call.objects(), container);
}

void demountComponent(int component, int parent) {
    const Call call;
    containerOf(call, parent);
    if (call.get<ComponentObject>(component).parent == parent) {
        takeOffItsParent(call, component);
    }
}

void paintComponent(int component) {
    const Call call;
    call.get<ComponentObject>(component);
    if (const int root = rootOf(call.objects(), component);
        findWindow(call.objects(), root) != nullptr) {
        showLatest(root);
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
    auto& object = call.get<ComponentObject>(component);
    const PixelSize size =
        object.widget ? widgetSize(call, width, height) : grantSize(call, width, height);
    const PixelSize old = std::exchange(object.size, size);
    layOutGrid(call.objects(), object);
    const WindowObject* const window = findWindow(call.objects(), component);
    if (window != nullptr && window->is_showing && size != old) {
        if (window->screen) {
            window->screen->window().setSize(window->toRealPixels(size));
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

void setComponentText(int component, const std::string& text) {
    const Call call;
    if (WindowObject* const window = findWindow(call.objects(), component)) {
        window->title = text;
        if (window->screen) {
            window->screen->window().setTitle(text);
        }
    } else {
        widgetOf(call, component).setText(text);
        layOutGrid(call.objects(), call.get<ComponentObject>(component));
    }
}

std::string getComponentText(int component) {
    const Call call;
    const WindowObject* const window = findWindow(call.objects(), component);
    return window != nullptr ? window->title : widgetOf(call, component).text;
}

void setComponentImage(int label, int graphics) {
    const Call call;
    call.get<GraphicsObject>(graphics);
    labelOf(call, label).graphics = graphics;
}

}  // namespace kouten::graphics3d
