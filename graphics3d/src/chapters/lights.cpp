#include <kouten/graphics3d/lights.h>

#include "graphics3d/src/arguments.h"
#include "graphics3d/src/mounting.h"

namespace kouten::graphics3d {
namespace {

int addNewLight(const Call& call, LightKind kind, const Vec3& location, double power) {
    LightObject light;
    light.kind = kind;
    light.location = call.finite(location, "the location");
    light.power = call.finite(power, "the power");
    return call.add(light);
}

}  // namespace

int newDirectionalLight(double x, double y, double z, double power) {
    return addNewLight(Call(), LightKind::Directional, {x, y, z}, power);
}

int newLight(double x, double y, double z, double power) {
    return addNewLight(Call(), LightKind::Directional, {x, y, z}, power);
}

int newPointLight(double x, double y, double z, double power) {
    return addNewLight(Call(), LightKind::Point, {x, y, z}, power);
}

int newAmbientLight(double x, double y, double z, double power) {
    return addNewLight(Call(), LightKind::Ambient, {x, y, z}, power);
}

int newLight(int light) {
    return addCopy<LightObject>(Call(), light);
}

void mountLight(int light, int renderer) {
    mount(Call(), Kind::Light, light, renderer);
}

void mountLight(int light, int renderer, int system) {
    mount(Call(), Kind::Light, light, renderer, system);
}

int demountLight(int light, int renderer) {
    return demount(Call(), Kind::Light, light, renderer);
}

int demountLight(int light, int renderer, int system) {
    return demount(Call(), Kind::Light, light, renderer, system);
}

void deleteLight(int light) {
    deleteMountable(Call(), Kind::Light, light);
}

void setLightBrightness(int light, double power) {
    const Call call;
    call.get<LightObject>(light).power = call.finite(power, "the power");
}

double getLightBrightness(int light) {
    return Call().get<LightObject>(light).power;
}

void setLightColor(int light, int red, int green, int blue, int alpha) {
    setLightColor(light, {red, green, blue, alpha});
}

void setLightColor(int light, const std::vector<int>& rgba) {
    const Call call;
    call.get<LightObject>(light).color = call.color(rgba);
}

std::vector<double> getLightColor(int light) {
    const Pixel color = Call().get<LightObject>(light).color;
    return {color.begin(), color.end()};
}

void setLightLocation(int light, double x, double y, double z) {
    const Call call;
    call.get<LightObject>(light).location = call.finite({x, y, z}, "the location");
}

void setLightLocation(int light, int vector) {
    const Call call;
    call.get<LightObject>(light).location = call.finite(call.vector(vector), "the location");
}

std::vector<double> getLightLocation(int light) {
    return toArray(Call().get<LightObject>(light).location);
}

void getLightLocation(int light, int out) {
    const Call call;
    call.vector(out) = call.get<LightObject>(light).location;
}

}  // namespace kouten::graphics3d
