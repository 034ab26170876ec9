#include <kouten/graphics3d/vectors.h>

#include <cmath>

#include "core/src/geometry/vectors.h"
#include "graphics3d/src/mounting.h"
#include "graphics3d/src/objects.h"

namespace kouten::graphics3d {
namespace {

int addNewVector(const Call& call, const Vec3& value) {
    VectorObject vector;
    vector.value = value;
    return call.add(vector);
}

}  // namespace

int newVector() {
    return addNewVector(Call(), Vec3(0));
}

int newVector(double x, double y, double z) {
    return addNewVector(Call(), {x, y, z});
}

int newVector(const std::vector<double>& xyz) {
    const Call call;
    return addNewVector(call, call.triple(xyz));
}

int newVector(int vector) {
    return addCopy<VectorObject>(Call(), vector);
}

void mountVector(int vector, int renderer) {
    mount(Call(), Kind::Vector, vector, renderer);
}

void mountVector(int vector, int renderer, int system) {
    mount(Call(), Kind::Vector, vector, renderer, system);
}

int demountVector(int vector, int renderer) {
    return demount(Call(), Kind::Vector, vector, renderer);
}

int demountVector(int vector, int renderer, int system) {
    return demount(Call(), Kind::Vector, vector, renderer, system);
}

void deleteVector(int vector) {
    deleteMountable(Call(), Kind::Vector, vector);
}

void setVector(int vector, double x, double y, double z) {
    Call().vector(vector) = {x, y, z};
}

void setVector(int vector, const std::vector<double>& xyz) {
    const Call call;
    call.vector(vector) = call.triple(xyz);
}

void setVector(int vector, int source) {
    const Call call;
    call.vector(vector) = call.vector(source);
}

void setVectorX(int vector, double x) {
    Call().vector(vector).x = x;
}

void setVectorY(int vector, double y) {
    Call().vector(vector).y = y;
}

void setVectorZ(int vector, double z) {
    Call().vector(vector).z = z;
}

double getVectorX(int vector) {
    return Call().vector(vector).x;
}

double getVectorY(int vector) {
    return Call().vector(vector).y;
}

double getVectorZ(int vector) {
    return Call().vector(vector).z;
}

void setVectorLength(int vector, double length) {
    Vec3& value = Call().vector(vector);
    if (value != Vec3(0)) {
        value = unitVector(value) * length;
    }
}

double getVectorLength(int vector) {
    // The plain root is what a script's own sqrt gives, but its square may leave double's range.
    const Vec3 value = Call().vector(vector);
    const double square = lengthSquared(value);
    return std::isnormal(square) ? std::sqrt(square)
                                 : std::hypot(std::hypot(value.x, value.y), value.z);
}

double getVectorInnerProduct(int a, int b) {
    const Call call;
    return glm::dot(call.vector(a), call.vector(b));
}

void getVectorCrossProduct(int a, int b, int out) {
    const Call call;
    call.vector(out) = glm::cross(call.vector(a), call.vector(b));
}

int getVectorCrossProduct(int a, int b) {
    const Call call;
    return addNewVector(call, glm::cross(call.vector(a), call.vector(b)));
}

}  // namespace kouten::graphics3d
