#include <memory>
#include <vector>

#include "tests/renderer/canvas.h"

namespace kouten::test {
namespace {

class Points : public Canvas {
public:
    PointCloud& addCloud(const std::vector<Vec3>& positions, const std::vector<Pixel>& colors) {
        return frame.clouds.emplace_back(
            PointCloud{.positions = std::make_shared<const std::vector<Vec3>>(positions),
                       .colors = std::make_shared<const std::vector<Pixel>>(colors),
                       .pixel_size = 8});
    }
};

TEST_F(Points, KeepTheirOwnColoursUnlitAndFarFromTheOrigin) {
    const Vec3 far(5e9, 300, 5e9);
    frame.lights.clear();
    frame.camera.position += far;
    addCloud({far + Vec3(-1, 0, 0), far + Vec3(1, 0, 0), far + Vec3(0, 2, 0)},
             {{255, 0, 0, 255}, {0, 255, 0, 255}, {0, 0, 255, 255}});
    draw();
    EXPECT_TRUE(shows({-1, 0}, kRed) && shows({1, 0}, kGreen) && shows({0, 2}, kBlue));
    EXPECT_NEAR(area(), 50, 8);

    frame.clouds[0].clip = {far, {1, 0, 0}};
    draw();
    EXPECT_TRUE(shows({-1, 0}, kRed) && shows({1, 0}, kBlack));
}

TEST_F(Points, ShowOnASurfaceAndFromBehindOnlyByTheirOffset) {
    add(makeSquare(3), Color(0, 0, 1));
    addCloud({{-1, 0, 0}, {0, 0, -2}}, {{255, 0, 0, 255}, {0, 255, 0, 255}});
    draw();
    EXPECT_TRUE(shows({-1, 0}, kRed) && shows({0, 0}, kBlue));
    frame.clouds[0].depth_offset = -2;
    draw();
    EXPECT_TRUE(shows({0, 0}, kGreen));
}

TEST_F(Points, ADraftIsAnEvenSampleOfThem) {
    std::vector<Vec3> positions;
    for (int row = 0; row < 500; ++row) {
        for (int column = 0; column < 500; ++column) {
            positions.emplace_back(column / 125.0 - 2, row / 125.0 - 2, 0);
        }
    }
    addCloud(positions, std::vector<Pixel>(positions.size(), {255, 255, 255, 255})).pixel_size = 1;
    frame.is_draft = true;
    draw();
    EXPECT_NEAR(area(), 80 * 80, 200);
}

TEST_F(Points, AreRefusedWithoutAColourEach) {
    addCloud({Vec3(0)}, {});
    EXPECT_TRUE(isRefused("a colour for each", [&] { draw(); }));
}

}  // namespace
}  // namespace kouten::test
