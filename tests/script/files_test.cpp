#include "tests/script/scripts.h"

namespace kouten::test {
namespace {

TEST(ScriptFiles, AreReadAsPeopleSaveThem) {
    // In Shift_JIS, the second byte of 表 is that of a backslash.
    expectOutcomes({
        {"coding Shift_JIS;\r\n// \x95\x5C\r\nprint(\"\x95\x5C\");\r\n", "表"},
        {"// \x95\x5C\r\nint \x90\x94\x81\x40= 1; print(\"\x95\x5C\", \x90\x94);", "表 1"},
        {"coding Shift_JIS;\nprint(\"\xC3\xBD\");", "ﾃｽ"},
        {"coding Shift_JIS;\nprint(\"表\");", "表"},
        {"// \x8F\xB0\nprint(\"\x8F\xB0\");", "床"},
        {"encoding EUC-JP;\nprint(\"\xC9\xBD\xBC\xA8\");", "表示"},
        {"\xEF\xBB\xBF"
         "coding UTF-8;\nint　速さ = 2;\u00A0print(速さ);\x1A",
         "2"},
        {"// title\ncoding UTF-8;\nint coding;\ncoding = 3; print(coding);", "3"},
        {"#!/usr/bin/env vcssl\n  # note\nprint(\"#\"); // caf\xE9", "#"},
        {"// old Mac\rprint(1);\r\rx;", "!main.vcssl:4: x is not declared"},
        {"coding Shift_JIS;\n\n// \x95\x20\n",
         "!main.vcssl:3: this line is not in the encoding that the first line names"},
        {"", ""},
    });

    std::string wide = "\xFF\xFE";
    for (const char c : std::string_view("coding UTF-8;\r\nprint(1);")) {
        wide += {c, '\0'};
    }
    EXPECT_EQ(outcomeOf(wide), "1");
}

TEST(ScriptFiles, ImportsRunOnceAndBeforeTheirUser) {
    const Files files{
        {"A.vcssl",
         "import lib.B; import Math; int n = 1; private int secret; print(\"A\");"
         "int f() { return n; }"},
        {"lib/B.vcssl",
         "import A; import \"C.vcssl\"; int n = 2; struct P { int x; } P p; print(\"B\");"
         "int f() { return n; }"},
        {"lib/C.vcssl", "print(\"C\");\nint fail() { return 1 / 0; }"},
    };
    expectOutcomes(
        {
            {R"(import A; import "./A.vcssl"; import "lib\C.vcssl"; print(abs(-1));)", "CBA1"},
            {"import A; int n = 3; B.p.x = 4; lib.B.P q = p;"
             "print(n, A.n, lib.B.n, A.f(), B.f(), q.x);",
             "CBA3 1 2 1 2 4"},
            {"import A; n;", "!main.vcssl:1: n is ambiguous: write lib.B.n or A.n"},
            {"import A; secret;", "!main.vcssl:1: secret is not declared here; it is private to A"},
            {"import lib.C; fail();", "C!lib/C.vcssl:2: an int is divided by zero"},
        },
        files);
}

TEST(ScriptFiles, AnImportCanSupplyMain) {
    expectOutcomes({{"import Loop; void step() { print(1); }", "11"},
                    {"import Loop; void step() {} void main() { print(2); }", "2"}},
                   {{"Loop.vcssl", "void main() { step(); step(); }"}});
}

TEST(ScriptFiles, IncludesAreText) {
    const Files files{
        {"step.vcssl", "coding UTF-8;\nn++;"},
        {"a.vcssl", "include \"b.vcssl\"; private int one() { return 1; } struct P {}"},
        {"b.vcssl", "include a; int two() { return 2; }"},
    };
    expectOutcomes(
        {
            {"void main() { int n; include \"step.vcssl\"; include step; print(n); }", "2"},
            {"include a; include b; include Math; print(one(), two(), abs(-3));", "1 2 3"},
            {"include step;", "!step.vcssl:2: n is not declared"},
            {"\ninclude \"gone\";", "!main.vcssl:2: cannot find gone: there is no file gone.vcssl"},
        },
        files);
}

TEST(ScriptFiles, IncludesCannotGrowWithoutEnd) {
    Files files{{"large.vcssl", "//" + std::string(9 << 20, 'x')}, {"f20.vcssl", ""}};
    for (int i = 0; i < 20; ++i) {
        const std::string line = "include f" + std::to_string(i + 1) + ";";
        files["f" + std::to_string(i) + ".vcssl"] = line + line;
    }
    const std::string cause = ": a script may include at most 1000 files, of 16 MiB in all";
    EXPECT_EQ(outcomeOf("include large;\ninclude large;", files), "!main.vcssl:2" + cause);
    EXPECT_TRUE(outcomeOf("include f0;", files).ends_with(cause));
}

}  // namespace
}  // namespace kouten::test
