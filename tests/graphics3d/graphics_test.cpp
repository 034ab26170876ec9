#include <sys/resource.h>

#include <csignal>
#include <filesystem>
#include <fstream>
#include <iterator>

#include "tests/graphics3d/studio.h"
#include "tests/support/expectations.h"
#include "tests/support/scratch_folder.h"

namespace kouten::graphics3d {
namespace {

class Pictures : public ::testing::Test {
public:
    static Array3<int> gradient() {
        Array3<int> pixels(24, Array2<int>(32));
        for (int y = 0; y < 24; ++y) {
            for (int x = 0; x < 32; ++x) {
                pixels[y][x] = {8 * x, 10 * y, 77, 255};
            }
        }
        return pixels;
    }

    static std::string bytesOf(const std::string& path) {
        std::ifstream file(path, std::ios::binary);
        return {std::istreambuf_iterator<char>(file), {}};
    }

    Context context;
    test::ScratchFolder folder;
    std::string path = folder.path() / "picture";
    int graphics = newGraphics(gradient());
};

TEST_F(Pictures, AreMadeCopiedAndDeleted) {
    const int copy = newGraphics(graphics);
    const int renderer = newGraphics3DRenderer(5, 4, graphics);
    EXPECT_EQ(getGraphicsPixel(graphics), Array3<int>(4, Array2<int>(5, {0, 0, 0, 0})));
    setGraphics3DSize(renderer, 7, 6);
    EXPECT_EQ(getGraphicsWidth(graphics), 7);
    EXPECT_EQ(getGraphicsHeight(graphics), 6);
    EXPECT_EQ(getGraphicsPixel(copy), gradient());

    const int empty = newGraphics();
    EXPECT_EQ(getGraphicsWidth(empty), 0);
    EXPECT_TRUE(getGraphicsPixel(empty).empty());
    EXPECT_TRUE(test::isRefused("is empty", [&] { exportGraphics(empty, path, "PNG"); }));

    deleteGraphics(graphics);
    EXPECT_TRUE(test::isRefused("getGraphicsWidth: ", [&] { getGraphicsWidth(graphics); }));
    EXPECT_TRUE(test::isRefused("paintGraphics3D: ", [&] { paintGraphics3D(renderer); }));
    EXPECT_TRUE(test::isRefused("newGraphics: " + path, [&] { newGraphics(path); }));
    EXPECT_TRUE(test::isRefused("one row", [] { newGraphics(Array3<int>{{{0, 0, 0, 0}}, {}}); }));
}

TEST_F(Pictures, AreExportedInEachFormat) {
    exportGraphics(graphics, path, "PNG");
    EXPECT_TRUE(bytesOf(path).starts_with("\x89PNG"));
    EXPECT_EQ(getGraphicsPixel(newGraphics(path)), gradient());

    exportGraphics(graphics, path, "bmp");
    EXPECT_TRUE(bytesOf(path).starts_with("BM"));
    EXPECT_EQ(getGraphicsPixel(newGraphics(path)), gradient());

    exportGraphics(graphics, path, "JPEG", 10);
    const std::size_t coarse = bytesOf(path).size();
    exportGraphics(graphics, path, "JPEG", 100);
    EXPECT_TRUE(bytesOf(path).starts_with("\xff\xd8"));
    EXPECT_GT(bytesOf(path).size(), coarse);
    EXPECT_TRUE(isColor(loadImage(path).at(20, 10), {160, 100, 77, 255}, 3));

    const std::string link = folder.path() / "link";
    std::filesystem::create_symlink(path, link);
    exportGraphics(graphics, link, "BMP");
    EXPECT_TRUE(bytesOf(path).starts_with("BM"));

    // A link is followed even if its file is yet to be made.
    std::filesystem::remove(path);
    exportGraphics(graphics, link, "PNG");
    EXPECT_TRUE(std::filesystem::is_symlink(link));
    EXPECT_TRUE(bytesOf(path).starts_with("\x89PNG"));
}

TEST_F(Pictures, LeaveAFileAloneIfTheyCannotBeExported) {
    folder.write("picture", "precious");
    EXPECT_TRUE(test::isRefused("PNG, JPEG or BMP", [&] { exportGraphics(graphics, path, "X"); }));
    EXPECT_TRUE(test::isRefused("quality", [&] { exportGraphics(graphics, path, "JPEG", 101); }));
    EXPECT_TRUE(test::isRefused("exportGraphics: " + path + "/inner: cannot write",
                                [&] { exportGraphics(graphics, path + "/inner", "PNG"); }));
    EXPECT_TRUE(
        test::isRefused("cannot write", [&] { exportGraphics(graphics, folder.path(), "PNG"); }));

    // A limit on the size of files stands in for a full disk.
    rlimit usual{};
    getrlimit(RLIMIT_FSIZE, &usual);
    const rlimit tight{100, usual.rlim_max};
    const auto usual_handler = std::signal(SIGXFSZ, SIG_IGN);
    setrlimit(RLIMIT_FSIZE, &tight);
    const auto refusal =
        test::isRefused("cannot write", [&] { exportGraphics(graphics, path, "BMP"); });
    setrlimit(RLIMIT_FSIZE, &usual);
    std::signal(SIGXFSZ, usual_handler);
    EXPECT_TRUE(refusal);

    EXPECT_EQ(bytesOf(path), "precious");
    EXPECT_EQ(std::distance(std::filesystem::directory_iterator(folder.path()), {}), 1);
}

}  // namespace
}  // namespace kouten::graphics3d
