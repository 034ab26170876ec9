#include "tests/models/obj_support.h"

namespace kouten::test {
namespace {

/// Whether a file is refused for its fourth line, with a cause that starts with these words.
::testing::AssertionResult isRefusedLine(std::string_view cause, std::string_view line) {
    return isRefusedObj(fmt::format("t.obj:4: {}", cause),
                        fmt::format("{}{}\nf 1 2 3\n", three_vertices, line));
}

TEST(ObjRefusal, BadPositions) {
    EXPECT_TRUE(isRefusedLine("the coordinate \"nan\" is not a finite", "v 0 nan 0"));
    EXPECT_TRUE(isRefusedLine("the coordinate \"1.#INF00\" is not a finite", "v 0 0 1.#INF00"));
    EXPECT_TRUE(isRefusedLine("the coordinate \"1e51\" is beyond the limit", "v 1e51 0 0"));
    EXPECT_TRUE(isRefusedLine("\"1.5mm\" is not a number", "v 1.5mm 0 0"));
    EXPECT_TRUE(isRefusedLine("\"3v\" is not a number", "v 1 2 3v 4 5 6"));
    EXPECT_TRUE(isRefusedLine("the comma in \"1,250\"", "v 1,250 0.5 0"));
    EXPECT_TRUE(isRefusedLine("a vertex has only 2", "v 1 2"));
}

TEST(ObjRefusal, BadIndices) {
    EXPECT_TRUE(isRefusedLine("vertex index 0", "f 0 1 2"));
    EXPECT_TRUE(isRefusedLine("vertex index 4 is out of range: the file has 3", "f 1 2 4"));
    EXPECT_TRUE(isRefusedLine("vertex index -4", "f 1 2 -4\nv 1 1 1"));
    EXPECT_TRUE(isRefusedLine("vertex index \"4294967299\"", "f 1 2 4294967299"));
    for (const char* corner : {"3x", "2.5", "1-2", "-", "/1", "1/1/1/1", "1,2", "nan", "3/-"}) {
        EXPECT_TRUE(isRefusedLine("a face's corner", fmt::format("f 1 2 {} 3", corner)));
    }
}

TEST(ObjRefusal, DamagedLines) {
    EXPECT_TRUE(isRefusedLine("\"v-1\" is not a keyword", "v-1 0 0"));
    EXPECT_TRUE(isRefusedLine("\"ï»¿v\" is not a keyword", "ï»¿v 1 0 0"));
    EXPECT_TRUE(isRefusedLine("the line starts with the number", "4 5 6"));
    EXPECT_TRUE(isRefusedLine("a block of zero bytes", "v 1 1 1.5" + std::string(512, '\0')));

    const std::string utf16 = bytesOf(std::u16string(u"v 1 1 1"), false);
    EXPECT_TRUE(isRefusedObj("mixes encodings", std::string(300, '#') + '\n' + utf16));
}

TEST(ObjRefusal, AFileCutInItsLastFace) {
    const std::string start = three_vertices + "vt 0 0\nvn 0 0 1\nf 1 2 3\n";
    const std::string last = "f 1/1/1 2/1/1 \\\n3/1/1";
    for (std::size_t size = 1; size < last.size(); ++size) {
        EXPECT_TRUE(isRefusedObj("t.obj:7: ", start + last.substr(0, size))) << size;
    }
    EXPECT_TRUE(isRefusedObj("cut short", start + "f 1 2 3 \\\n"));
    EXPECT_EQ(parsed(start + last).faces.size(), 2);
}

TEST(ObjRefusal, TooManyCorners) {
    std::string text = three_vertices + "f";
    for (int corner = 0; corner <= 1'000'000; ++corner) {
        text += " 1";
    }
    EXPECT_TRUE(isRefusedObj("1000001 corners, and the limit is 1000000", text + '\n'));
}

TEST(ObjRefusal, FilesWithoutFaces) {
    EXPECT_TRUE(isRefusedObj("empty", ""));
    EXPECT_TRUE(isRefusedObj("empty", "\xEF\xBB\xBF"));
    EXPECT_TRUE(isRefusedObj("empty", "# nothing was selected\nmtllib a.mtl\n"));
    EXPECT_TRUE(isRefusedObj("point cloud", three_vertices));
    EXPECT_TRUE(isRefusedObj(":4: there are no faces, only lines", three_vertices + "l 1 2\n"));
    EXPECT_TRUE(isRefusedObj("free-form", three_vertices + "cstype bezier\n"));
    EXPECT_TRUE(isRefusedObj("MTL material file", "newmtl a\nKd 1 0 0\n"));
    EXPECT_TRUE(isRefusedObj("starts with \"Not\"", "Not Found"));
}

TEST(ObjRefusal, OtherKindsOfFileAreNamed) {
    EXPECT_TRUE(isRefusedObj("HTML", "\n\n<!DOCTYPE html>\n<html>"));
    EXPECT_TRUE(isRefusedObj("Git LFS", "version https://git-lfs.github.com/spec/v1\n"));
    EXPECT_TRUE(isRefusedObj("STL", "solid cube\nfacet normal 0 0 1\n"));
    EXPECT_TRUE(isRefusedObj("binary STL", std::string(80, ' ') + '\1' + std::string(53, '\0')));
    EXPECT_TRUE(isRefusedObj("PLY", "ply\r\nformat ascii 1.0\r\n"));
    EXPECT_TRUE(isRefusedObj("object file", "\x64\x86\x03"));
    EXPECT_TRUE(isRefusedObj("ZIP", "PK\x03\x04"));
    EXPECT_TRUE(isRefusedObj("binary data", "MM\x01\x02\x03\x04"));
    EXPECT_TRUE(isRefusedObj("zero bytes", std::string(5000, '\0')));
}

TEST(ObjRefusal, PathsThatAreNoFiles) {
    const ModelFolder folder;
    EXPECT_TRUE(isRefused("folder", [&] { loadObj(folder.path()); }));
    EXPECT_TRUE(isRefused("no\\n.obj: cannot open it: No such file",
                          [&] { loadObj(folder.path() / "no\n.obj"); }));
}

}  // namespace
}  // namespace kouten::test
