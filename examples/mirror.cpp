// A game: turn the mirror with the slider, and hold the beam on the drifting gem until it bursts.
// mirror.vcssl is the same program as a script. Given a number, it runs so many frames unseen.

#include <cmath>
#include <cstdio>
#include <numbers>
#include <string>

#include <kouten/graphics3d.h>

using namespace kouten::graphics3d;

constexpr int kGameFrames = 900;
constexpr int kChargeFrames = 12;
constexpr double kFirstAngle = 45.0;

int mirror, gem, gem_system, placed_gem;
int incoming, outgoing, slider;
int lamp, beam, bounce, normal, target, unused;

double angle = 0.0;
int frame = 0;
int charge = 0;
int score = 0;

void turnMirror(double degrees) {
    rotModelZ(mirror, (degrees - angle) * std::numbers::pi / 180);
    angle = degrees;
}

void restart() {
    frame = 0;
    charge = 0;
    score = 0;
    turnMirror(kFirstAngle);
    setComponentFloat(slider, kFirstAngle);
}

int addBeam(int renderer) {
    int line = newLinePolygon(0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.04);
    setPolygonColor(line, 255, 80, 70, 255);
    mountPolygon(line, renderer);
    return line;
}

void onStart(int renderer) {
    setWindowTitle("Mirror");
    setMarginTop(44);
    setBackgroundColor(20, 24, 34, 255);
    setBackgroundRendererState(true);
    setForegroundRendererState(true);
    setAmbientLightBrightness(1.2);
    moveView(renderer, 0.0, 1.2, 0.0);

    mirror = newBoxModel(1.4, 0.08, 1.0);
    setModelColor(mirror, 170, 210, 240, 255);
    mountModel(mirror, renderer);

    gem = newSphereModel(0.35, 0.35, 0.35, 6, 4);
    placed_gem = newModel(gem);
    gem_system = newCoordinate();
    mountCoordinate(gem_system, renderer);
    mountModel(gem, renderer, gem_system);

    incoming = addBeam(renderer);
    outgoing = addBeam(renderer);
    lamp = newVector(-5.0, 0.0, 0.0);
    beam = newVector();
    bounce = newVector();
    normal = newVector();
    target = newVector();
    unused = newVector();

    slider = newHorizontalSlider(10, 8, 660, 28, kFirstAngle, 10.0, 80.0);
    mountComponent(slider, getWindow());
    mountComponent(newButton(685, 8, 105, 28, "New game"), getWindow());
    restart();
}

// Follows the beam from the lamp by way of the mirror, and tells whether it ends on the gem.
bool shine(int renderer) {
    setVector(beam, 1.0, 0.0, 0.0);
    getModelIntersection(mirror, beam, lamp, bounce, normal);
    double twice = -2.0 * getVectorInnerProduct(beam, normal);
    scaleVector(normal, twice, twice, twice);
    moveVector(beam, normal);

    // A ray meets a model's own vertices, so it is cast at a copy in the world's coordinates.
    transformModel(gem, placed_gem, getWorldCoordinate(renderer));
    bool hit = getModelIntersection(placed_gem, beam, bounce, target, unused);
    if (!hit) {
        setVector(target, beam);
        setVectorLength(target, 20.0);
        moveVector(target, bounce);
    }
    setPolygonVertex(incoming, lamp, bounce);
    setPolygonVertex(outgoing, bounce, target);
    return hit;
}

void onUpdate(int renderer) {
    if (frame == kGameFrames) {
        return;
    }
    frame++;
    double phase = 0.012 * frame + 3.9 * score + 2.0;
    setCoordinateLocation(gem_system, 3.0 * std::sin(phase), 2.6 + 0.5 * std::cos(3.0 * phase),
                          0.0);
    spinCoordinateY(gem_system, 0.05);

    if (shine(renderer)) {
        charge++;
    }
    if (charge == kChargeFrames) {
        charge = 0;
        score++;
        std::printf("%d\t%d\n", frame, score);
    }
    setModelColor(gem, 60 + 16 * charge, 220, 140, 255);
}

void onPaint(int /*renderer*/) {
    int front = getForegroundRenderer();
    setDrawColor(front, 255, 255, 255, 255);
    setDrawFontSize(front, 28);
    drawText(front, 20, 40, "Score " + std::to_string(score));
    drawRectangle(front, 580, 22, 200, 14, false);
    drawRectangle(front, 580, 22, 200 - 200 * frame / kGameFrames, 14, true);
    if (frame == kGameFrames) {
        drawText(front, 330, 280, "Time is up");
    }
}

void onSliderMove(int /*id*/, double degrees) {
    turnMirror(degrees);
}

void onButtonClick(int /*id*/, const std::string& /*text*/) {
    restart();
}

int main(int argc, char** argv) {
    try {
        if (argc > 1) {
            setRunOptions({.headless = true, .frames = std::stoull(argv[1])});
        }
        setEventHandlers({.onButtonClick = onButtonClick, .onSliderMove = onSliderMove});
        return runFramework({.onStart = onStart, .onUpdate = onUpdate, .onPaint = onPaint});
    } catch (const std::exception& error) {
        std::fprintf(stderr, "%s\n", error.what());
        return 2;
    }
}
