#include <cmath>
#include <cstring>
#include <numbers>

#include <kouten/core/image.h>

#include "tests/cli/program_fixture.h"

namespace kouten::test {
namespace {

using Scans = Program;

/// Reads a scan's file from start to end.
class ScanFile {
public:
    ScanFile(const fs::path& path, std::string_view header_end) : bytes_(contentsOf(path)) {
        next_ = bytes_.find(header_end) + header_end.size();
        header_ = bytes_.substr(0, next_);
    }

    const std::string& header() const { return header_; }

    bool headerHas(std::string_view text) const { return header_.find(text) != std::string::npos; }

    std::size_t bytesLeft() const { return bytes_.size() - next_; }

    template <typename Number>
    double number() {
        Number value = 0;
        std::memcpy(&value, bytes_.substr(next_, sizeof value).data(),
                    std::min(sizeof value, bytesLeft()));
        next_ += sizeof value;
        return value;
    }

    template <typename Number>
    Vec3 vector() {
        return {number<Number>(), number<Number>(), number<Number>()};
    }

private:
    std::string bytes_;
    std::string header_;
    std::size_t next_;
};

TEST_F(Scans, NpyHoldsDepthAlongTheAxisTopRowFirstAcrossBands) {
    output("scan cube.obj --move 1,1,0 --from 0,0,5 --at 0,0,0 --fov-y 90 --size 600x256 -o d.NPY");
    ScanFile file("d.NPY", "\n");
    EXPECT_TRUE(
        file.header().starts_with(std::string_view("\x93NUMPY\1\0\x76\0{'descr': '<f4'", 25)));
    EXPECT_TRUE(file.headerHas("'shape': (256, 600)"));
    ASSERT_EQ(file.header().size(), 128U);
    ASSERT_EQ(file.bytesLeft(), 4U * 600 * 256);
    for (int y = 0; y < 256; ++y) {
        for (int x = 0; x < 600; ++x) {
            const bool is_on_cube = x >= 300 && x < 364 && y >= 64 && y < 128;
            ASSERT_EQ(file.number<float>(), is_on_cube ? 4 : INFINITY) << x << ", " << y;
        }
    }
}

TEST_F(Scans, ALidarGivesRanges) {
    const std::string scan =
        "scan cube.obj --from 0,0.5,0 --at 1,0.5,0 --lidar 2x1 --elevation -30,90 --type npy -o d ";
    output(scan);
    ScanFile file("d", "\n");
    EXPECT_TRUE(file.headerHas("(2, 1)"));
    EXPECT_NEAR(file.number<float>(), 0.5, 1e-6);
    EXPECT_NEAR(file.number<float>(), 2 / std::numbers::sqrt3, 1e-6);

    for (const std::string filter : {"--cull-back", "--ray-mask 2", "--max 0.4", "--min 0.6"}) {
        output(scan + filter);
        EXPECT_EQ(ScanFile("d", "\n").number<float>(), INFINITY) << filter;
    }
}

TEST_F(Scans, PngIsLightNearDarkFarAndBlackForNoReturn) {
    output(
        "scan cube.obj cube.obj --move 6,-2,0 --from 0,4,0 --at 0,0,0 --fov-y 60 --size 5x1 -o "
        "d.png");
    const Image picture = loadImage("d.png");
    ASSERT_EQ(picture.width(), 5);
    EXPECT_EQ(picture.at(1, 0), (Pixel{0, 0, 0, 255}));
    EXPECT_GT(picture.at(2, 0)[1], 200);
    EXPECT_GT(picture.at(3, 0)[1], 0);
    EXPECT_LT(picture.at(3, 0)[1], 60);
}

TEST_F(Scans, CloudsKeepSurveyCoordinates) {
    const std::string scan =
        "scan cube.obj --move 5e5,4000000.1,0 --from 5e5,4000005,0 --at 5e5,0,0 --fov-y 90 --size "
        "3x1 -o ";
    output(scan + "c.ply");
    ScanFile ply("c.ply", "end_header\n");
    EXPECT_TRUE(ply.headerHas("element vertex 1\nproperty double x\n"));
    EXPECT_TRUE(isNear(ply.vector<double>(), {5e5, 4000001.1, 0}, 1e-8));
    EXPECT_EQ(ply.vector<float>(), Vec3(0, 1, 0));
    EXPECT_EQ(ply.number<std::int32_t>(), 0);
    EXPECT_EQ(static_cast<int>(ply.number<std::int32_t>()) / 2, 2);
    EXPECT_EQ(ply.bytesLeft(), 0U);

    EXPECT_NE(run(scan + "c.pcd").err.find("float64"), std::string::npos);
    ScanFile pcd("c.pcd", "DATA binary\n");
    EXPECT_TRUE(pcd.headerHas("SIZE 8 8 8 4 4 4 4 4\n"));
    EXPECT_TRUE(std::isnan(pcd.vector<double>().x) && std::isnan(pcd.vector<float>().x));
    EXPECT_EQ(pcd.number<std::int32_t>(), -1);
    EXPECT_EQ(pcd.number<std::int32_t>(), -1);
    EXPECT_TRUE(isNear(pcd.vector<double>(), {5e5, 4000001.1, 0}, 1e-8));
}

TEST_F(Scans, PcdIsOrganisedAndTakesNoSecondPose) {
    output("scan cube.obj --from 0,0,-5 --at 0,0,0 --up 0,-1,0 --fov-y 20 --size 3x2 -o c.pcd");
    ScanFile pcd("c.pcd", "DATA binary\n");
    EXPECT_TRUE(pcd.headerHas("SIZE 4 4 4 4 4 4 4 4\n"));
    EXPECT_TRUE(pcd.headerHas("WIDTH 3\nHEIGHT 2\nVIEWPOINT 0 0 0 1 0 0 0\nPOINTS 6\n"))
        << pcd.header();
    ASSERT_EQ(pcd.bytesLeft(), 6U * 32);
    const double pixel = 4 * std::tan(std::numbers::pi / 18);
    EXPECT_TRUE(isNear(pcd.vector<float>(), {-pixel, -pixel / 2, -1}, 1e-6));
    EXPECT_EQ(pcd.vector<float>(), Vec3(0, 0, -1));
}

TEST_F(Scans, ImpossibleSensorsAreRefusedBeforeTheModelIsLoaded) {
    const std::string scan = "scan absent.obj --from 0,0,5 --at 0,0,0 ";
    expectRefusal("scan absent.obj --from 1,2,3 --at 1,2,3 -o d.npy", "same point as --from");
    expectRefusal("scan absent.obj --from 1,2,3 -o d.npy", "needs --at");
    expectRefusal(scan + "--fov-y 40 --size 4x4", "needs -o FILE");
    expectRefusal(scan + "--fov-y 40 --size 4x4 -o d.jpg", "end the name in .npy");
    expectRefusal(scan + "-o d.npy", "needs a sensor");
    expectRefusal(scan + "--fov-y 40 -o d.npy", "--fov-y needs --size");
    expectRefusal(scan + "--fov-y 40 --lidar 4x4 -o d.npy", "cannot be used together");
    expectRefusal(scan + "--fov-y 180 --size 4x4 -o d.npy", "below 180");
    expectRefusal(scan + "--fov-y 40 --size 0x4 -o d.npy", "--size \"0x4\"");
    expectRefusal(scan + "--fov-y 40 --size 20000x4 -o d.png", "16,384");
    expectRefusal(scan + "--fov-y 40 --size 100000x100000 -o d.npy", "too large");
    expectRefusal(scan + "--fov-y 40 --size 4x4 --up 0,0,0 -o d.npy", "--up");
    expectRefusal(scan + "--lidar 4x4 --elevation 10,-10 -o d.npy", "the lower first");
    EXPECT_EQ(fileCount(), 1);
}

}  // namespace
}  // namespace kouten::test
