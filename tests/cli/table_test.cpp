#include <algorithm>
#include <numeric>

#include "tests/cli/program_fixture.h"
#include "tests/cli/read_table.h"
#include "tests/support/random.h"

namespace kouten::test {
namespace {

using namespace std::string_literals;
using cli::TableKind;
using Tables = Program;

/// The table's contents, which must not depend on how it is cut.
TableContents readInChunks(std::string_view bytes, TableKind kind) {
    TableContents whole = readTable(bytes, kind, bytes.size());
    for (const std::size_t chunk_size : {1, 7}) {
        EXPECT_TRUE(readTable(bytes, kind, chunk_size) == whole) << bytes;
    }
    return whole;
}

void expectTwoPoints(std::string_view bytes) {
    const TableContents contents = readInChunks(bytes, TableKind::Points);
    EXPECT_EQ(contents.error, "") << bytes;
    EXPECT_EQ(contents.values, (std::vector{1.5, -2.0, 3.0, 4.0, 5.0, 6.0})) << bytes;
}

void expectFault(std::string_view bytes, std::string_view start,
                 TableKind kind = TableKind::Points) {
    const std::string error = readInChunks(bytes, kind).error;
    EXPECT_TRUE(error.starts_with(start)) << bytes << " gave: " << error;
}

TEST_F(Tables, ReadEverySeparatorAndSpelling) {
    expectTwoPoints("1.5 -2 3\n4 5 6");
    expectTwoPoints("  1.5,\t-2 , 3,\r4;5;6;\r\r");
    expectTwoPoints("1,5 -2 3\n4 ,5 ,6\n");
    expectTwoPoints("\"1,5\",\"-2\",\"3\"\n,4,5,6,,\n");
    expectTwoPoints(
        "+15E-1\t\t\u22122\t3.\u00a0\n\xEF\xBB\xBF"
        "4 5 6\n\x1A\0\0"s);
    expectTwoPoints("# a \"comment\n\n1.5 -2 3 # it's; fine\n;;\n\"# a, b\",,\n\t# c\n4,5,6 #\n");
    EXPECT_EQ(readInChunks("0,3,0 0,-1,0\n1,2,3; 4,5,6", TableKind::Rays).values,
              (std::vector<double>{0, 3, 0, 0, -1, 0, 1, 2, 3, 4, 5, 6}));
}

TEST_F(Tables, FollowTheirHeaders) {
    expectTwoPoints(
        "sep=;\nHall 2, east\n2024\nCount;2\n\nZ (m);Y [m];\"X\n(m)\"\n3;-2;1,5\n6;5;4\n");
    expectTwoPoints("id,x,y,z,note\n\"a,\"\"\n#b\",1.5,-2,3,5\" pipe, bent\nRay #2,4,5,6\n");
    expectTwoPoints("name\tx\ty\tz\n\t1.5\t-2\t3\nleft wall\t4\t5\t6\t\n");
    expectTwoPoints("x (m) y (m) z (m) note\n1.5 -2 3 two words\n4 5 6\n");
    expectTwoPoints("z,y,x\n3,-2,1.5\n\xEF\xBB\xBFz,y,x\n6,5,4\n");
    expectTwoPoints("n,x,y,z\n-,mm,[mm],(mm)\na,1.5,-2,3\nb,4,5,6\n");
    expectTwoPoints("sep=;\n1,5;-2;3\n4;5;6\n");
    expectTwoPoints("//X,Y,Z,R\n1.5,-2,3,0\n4,5,6,0\n");
    expectTwoPoints("# z y x\n3 -2 1.5\n6 5 4\n");
    expectTwoPoints("#,x,y,z\n0,1.5,-2,3\n1,4,5,6\n");
    expectTwoPoints("# columns are x y z\n1.5 -2 3\n4 5 6\n");
}

TEST_F(Tables, FollowALabelledHeaderInAComment) {
    for (const char* start : {"## ", "#Columns: ", "# columns are ", "# FIELDS = ", "# format:"}) {
        expectTwoPoints(start + "z y x\n3 -2 1.5\n6 5 4\n"s);
    }
    expectTwoPoints("# format x y z\n1.5 -2 3\n4 5 6\n");
    expectTwoPoints("# sorted by: z y x\n1.5 -2 3\n4 5 6\n");
}

TEST_F(Tables, KnowColumnsByTheirUsualNames) {
    for (const char* header : {"z_mm,y_mm,x_mm", "Z-coordinate,Y-coordinate,X-coordinate",
                               "pos.z,pos.y,pos.x", "Z座標,Y座標,X座標", "z,y,x\n---,---,---"}) {
        expectTwoPoints(header + "\n3,-2,1.5\n6,5,4\n"s);
    }
    expectTwoPoints("x_mm,x,y,z\n1500,1.5,-2,3\n4000,4,5,6\n");
    expectFault("x,y,-z\n1,2,3\n", "stdin:1: the header has no column named z");
    expectFault("x_mm,x_in,y,z\n1,2,3,4\n", "stdin:1: the header has more than one column named x");
    for (const char* header :
         {"# dx dy dz px py pz", "dir-x dir-y dir-z start-x start-y start-z"}) {
        EXPECT_EQ(readInChunks(header + "\n4 5 6 1 2 3\n"s, TableKind::Rays).values,
                  (std::vector<double>{1, 2, 3, 4, 5, 6}));
    }
}

TEST_F(Tables, NeitherInventNorDropARow) {
    expectTwoPoints(",0,1,2\n0,1.5,-2,3\n1,4,5,6\n");
    expectTwoPoints("\t0\t1\t2\n0\t1.5\t-2\t3\n1\t4\t5\t6\n");
    expectFault("0,1,2\n1,2,3\n", "stdin:1: \"0,1,2\" may be a point, or a header");
    expectFault("0;1;2;3;4;5\r\n", "stdin:1: \"0;1;2;3;4;5\" may be a ray", TableKind::Rays);
    EXPECT_EQ(readInChunks("x,y,z\n0,1,2\n", TableKind::Points).values.size(), 3U);
    EXPECT_EQ(readInChunks("0 1 2\n", TableKind::Points).values.size(), 3U);

    expectFault("id,x,y,z\n#1,0,3,0\n", "stdin:2: \"#1,0,3,0\" may be a point or a comment");
    expectFault("# id x y z\n#1 0 3 0\n", "stdin:2: \"#1 0 3 0\" may be a point or a comment");
    expectFault("id,x,y,z\n0,1,2,3\n#1,0,3,0\n", "stdin:3:");
    expectTwoPoints("id,x,y,z\n\"#1\",1.5,-2,3\n# 2,0,0,0\n#note\n3,4,5,6\n");
    expectTwoPoints("x,y,z,id\n1.5,-2,3,1\n#0,0,0,2\n4,5,6,3\n");
    expectFault("# z y x\n1 2 n/a\n4 5 6\n", "stdin:2:");
    expectFault("x,y,z,w\n1,5,2,3,\n", "stdin:2: expected 4 cells");
    expectFault("name,x,y,z\nHall 2,,,\n", "stdin:2: x is empty");
}

TEST_F(Tables, ARayKeepsToItsOwnRangeAndToThatOfTheFlags) {
    const std::string rays =
        "Max distance "
        "(m),ox,oy,oz,dx,dy,dz,min_distance_m\n3,0,0.5,5,0,0,-1,\n,0,0.5,5,0,0,-1,4.5\n"
        "inf,0,0.5,5,0,0,-1,0\n";
    const auto distances = [&](const std::string& flags) {
        std::vector<double> found;
        for (const Json& hit : rows("cast cube.obj --rays -" + flags, rays)) {
            found.push_back(hit.value("distance", -1.0));
        }
        return found;
    };
    EXPECT_EQ(distances(""), (std::vector<double>{-1, 6, 4}));
    EXPECT_EQ(distances(" --max 4.25"), (std::vector<double>{-1, -1, 4}));
    EXPECT_EQ(distances(" --min 5 --all"), (std::vector<double>{-1, 6, 6}));
    expectRefusal("cast cube.obj --rays -", "stdin:5: the range is 2 to 1",
                  rays + "1,0,0,5,0,0,1,2");
}

TEST_F(Tables, RefuseWhatMightBeMisread) {
    expectFault("1 2 3\r\n\r\n1 2\r\n", "stdin:3: expected 3 numbers (x y z), but found 2");
    expectFault("7 1 2 3\n", "stdin:1: expected 3 numbers");
    expectFault("1,2,3\n1,,3\n", "stdin:2: y is empty");
    expectFault("1,2,O\n1,2,3\n", "stdin:1: z is \"O\"");
    expectFault("1,2,3\n#N/A,2,3\n", "stdin:2: x is \"#N/A\"");
    expectFault("1;2;3\n######;2;3\n", "stdin:2: x is \"######\"");
    expectFault("1 2 3\n\0\0.5 2 3\n"s, "stdin:2: this is binary data");
    expectFault("1 2 nan\n", "stdin:1: z is nan, but must be finite");
    expectFault("1e51 2 3\n", "stdin:1: x is 1e+51");
    expectFault("1 2 3 0 -0 1e-999\n", "stdin:1: the direction is zero", TableKind::Rays);
    expectFault("0,5 3,25 0 0\n", "stdin:1: expected 6 numbers", TableKind::Rays);
    expectFault("x y z w\n1 2 3 4\n1 3 4\n", "stdin:3: expected 4 cells");
    expectFault("x,y,z\nn/a,n/a,n/a\n", "stdin:2: x is");
    expectFault("x,y,z,w\n1,500.5,2,3,4\n", "stdin:2: expected 4 cells");
    expectFault("n,x,y,z\n\"a\nb\",1,2,3\n\"c,1,2,3\n\"d,1,2,3\n", "stdin:4: a quote is opened");
    expectFault("n,x,y,z\na,1,2,3\nTotal,1,2,3\n", "stdin:3: \"Total\" looks like a row of totals");
    expectFault("n,x,y,z\na,1,2,3\nAverage,1,2,3\n", "stdin:3: \"Average\" looks like a row of");
}

TEST_F(Tables, RefuseThousandsThatLookLikeDecimals) {
    expectFault("\"1,500\",2,3\n", "stdin:1: x is \"1,500\", whose comma");
    expectFault("1,500\t2\t3\n1\t2\t3\n0.5\t2\t3\n", "stdin:3: the file has both");
    expectFault("0,5;2;3\n1.500;2;3\n", "stdin:2: the file has both");
    EXPECT_EQ(readInChunks("1,500;2;3", TableKind::Points).values.at(0), 1.5);
}

TEST_F(Tables, MayBeJsonLines) {
    expectTwoPoints("{\"z\": 3, \"x\": 1.5, \"y\": -2}\r\n\n{\"point\": [4, 5, 6], \"id\": \"a\"}");
    EXPECT_EQ(readInChunks(R"({"origin": [1, 2, 3], "direction": [4, 5, 6], "max_distance": null})",
                           TableKind::Rays)
                  .values,
              (std::vector<double>{1, 2, 3, 4, 5, 6}));
    EXPECT_EQ(readInChunks("{\"ray\":0,\"hit\":false}\n", TableKind::Points).values,
              std::vector<double>(3, INFINITY));

    expectFault("{\"point\": [1, 2, 3]}\n{\"id\": 2}\n", "stdin:2: the object needs one member");
    expectFault("{\"point\": [1, 2, 3]}\n{\"point\": [1, 2", "stdin:2: JSON rows must be");
    expectFault(R"({"point": [1, "2", 3]})", "stdin:1: y is nan");
}

TEST_F(Tables, NameWhatIsNoTable) {
    expectFault("", "stdin: there are no points");
    expectFault("PK\3\4...", "stdin: this is a workbook");
    expectFault("Title\nx,y,height\n1,2,3\n", "stdin:2: the header has no column named z");
    expectFault("x,y,z,X\n1,2,3,4\n", "stdin:1: the header has more than one column named x");
    expectFault("a,b,c\n1,2,3\n", "stdin:1: x is \"a\", which is not a number; text above");
}

TEST_F(Tables, GiveUpOnALineWithoutEnd) {
    for (const std::string start : {"", "1 2 3\n", "n,x,y,z\n\""}) {
        const std::string bytes = start + std::string(4 * cli::kMaxRecordSize, '1');
        const std::string error = readTable(bytes, TableKind::Points, 1 << 16).error;
        EXPECT_NE(error.find("the line is longer than 1 MiB"), std::string::npos) << error;
    }
}

/// Writes rays in a random one of the ways that people and spreadsheets do.
class RaySpeller {
public:
    explicit RaySpeller(Random& random)
        : random_(random),
          separator_(pick({",", ", ", ";", "\t", " ", "   "})),
          has_header_(random.integer(0, 1) == 0),
          has_commas_(separator_[0] != ',' && random.integer(0, 1) == 0),
          order_(has_header_ ? random.integer(6, 7) : 6) {
        std::iota(order_.begin(), order_.end(), 0);
        for (int i = 1; has_header_ && i < static_cast<int>(order_.size()); ++i) {
            std::swap(order_[i], order_[random.integer(0, i)]);
        }
    }

