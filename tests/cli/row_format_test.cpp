#include <cmath>
#include <limits>

#include "app/cli/output/row_writer.h"
#include "app/cli/output/spelling.h"
#include "tests/cli/program_fixture.h"
#include "tests/support/random.h"

namespace kouten::test {
namespace {

using cli::FieldKind;
using cli::Format;

/// A full row, one that ends inside an object, and one of nulls.
std::string sampleRows(Format kind, const cli::TextScale& scale = {}) {
    const cli::RowFormat format(kind,
                                {{"n", FieldKind::Index},
                                 {"name", FieldKind::Name},
                                 {"a.size", FieldKind::Length},
                                 {"a.b.at", FieldKind::Point},
                                 {"ok", FieldKind::Flag}},
                                scale);
    cli::RowWriter rows(format);
    rows.index(0)
        .name(format.spell("壁"))
        .number(0.1 + 0.2)
        .vector({-0.0, 1e-17, -2.5})
        .flag(true)
        .endRow();
    if (kind != Format::Record) {
        rows.index(1).name(format.spell("")).number(2).endRow();
        rows.index(2).name(format.spell("x")).number(std::nan(""));
        rows.vector(Vec3(std::numeric_limits<double>::infinity())).flag(false).endRow();
    }
    return format.header() + std::string(rows.text());
}

TEST(RowFormats, Json) {
    EXPECT_EQ(
        sampleRows(Format::Json),
        R"({"n":0,"name":"壁","a":{"size":0.30000000000000004,"b":{"at":[0,1e-17,-2.5]}},"ok":true}
{"n":1,"name":"","a":{"size":2}}
{"n":2,"name":"x","a":{"size":null,"b":{"at":null}},"ok":false}
)");
}

/// Rows with a full list of numbers, and a last list of 0, 1 and 2 objects.
std::string rowsWithLists(Format kind) {
    std::vector<cli::Field> fields{{"n", FieldKind::Index}};
    cli::addList(fields, "box.sides", 2, {{"", FieldKind::Number}});
    cli::addList(fields, "marks", 2, {{"at", FieldKind::Index}, {"ok", FieldKind::Flag}});
    const cli::RowFormat format(kind, fields);
    cli::RowWriter rows(format);
    for (std::size_t count = 0; count <= 2; ++count) {
        rows.index(count).number(3).number(4);
        for (std::size_t mark = 0; mark < count; ++mark) {
            rows.index(mark).flag(true);
        }
        rows.endRow();
    }
    return format.header() + std::string(rows.text());
}

TEST(RowFormats, Lists) {
    EXPECT_EQ(rowsWithLists(Format::Json), R"({"n":0,"box":{"sides":[3,4]},"marks":[]}
{"n":1,"box":{"sides":[3,4]},"marks":[{"at":0,"ok":true}]}
{"n":2,"box":{"sides":[3,4]},"marks":[{"at":0,"ok":true},{"at":1,"ok":true}]}
)");
    EXPECT_EQ(rowsWithLists(Format::Csv),
              "n,box_sides_0,box_sides_1,marks_0_at,marks_0_ok,marks_1_at,marks_1_ok\n"
              "0,3,4,,,,\n1,3,4,0,true,,\n2,3,4,0,true,1,true\n");
    EXPECT_EQ(rowsWithLists(Format::Table), "      n\n      0\n      1\n      2\n");
    EXPECT_TRUE(rowsWithLists(Format::Record)
                    .ends_with("box sides 1  4\nmarks 0 at   0\nmarks 0 ok   yes\n"
                               "marks 1 at   1\nmarks 1 ok   yes\n"));
}

TEST(RowFormats, Csv) {
    EXPECT_EQ(sampleRows(Format::Csv),
              "n,name,a_size,a_b_at_x,a_b_at_y,a_b_at_z,ok\n"
              "0,壁,0.30000000000000004,0,1e-17,-2.5,true\n"
              "1,,2,,,,\n"
              "2,x,,,,,false\n");
}

TEST(RowFormats, Record) {
    EXPECT_EQ(sampleRows(Format::Record),
              "n       0\nname    壁\na size  0.3\na b at  0, 0, -2.5\nok      yes\n");
}

TEST(RowFormats, Table) {
    EXPECT_EQ(sampleRows(Format::Table),
              "      n  name     a size  a b at x        y        z   ok\n"
              "      0  壁      0.30000   0.00000  0.00000 -2.50000  yes\n"
              "      1  -       2.00000\n"
              "      2  x             -         -        -        -   no\n");
}

TEST(RowFormats, ATableKeepsTheDigitsOfTinyAndFarScenes) {
    const auto cell = [](double value, const cli::TextScale& scale) {
        const cli::RowFormat format(Format::Table, {{"x", FieldKind::Length}}, scale);
        cli::RowWriter rows(format);
        rows.number(value).endRow();
        return std::string(rows.text().substr(rows.text().find_first_not_of(' ')));
    };
    EXPECT_EQ(cell(4000000.1234, {.detail = 5000, .extent = 4e6}), "4000000.123\n");
    EXPECT_EQ(cell(1.23456e-9, {.detail = 1e-9, .extent = 1e-9}), "1.23456e-09\n");
    EXPECT_EQ(cell(-1e-9, {}), "0.00000\n");
    EXPECT_EQ(cell(-9.999999, {}), "-10.00000\n");
    EXPECT_EQ(cell(1e40, {}), "1e+40\n");
}

TEST(RowFormats, NumbersRoundTrip) {
    Random random(2);
    for (int i = 0; i < 20000; ++i) {
        const double value =
            std::ldexp(random.uniform(-1, 1), random.integer(-1070, 1020) / (i % 30 + 1));
        std::array<char, cli::kMaxNumberSize> text{};
        ASSERT_EQ(Json::parse(text.data(), cli::writeExact(text.data(), value)).get<double>(),
                  value);
    }
}

TEST(RowFormats, NamesStayText) {
    const std::string name = "a\"\\\x1b[2J\t\x7f\xc2\x9b\xe2\x80\xa8 é";
    EXPECT_EQ(cli::jsonString(name), R"("a\"\\\u001b[2J\u0009\u007f\u009b\u2028 é")");
    EXPECT_EQ(Json::parse(cli::jsonString(name)), name);
    EXPECT_EQ(cli::RowFormat(Format::Record, {}).spell("a\x1b[2J").text, "a\\x1b[2J");

    EXPECT_EQ(cli::csvCell("=1+2,\"x\""), "\"'=1+2,\"\"x\"\"\"");
    EXPECT_EQ(cli::csvCell(" @SUM(A1)"), "' @SUM(A1)");
    EXPECT_EQ(cli::csvCell("-x"), "'-x");
    EXPECT_EQ(cli::csvCell("a;=1"), "\"a;=1\"");
    EXPECT_EQ(cli::csvCell("\t=1"), "\\t=1");
}

}  // namespace
}  // namespace kouten::test
