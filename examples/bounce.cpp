// A ball drops on a ramp, and bounces between the walls of a yard. Space throws it in again.
// bounce.vcssl is the same program as a script. Given a number, it runs so many frames unseen.

#include <cstdio>
#include <numbers>
#include <string>
#include <vector>

#include <kouten/graphics3d.h>

using namespace kouten::graphics3d;

constexpr double kRadius = 0.15;
constexpr double kGravity = 6.0;
constexpr double kRestitution = 0.85;
constexpr double kStep = 1.0 / 30.0;

std::vector<int> blocks;
int ball, position, velocity;
int down, hit_point, hit_normal;
int frame = 0;

void addBlock(int renderer, double width, double height, double tilt, double x, double y) {
    int block = newBoxModel(width, height, 2.0);
    rotModelZ(block, tilt);
    moveModel(block, x, y, 0.0);
    setModelColor(block, 120, 170, 230, 255);
    mountModel(block, renderer);
    blocks.push_back(block);
}

void throwBall() {
    setVector(position, -1.5, 1.5, 0.0);
    setVector(velocity, 0.0, 0.0, 0.0);
}

// Turns the ball back if the block, seen along a direction, comes within its radius in this step.
void bounceOff(int block, int direction) {
    if (!getModelIntersection(block, direction, position, hit_point, hit_normal)) {
        return;
    }
    double approach = -getVectorInnerProduct(velocity, hit_normal);
    double gap = getVectorInnerProduct(position, hit_normal) -
                 getVectorInnerProduct(hit_point, hit_normal) - kRadius;
    if (approach > 0.0 && gap < approach * kStep) {
        setVectorLength(hit_normal, (1.0 + kRestitution) * approach);
        moveVector(velocity, hit_normal);
        std::printf("%d\t%.17g\t%.17g\n", frame, getVectorX(position), getVectorY(position));
    }
}

void onStart(int renderer) {
    setWindowTitle("Bounce");
    setBackgroundColor(24, 28, 36, 255);
    setAmbientLightBrightness(0.9);
    rotViewX(renderer, -0.25);

    addBlock(renderer, 6.0, 0.2, 0.0, 0.0, -1.8);
    addBlock(renderer, 0.2, 3.8, 0.0, -3.1, 0.0);
    addBlock(renderer, 0.2, 3.8, 0.0, 3.1, 0.0);
    addBlock(renderer, 2.0, 0.2, -std::numbers::pi / 12.0, -1.5, -0.4);

    int sphere = newSphereModel(kRadius, kRadius, kRadius, 24, 12);
    setModelColor(sphere, 255, 170, 60, 255);
    ball = newCoordinate();
    mountCoordinate(ball, renderer);
    mountModel(sphere, renderer, ball);

    position = newVector();
    velocity = newVector();
    down = newVector(0.0, -1.0, 0.0);
    hit_point = newVector();
    hit_normal = newVector();
    throwBall();
}

void onUpdate(int /*renderer*/) {
    frame++;
    moveVector(velocity, 0.0, -kGravity * kStep, 0.0);
    for (int block : blocks) {
        bounceOff(block, velocity);
        bounceOff(block, down);
    }
    moveVector(position, getVectorX(velocity) * kStep, getVectorY(velocity) * kStep, 0.0);
    setCoordinateLocation(ball, position);
}

void onKeyDown(int /*window*/, int key) {
    if (key == KEY_SPACE) {
        throwBall();
    }
}

int main(int argc, char** argv) {
    try {
        if (argc > 1) {
            setRunOptions({.headless = true, .frames = std::stoull(argv[1])});
        }
        setEventHandlers({.onKeyDown = onKeyDown});
        return runFramework({.onStart = onStart, .onUpdate = onUpdate});
    } catch (const std::exception& error) {
        std::fprintf(stderr, "%s\n", error.what());
        return 2;
    }
}
