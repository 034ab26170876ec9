#include "tests/script/scripts.h"

namespace kouten::test {
namespace {

/// Each source is put on line 3, after a line that prints "ran".
void expectErrors(std::string_view printed, std::initializer_list<ScriptCase> cases) {
    for (const ScriptCase& one : cases) {
        EXPECT_EQ(outcomeOf(std::string("print(\"ran\");\n\n") + one.source),
                  std::string(printed) + "!main.vcssl:3: " + one.expected);
    }
}

std::string repeated(std::string_view text, int count) {
    std::string all;
    for (int i = 0; i < count; ++i) {
        all += text;
    }
    return all;
}

TEST(ScriptErrors, BadSyntaxIsFoundBeforeTheRun) {
    expectErrors(
        "", {
                {"int x = ;", "expected a value, but found \";\""},
                {"int x = 1\n\nint y;", R"(expected ";" after "1")"},
                {"print(1", "expected \")\", but found the end of the file"},
                {"void f() {\n\n", "this \"{\" is never closed"},
                {"if (true) print(1);",
                 R"(expected "{", which VCSSL requires here, but found "print")"},
                {"void f() { import Math; }", "import must stand outside every block"},
                {"switch (1) {}", "VCSSL has no switch statement"},
                {"print(\"a);\nprint(\"b\");", "this string has no closing quote"},
                {"/* a\n", "this comment has no */"},
                {"print('a');", "unexpected character \"'\"; strings take double quotes"},
                {"int x；", "unexpected character \"；\"; type it in half-width ASCII"},
                {"print(12abc);", "\"12abc\" is not a number"},
                {"print(9223372036854775808);", "\"9223372036854775808\" is too large for an int"},
                {"print(1e999);", "\"1e999\" is too large for a float"},
                {"int a[][][][][][][][][];", "an array may have at most 8 dimensions"},
            });
}

TEST(ScriptErrors, BadNamesAndTypesAreFoundBeforeTheRun) {
    expectErrors(
        "",
        {
            {"void never() { nothing(1); }", "the function nothing is not declared"},
            {"{ int x; } x = 1;", "x is not declared"},
            {"Thing t;", "the type Thing is not declared"},
            {"sqrt(2);", "the function sqrt is not declared; add the line: import Math;"},
            {"Println(2);", "the function Println is not declared; did you mean println?"},
            {"printn(2);", "the function printn is not declared; did you mean print?"},
            {"int ball_count; ball_cuont++;",
             "ball_cuont is not declared; did you mean ball_count?"},
            {"import math;", "cannot find math: did you mean Math?"},
            {"import lib.Gone;", "cannot find lib.Gone: there is no file lib/Gone.vcssl"},
            {"assert();", "cannot call assert(); use assert(bool, string) or assert(bool)"},
            {"void f(int &n) {} float x; f(x);", "cannot call f(float); use f(int&)"},
            {"void f(int a, float b) {} void f(float a, int b) {} f(1, 1);",
             "f(int, int) is ambiguous: it could be main.f(int, float) or main.f(float, int)"},
            {"int x; float x;", "x is already declared as int, at main.vcssl:3"},
            {"if (1) {}", "expected bool, but this is int"},
            {"int a[2][2]; int x = a;", "expected int, but this is int[][]"},
            {"print(true + 1);", "+ cannot take bool and int"},
            {"print(!1);", "! cannot take int"},
            {"void f(int &a[]) {} int m[2][2]; f(m[0]);", "cannot call f(int[]); use f(int[]&)"},
            {"void f() {} int x = f();", "f returns no value"},
            {"const int N = 1; N++;", "N is constant"},
            {"1 = 2;", "only a variable, an element or a field can be changed"},
            {"int x; x[0] = 1;", "int is not an array"},
            {"int a[2]; a[0][0];", "int[] cannot take 2 indices"},
            {"int a[2]; alloc[1][1] a;", "alloc cannot give 2 size(s) to int[]"},
            {"struct P { int x; } P p; p.y;", "P has no field y"},
            {"struct A { B b[]; } struct B { A a; }", "the struct A contains itself"},
            {"break;", "break and continue belong inside a loop"},
            {"int f() { return; }", "f must return int"},
            {"void main(int n) {} void main(float x) {}",
             "main must take nothing, or: string args[]"},
        });
}

TEST(ScriptErrors, WhatIsOutOfScopeIsNamed) {
    expectErrors(
        "",
        {
            {"drawPolygon(0);",
             "drawPolygon is not supported (2D drawing beyond lines, rectangles, ellipses and "
             "text)"},
            {"GUI.newTextArea(0);", "GUI.newTextArea is not supported (further widgets)"},
            {"remove(\"a\");", "remove is not supported (further file access)"},
            {"eval(\"1\");", "eval is not supported (running text as code)"},
            {"complex z;", "complex is not supported (complex numbers)"},
            {"int n = (varint)1;", "varint is not supported (arbitrary-precision numbers)"},
            {"varfloat f() {}", "varfloat is not supported (arbitrary-precision numbers)"},
            {"import Sound; playSound(0);",
             "the function playSound is not declared; if it is from Sound, it is not supported"},
        });
    EXPECT_EQ(outcomeOf("import Color; import File; import tool.Graph3D;"
                        "int complex = 1; int open(int n) { return n; } print(open((complex)));"),
              "1");
}

TEST(ScriptErrors, FailuresOfTheRunNameTheirLine) {
    expectErrors(
        "ran",
        {
            {"int a[2][3]; a[0][3] = 1;", "the index 3 is out of range: a has the size [2][3]"},
            {"int a[]; print(a[-1]);", "the index -1 is out of range: a has the size [0]"},
            {"int f(int n) { return 1 / n; }\nf(0);", "an int is divided by zero"},
            {"int n = 1; n %= 0;", "an int is divided by zero"},
            {"float x = \"one\";", "\"one\" is not a number"},
            {"int n = -1; int a[n];", "an array cannot have the size -1"},
            {"int a[2], b[3]; a + b;", "the arrays' sizes differ: [2] and [3]"},
            {"int a[][] = {{1}, {2, 3}};", "the arrays' sizes differ: [1] and [2]"},
            {"int a[2]; length(a, 1);", "int[] has no dimension 1; they count from 0"},
            {"int f() {} print(f());", "f ended without returning a value"},
            {"struct P { int x; } P p = NULL; p.x = 1;", "the struct with the field x is NULL"},
            {"int a[2]; void f(int &n) { free a; n = 1; } f(a[1]);",
             "this refers to an element that is no longer there"},
            {"round(1.0, 5000000000, UP);", "the argument 5000000000 is out of range"},
        });
}

TEST(ScriptErrors, RunawaysAreStopped) {
    const char* const deep = "calls are nested too deeply; does a recursion never end?";
    const char* const large = "out of memory: a script's arrays and strings may take 64 MiB in all";
    expectErrors("ran", {
                            {"int f() { return f(); } f();", deep},
                            {"struct S { int n = f(); } int f() { S s; return 0; } f();", deep},
                            {"int n = INT_MAX; int a[n];", large},
                            {"int n = 4294967296; int a[n][n];", large},
                            {"string s = \"x\"; while (true) { s += s; }", large},
                            {"void f() { float a[1000000]; f(); } f();", large},
                        });
}

TEST(ScriptErrors, DeepNestingIsRefusedAndLongScriptsAreNot) {
    constexpr int kFar = 20'000;
    std::string structs = "struct S0 { int x; }";
    for (int i = 1; i < 200; ++i) {
        structs += "struct S" + std::to_string(i) + " { S" + std::to_string(i - 1) + " s; }";
    }
    for (const std::string& source :
         {repeated("(", kFar), repeated("{", kFar), "int a = " + repeated("{", kFar),
          repeated("!", kFar), repeated("(int)", kFar), repeated("a = ", kFar),
          repeated("2 ** ", kFar), "1" + repeated(" + 1", kFar), "a" + repeated(".a", kFar),
          "a" + repeated("++", kFar), structs}) {
        const std::string outcome = outcomeOf(source);
        EXPECT_TRUE(outcome.starts_with("!main.vcssl:1: ") && outcome.ends_with("too deeply"))
            << outcome;
    }

    EXPECT_EQ(outcomeOf("print(0" + repeated(" + 1", 3000) + ");"), "3000");
    EXPECT_EQ(outcomeOf(repeated("if (false) {} else ", 5000) + "{ print(1); }"), "1");
    EXPECT_EQ(outcomeOf("int a[] = {" + repeated("1, ", kFar) + "}; print(length(a));"), "20000");
}

}  // namespace
}  // namespace kouten::test
