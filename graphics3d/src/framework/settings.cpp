// The framework's settings. Those that belong to its window, renderer or lights are kept there.

#include <algorithm>

#include <limits>

#include <fmt/format.h>

#include <kouten/graphics3d.h>

#include "graphics3d/src/framework/state.h"
#include "graphics3d/src/objects.h"

namespace kouten::graphics3d {
namespace {

void requirePair(const Call& call, const std::vector<int>& numbers) {
    if (numbers.size() != 2) {
        call.fail(fmt::format("expected an array of 2 numbers, but it has {}", numbers.size()));
    }
}

void setMargin(const Call& call, int& margin, int pixels) {
    if (pixels < 0 || pixels > kMaxFrameSide) {
        call.fail(fmt::format("a margin must be from 0 to {}, but is {}", kMaxFrameSide, pixels));
    }
    margin = pixels;
    fitPicture(call);
}

Pixel& backgroundOf(const Call& call) {
    const FrameworkState& state = frameworkState();
    return state.back.is_on ? call.get<Renderer2DObject>(state.back.renderer).background
                            : call.get<RendererObject>(state.renderer).background;
}

int inMilliseconds(Clock::Duration duration) {
    return static_cast<int>(std::min<std::int64_t>(duration / std::chrono::milliseconds(1),
                                                   std::numeric_limits<int>::max()));
}

Clock::Duration waitLimit(int milliseconds) {
    return std::chrono::milliseconds(std::max(milliseconds, 0));
}

}  // namespace

int getRenderer() {
    return frameworkState().renderer;
}

int getGraphics() {
    return frameworkState().graphics;
}

int getWindow() {
    return frameworkState().window;
}

int getImageLabel() {
    return frameworkState().label;
}

std::vector<std::string> getMainArgument() {
    return currentContext().session.options.arguments;
}

void setWindowSize(int width, int height) {
    const Call call;
    call.guard([&] { setComponentSize(getWindow(), width, height); });
    fitPicture(call);
}

void setWindowSize(const std::vector<int>& size) {
    requirePair(Call(), size);
    setWindowSize(size[0], size[1]);
}

std::vector<int> getWindowSize() {
    return Call().guard([] { return getComponentSize(getWindow()); });
}

void setWindowLocation(int x, int y) {
    Call().guard([&] { setComponentLocation(getWindow(), x, y); });
}

void setWindowLocation(const std::vector<int>& location) {
    requirePair(Call(), location);
    setWindowLocation(location[0], location[1]);
}

std::vector<int> getWindowLocation() {
    return Call().guard([] { return getComponentLocation(getWindow()); });
}

void setWindowTitle(const std::string& title) {
    Call().guard([&] { setComponentText(getWindow(), title); });
}

std::string getWindowTitle() {
    return Call().guard([] { return getComponentText(getWindow()); });
}

void setMarginTop(int pixels) {
    setMargin(Call(), frameworkState().margin_top, pixels);
}

void setMarginBottom(int pixels) {
    setMargin(Call(), frameworkState().margin_bottom, pixels);
}

void setMarginLeft(int pixels) {
    setMargin(Call(), frameworkState().margin_left, pixels);
}

void setMarginRight(int pixels) {
    setMargin(Call(), frameworkState().margin_right, pixels);
}

int getMarginTop() {
    return frameworkState().margin_top;
}

int getMarginBottom() {
    return frameworkState().margin_bottom;
}

int getMarginLeft() {
    return frameworkState().margin_left;
}

int getMarginRight() {
    return frameworkState().margin_right;
}

void setBackgroundColor(int red, int green, int blue, int alpha) {
    setBackgroundColor({red, green, blue, alpha});
}

void setBackgroundColor(const std::vector<int>& rgba) {
    const Call call;
    backgroundOf(call) = call.color(rgba);
}

std::vector<int> getBackgroundColor() {
    const Pixel& color = backgroundOf(Call());
    return {color.begin(), color.end()};
}

void setMagnification(double magnification) {
    Call().guard([&] { setGraphics3DMagnification(getRenderer(), magnification); });
}

double getMagnification() {
    return Call().get<RendererObject>(getRenderer()).magnification;
}

void setDirectionalLightVector(double x, double y, double z) {
    Call().guard([&] { setLightLocation(frameworkState().directional_light, x, y, z); });
}

void setDirectionalLightVector(const std::vector<double>& vector) {
    const Vec3 toward = Call().triple(vector);
    setDirectionalLightVector(toward.x, toward.y, toward.z);
}

std::vector<double> getDirectionalLightVector() {
    return Call().guard([] { return getLightLocation(frameworkState().directional_light); });
}

void setDirectionalLightBrightness(double power) {
    Call().guard([&] { setLightBrightness(frameworkState().directional_light, power); });
}

void setAmbientLightBrightness(double power) {
    Call().guard([&] { setLightBrightness(frameworkState().ambient_light, power); });
}

double getDirectionalLightBrightness() {
    return Call().guard([] { return getLightBrightness(frameworkState().directional_light); });
}

double getAmbientLightBrightness() {
    return Call().guard([] { return getLightBrightness(frameworkState().ambient_light); });
}

void setFrameRate(double rate) {
    if (!(rate > 0)) {
        Call().fail(fmt::format("the rate must be above 0, but is {}", rate));
    }
    frameworkState().frame_rate = rate;
}

double getFrameRate() {
    return frameworkState().frame_rate;
}

void setAnimationWaitMin(int milliseconds) {
    frameworkState().shortest_wait = waitLimit(milliseconds);
}

void setAnimationWaitMax(int milliseconds) {
    frameworkState().longest_wait = waitLimit(milliseconds);
}

int getAnimationWaitMin() {
    return inMilliseconds(frameworkState().shortest_wait);
}

int getAnimationWaitMax() {
    return inMilliseconds(frameworkState().longest_wait);
}

double getCurrentFrameRate() {
    const double seconds = std::chrono::duration<double>(frameworkState().last_frame_time).count();
    return seconds > 0 ? 1 / seconds : getFrameRate();
}

int getLastFrameTime() {
    return inMilliseconds(frameworkState().last_frame_time);
}

void setAnimationState(bool is_running) {
    frameworkState().is_animating = is_running;
}

bool getAnimationState() {
    return frameworkState().is_animating;
}

void setMainLoopState(bool is_running) {
    frameworkState().is_looping = is_running;
}

bool getMainLoopState() {
    return frameworkState().is_looping;
}

void setPaintGraphics3DState(bool is_automatic) {
    frameworkState().paints_3d = is_automatic;
}

bool getPaintGraphics3DState() {
    return frameworkState().paints_3d;
}

void setPaintGraphics2DState(bool is_automatic) {
    frameworkState().paints_2d = is_automatic;
}

bool getPaintGraphics2DState() {
    return frameworkState().paints_2d;
}

}  // namespace kouten::graphics3d
