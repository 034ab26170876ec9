// Rays and points from .npy, .pcd and .ply, and results to .npy and .ply.

#include <algorithm>
#include <cmath>
#include <cstring>

#include "tests/cli/program_fixture.h"
#include "tests/cli/read_table.h"

namespace kouten::test {
namespace {

using namespace std::string_literals;
using BinaryFiles = Program;

template <typename Number>
std::string packed(std::initializer_list<Number> numbers, bool is_big_endian = false) {
    std::string bytes;
    for (const Number number : numbers) {
        std::string own(reinterpret_cast<const char*>(&number), sizeof number);
        bytes += is_big_endian ? std::string(own.rbegin(), own.rend()) : own;
    }
    return bytes;
}

template <typename Number>
Number unpacked(const std::string& bytes, std::size_t offset) {
    Number number{};
    bytes.copy(reinterpret_cast<char*>(&number), sizeof number, offset);
    return number;
}

std::string npyFile(std::string_view type, std::string_view shape, const std::string& data,
                    std::string_view is_fortran = "False") {
    const std::string text = fmt::format("{{'descr': {}, 'fortran_order': {}, 'shape': {}, }}  \n",
                                         type, is_fortran, shape);
    return "\x93NUMPY\1\0"s + packed({static_cast<std::uint16_t>(text.size())}) + text + data;
}

/// Three points, each after a field of two bytes.
std::string pcdFile(std::string_view storage, const std::string& data) {
    return fmt::format(
        "# .PCD v0.7\nVERSION 0.7\nFIELDS tag x y z\nSIZE 1 4 4 4\nTYPE U F F F\nCOUNT 2 1 1 1\n"
        "WIDTH 1\nHEIGHT 3\nVIEWPOINT 9 9 9 1 0 0 0\nPOINTS 3\nDATA {}\n{}",
        storage, data);
}

/// LZF that has only runs of literal bytes.
std::string lzfBlock(const std::string& data) {
    std::string runs;
    for (std::size_t at = 0; at < data.size(); at += 32) {
        const std::string run = data.substr(at, 32);
        runs += static_cast<char>(run.size() - 1) + run;
    }
    return packed(
               {static_cast<std::uint32_t>(runs.size()), static_cast<std::uint32_t>(data.size())}) +
           runs;
}

/// Each has the point 1.5, -2, 3, a missing one, and 4, 5, 6.
std::vector<std::string> cloudFiles() {
    const std::string floats = packed<float>({1.5, -2, 3, NAN, NAN, NAN, 4, 5, 6});
    const std::string by_column = packed<float>({1.5, NAN, 4, -2, NAN, 5, 3, NAN, 6});
    const std::string tagged =
        "ab" + floats.substr(0, 12) + "cd" + floats.substr(12, 12) + "ef" + floats.substr(24);
    const std::string vertices =
        " 1.0\nelement vertex 3\nproperty short tag\nproperty float x\nproperty float y\nproperty "
        "float z\n";
    return {
        npyFile("'<f4'", "(3, 3)", floats),
        npyFile("'<f4'", "(1, 3, 3)", floats),
        npyFile("'<f4'", "(3L, 3L)", by_column, "True"),
        npyFile("'>f8'", "(3, 3)", packed<double>({1.5, -2, 3, 0, NAN, 0, 4, 5, 6}, true)),
        npyFile("[('', '|V2'), ('point', '<f4', (3,))]", "(3,)", tagged),
        npyFile("[('a', [('b', '|u1')], (2,)), ('X', '<f4'), ('Y', '<f4'), ('Z', '<f4')]", "(3,)",
                tagged),
        pcdFile("binary", tagged + std::string(100, '\0')),
        pcdFile("binary_compressed", lzfBlock("abcdef" + by_column)),
        pcdFile("ascii", "1 1 1.5 -2 3\r\n2 2 nan nan nan\r\n3 3 4 5 6\r\n"),
        "ply\nformat binary_little_endian" + vertices + "end_header\n" + tagged,
        "ply\nformat ascii" + vertices +
            "element face 1\nproperty list uchar int vertex_indices\nend_header\n0 1.5 -2 3\n0 nan "
            "nan nan\n0 4 5 6\n3 0 1 2\n",
    };
}

TEST_F(BinaryFiles, GiveEveryPointInItsPlace) {
    const std::vector<double> expected{1.5, -2, 3, INFINITY, INFINITY, INFINITY, 4, 5, 6};
    for (const std::string& bytes : cloudFiles()) {
        for (const std::size_t chunk_size : {1, 7, 1000}) {
            const TableContents contents = readTable(bytes, cli::TableKind::Points, chunk_size);
            EXPECT_EQ(contents.error, "") << bytes;
            EXPECT_EQ(contents.values, expected) << bytes;
        }
        const std::vector<Json> found = rows("nearest cube.obj --points -", bytes);
        ASSERT_EQ(found.size(), 3U);
        EXPECT_EQ(found[1], Json::parse(R"({"query":1})"));
        EXPECT_EQ(found[2]["query"], 2);
        EXPECT_NEAR(found[2]["distance"], std::sqrt(50), 1e-14);
    }
}

TEST_F(BinaryFiles, AreRefusedIfCutShortOrFollowedByMore) {
    for (const std::string& bytes : cloudFiles()) {
        const std::size_t end = bytes.find_last_not_of("\0\r\n"s);
        for (std::size_t size = 12; size <= end; ++size) {
            ASSERT_NE(readTable(bytes.substr(0, size), cli::TableKind::Points, 1000).error, "")
                << bytes.substr(0, size);
        }
        EXPECT_NE(readTable(bytes + "7 7 7 7 7\n", cli::TableKind::Points, 1000).error, "")
            << bytes;
    }
}

TEST_F(BinaryFiles, NameWhatIsWrongWithThem) {
    const std::string nearest = "nearest cube.obj --points -";
    const std::string zeros(96, '\0');
    expectRefusal(nearest, "shape is (3, 4), but points need (n, 3)",
                  npyFile("'<f8'", "(3, 4)", zeros));
    expectRefusal(nearest, "x is not a float32", npyFile("'<c16'", "(2, 3)", zeros));
    expectRefusal(nearest, "Python objects", npyFile("'|O'", "(2, 3)", zeros));
    expectRefusal(nearest, "Fortran order", npyFile("'<f8'", "(2, 2, 3)", zeros, "True"));
    expectRefusal(nearest, "too short", npyFile("'<f8'", "(1000000000000000000, 3)", zeros));
    expectRefusal(nearest, "no column named z",
                  npyFile("[('x', '<f8'), ('y', '<f8')]", "(6,)", zeros));
    expectRefusal(nearest, "damaged",
                  pcdFile("binary_compressed", packed<std::uint32_t>({2, 42}) + "\xFF\xFF"));
    expectRefusal(
        "cast cube.obj --rays -", "stdin: ray 1: the direction is zero",
        npyFile("'<i2'", "(2, 6)", packed<std::int16_t>({0, 0, 5, 0, 0, -1, 0, 0, 5, 0, 0, 0})));
}

TEST_F(BinaryFiles, NpyResultsHaveTheFieldsOfJson) {
    save("t.obj", "v 0 0 0\nv 4 0 0\nv 0 4 0\ng é\nf 1 2 3\n");
    output("cast t.obj --rays - -o hits.npy", "1 2 3 0 0 -7\n9 9 9 0 0 1");
    const std::string bytes = contentsOf("hits.npy");
    const std::size_t start = 10 + unpacked<std::uint16_t>(bytes, 8);
    EXPECT_EQ(start % 64, 0U);
    EXPECT_TRUE(bytes.substr(10).starts_with(
        "{'descr': [('ray', '<i8'), ('hit', '|b1'), ('distance', '<f8'), ('point', '<f8', (3,)), "
        "('normal', '<f8', (3,)), ('front_face', '|b1'), ('object', '<i4'), ('face', '<i4'), "
        "('triangle', '<i4'), ('u', '<f8'), ('v', '<f8'), ('part', '<U2'), ('material', '<U1')], "
        "'fortran_order': False, 'shape': (2,), }"));
    EXPECT_EQ(bytes.substr(start),
              packed<std::int64_t>({0}) + '\1' + packed<double>({3, 1, 2, 0, 0, 0, 1}) + '\1' +
                  packed({0, 0, 0}) + packed({0.25, 0.5}) + packed({0xE9, 0, 0}) +
                  packed<std::int64_t>({1}) + '\0' +
                  packed<double>({INFINITY, NAN, NAN, NAN, NAN, NAN, NAN}) + '\0' +
                  packed({-1, -1, -1}) + packed<double>({NAN, NAN}) + packed({0, 0, 0}));

    const std::string info = output("info cube.obj --format npy");
    EXPECT_NE(info.find("('obb', [('center', '<f8', (3,)), ('axes', '<f8', (3,3,)), "),
              std::string::npos);
    const std::string pair = output("collide cube.obj cube.obj --format npy");
    EXPECT_NE(pair.find("('normal', '<f8', (3,))], (4,))]"), std::string::npos);
}

TEST_F(BinaryFiles, PlyResultsAreTheHitsWithTheirNumbers) {
    const std::string bytes =
        output("cast cube.obj --rays - --format ply", "9 9 9 0 0 1\n0.5 0.25 5 0 0 -1");
    const std::string header =
        "element vertex 1\nproperty float x\nproperty float y\nproperty float z\n"
        "property float nx\nproperty float ny\nproperty float nz\nproperty double ray\n"
        "property double distance\nproperty uchar front_face\nproperty int object\n"
        "property int face\nproperty int triangle\nproperty double u\nproperty double "
        "v\nend_header\n";
    ASSERT_NE(bytes.find(header), std::string::npos) << bytes;
    const std::string vertex = bytes.substr(bytes.find(header) + header.size());
    EXPECT_EQ(vertex.size(), 69U);
    EXPECT_TRUE(vertex.starts_with(packed<float>({0.5, 0.25, 1, 0, 0, 1}) + packed<double>({1, 4}) +
                                   '\1' + packed({0, 4})));
}

TEST_F(BinaryFiles, OurOwnScansAndResultsAreReadBackAsPoints) {
    // Of each kind of file: how many rows it has, when the middle ray of three hits.
    const auto expect_rows = [](const std::string& name, std::size_t count) {
        const std::vector<Json> found = rows("nearest cube.obj --scale 0.5 --points " + name);
        ASSERT_EQ(found.size(), count) << name;
        EXPECT_EQ(found[count / 2]["distance"], 0.5) << name;
        EXPECT_EQ(found[0].contains("distance"), count == 1) << name;
    };
    for (const std::string name : {"scan.ply", "scan.pcd"}) {
        output("scan cube.obj --from 0,0,5 --at 0,0,0 --fov-y 90 --size 3x1 -o " + name);
        expect_rows(name, name.ends_with("ply") ? 1 : 3);
    }
    for (const std::string name : {"a.ply", "a.npy", "a.csv"}) {
        output("cast cube.obj --rays - -o " + name, "9 0 5 0 0 -1\n0 0 5 0 0 -1\n0 9 5 0 0 -1\n");
        expect_rows(name, name.ends_with("ply") ? 1 : 3);
        output("nearest cube.obj --points scan.pcd -o " + name);
        expect_rows(name, name.ends_with("ply") ? 1 : 3);
    }
}

TEST_F(BinaryFiles, AllHitsComeInOrderWhenTheyOutgrowABlock) {
    constexpr int kLayers = 300;
    constexpr int kRays = 400;
    std::string model;
    for (int i = 0; i < kLayers; ++i) {
        model += fmt::format("v 0 0 {0}\nv 4 0 {0}\nv 0 4 {0}\nf -3 -2 -1\n", i);
    }
    save("layers.obj", model);
    std::string rays;
    for (int i = 0; i < kRays; ++i) {
        rays += "1 1 -1 0 0 1\n";
    }

    const std::string bytes = output("cast layers.obj --rays - --all --format npy", rays);
    const std::size_t start = 10 + unpacked<std::uint16_t>(bytes, 8);
    const std::size_t size = (bytes.size() - start) / (std::size_t{kLayers} * kRays);
    EXPECT_NE(bytes.find(fmt::format("'shape': ({},)", kLayers * kRays)), std::string::npos);
    for (int i = 0; i < kLayers * kRays; ++i) {
        ASSERT_EQ(unpacked<std::int64_t>(bytes, start + i * size), i / kLayers);
        ASSERT_EQ(unpacked<double>(bytes, start + i * size + 9), i % kLayers + 1);
    }
}

}  // namespace
}  // namespace kouten::test