    std::string spell(const std::vector<double>& values) {
        std::string text;
        if (has_header_) {
            text = pick({"", "Survey of hall 2\n\n", "Exported;2024-05-01\r\n"});
            text += line({"ox", "OY", "Oz", "dx", "d_y", "DZ", "name"});
        }
        for (std::size_t first = 0; first < values.size(); first += 6) {
            std::vector<std::string> cells;
            for (std::size_t i = first; i < first + 6; ++i) {
                cells.push_back(number(values[i]));
            }
            cells.push_back(pick({"a", R"("b, c; ""d""")", "\"two\r\nlines\"", "7"}));
            text += line(cells) + pick({"", "", "", " \n", "# it's \"odd\n", ",,,,,\n"});
        }
        return encode(text);
    }

private:
    std::string pick(std::initializer_list<const char*> choices) {
        return choices.begin()[random_.integer(0, static_cast<int>(choices.size()) - 1)];
    }

    std::string number(double value) {
        std::string text =
            fmt::format(fmt::runtime(pick({"{}", "{:+}", "{:.17E}", "\"{}\""})), value);
        std::ranges::replace(text, '.', has_commas_ ? ',' : '.');
        return text;
    }

    std::string line(const std::vector<std::string>& cells) {
        std::string text;
        for (const int column : order_) {
            text += (text.empty() ? "" : separator_) + cells[column];
        }
        return text + pick({"\n", "\r\n", "\r"});
    }

    std::string encode(const std::string& text) {
        std::string bytes = pick({"", "\xEF\xBB\xBF", "\xFF\xFE", "\xFE\xFF"});
        if (bytes.size() != 2) {
            return bytes + text;
        }
        const bool is_little_endian = bytes[0] == '\xFF';
        for (const char c : text) {
            bytes += is_little_endian ? std::string{c, '\0'} : std::string{'\0', c};
        }
        return bytes;
    }

    Random& random_;
    std::string separator_;
    bool has_header_;
    bool has_commas_;
    std::vector<int> order_;
};

TEST_F(Tables, RespellingNeverChangesTheRaysOrTheOutput) {
    Random random(3);
    std::vector<double> values(std::size_t{6} * 8);
    std::string plain;
    for (std::size_t i = 0; i < values.size(); ++i) {
        values[i] = i % 5 == 0 ? random.integer(-8, 8) / 8.0 : random.uniform(-1.2, 1.2);
        plain += fmt::format("{}{}", values[i], i % 6 == 5 ? '\n' : ' ');
    }
    const std::string cast = "cast cube.obj --rays - --format csv";
    const std::string expected = output(cast, plain);

    for (int round = 0; round < 300; ++round) {
        const std::string bytes = RaySpeller(random).spell(values);
        const TableContents contents = readTable(bytes, TableKind::Rays, random.integer(1, 200));
        ASSERT_EQ(contents.error, "") << bytes;
        ASSERT_EQ(contents.values, values) << bytes;
        ASSERT_EQ(output(cast, bytes), expected) << bytes;
    }
}

}  // namespace
}  // namespace kouten::test
