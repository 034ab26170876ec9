#include "tests/script/scripts.h"

namespace kouten::test {
namespace {

TEST(ScriptMath, GivesKnownValues) {
    for (const ScriptCase& one :
         std::initializer_list<ScriptCase>{{"sin(PI / 6)", "0.5"},
                                           {"cos(PI / 3)", "0.5"},
                                           {"tan(PI / 4)", "1"},
                                           {"deg(asin(0.5))", "30"},
                                           {"deg(acos(0.5))", "60"},
                                           {"atan(1) / rad(90)", "0.5"},
                                           {"sinh(ln(2))", "0.75"},
                                           {"cosh(log(2))", "1.25"},
                                           {"tanh(ln(2))", "0.6"},
                                           {"exp(asinh(0.75))", "2"},
                                           {"exp(acosh(1.25))", "2"},
                                           {"exp(atanh(0.6))", "2"},
                                           {"log10(1000) * log(E)", "3"},
                                           {"pow(2, 0.5) * sqrt(2)", "2"},
                                           {"root(-32, 5) * root(27, 3)", "-6"}}) {
        const std::string printed =
            outcomeOf(std::string("import Math; print(") + one.source + ");");
        EXPECT_NEAR(std::stod(printed), std::stod(one.expected), 1e-13) << one.source;
    }
    expectOutcomes({
        {"import Math; print(abs(-3), abs(-3.0), min(1, 2), max(1, 2.5), min(NAN, 1), fac(20));",
         "3 3.0 1 2.5 NaN 2432902008176640000"},
        {"import Math; print(nan(sqrt(-1)), inf(-INF), and(6, 3), or(true, false), xor(6, 3));",
         "true true 2 true 5"},
        {"import Math; print(sqrt({4, 9}), fac(INT_MAX));", "2.0 3.0 0"},
        {"import Math; float sum; for (int i = 0; i < 10000; i++) { float x = random();"
         "assert(x >= 0 && x < 1); sum += x; } print(abs(sum - 5000) < 300);",
         "true"},
    });
}

TEST(ScriptSystem, RoundsTheBinaryValue) {
    expectOutcomes({
        {"print(round(2.675, 2, HALF_UP), round(0.125, 2, HALF_UP), round(0.125, 2, HALF_DOWN),"
         "round(0.125, 2, HALF_TO_EVEN), round(0.375, 2, \"HALF_TO_EVEN\"), round(0.1, 17, UP));",
         "2.67 0.13 0.12 0.12 0.38 0.1"},
        {"print(round(0.5, 0, HALF_UP), round(0.05, 0, HALF_UP), round(0.004, 1, UP),"
         "round(9.99, 1, HALF_UP), round(1250, -2, HALF_TO_EVEN), round(1.5, 99, UP));",
         "1.0 0.0 0.1 10.0 1200.0 1.5"},
        {"print(round(0.012345, 3, HALF_UP_SIGNIF), round(98765, 2, DOWN_SIGNIF), round(INF, 0, "
         "UP));",
         "0.0123 98000.0 Infinity"},
    });
}

TEST(ScriptSystem, HasTheSmallFunctions) {
    expectOutcomes({
        {"output(hex(-1), bin(0)); pop(010);", "0xffffffffffffffff 0b0\n8\n"},
        {"import Time; print(second(-1), second(1999), second() < 61, year() > 2020);",
         "-1 1 true true"},
    });
}

TEST(ScriptLibraries, ACopyOfOneGivesTheBuiltInOne) {
    const Files files{{"Text.vcssl", "int countText(string s) { return engineCall(3, s); }"},
                      {"lib/Math.vcssl", "@ not even VCSSL"},
                      {"own/Math.vcssl", "print(1); float abs(float x) { return 42.0; }"},
                      {"Sound.vcssl", "void play() { engineCall(4); }"},
                      {"Time.vcssl", "string noon() { return \"mine\"; }"}};
    expectOutcomes(
        {{R"(import Text.vcssl; import "./lib/Math.vcssl"; print(countText("ab"), abs(-1));)",
          "2 1"},
         {R"(import Text; import lib.Math; import Sound; import "File.vcssl"; print(countText("a"));)",
          "1"},
         {R"(include "Text.vcssl"; print(countText("abc"));)", "3"},
         {R"(import "Time.vcssl"; print(noon(), second(3000));)", "mine 3"},
         {R"(import Text; import Time; print(noon(), countText("ab"));)", "mine 2"},
         {"import own.Math; print(abs(-1.0));", "142.0"},
         {R"(import Text; qqq();)",
          "!main.vcssl:1: the function qqq is not declared; if Text.vcssl is no copy of a standard "
          "library, rename it"}},
        files);
}

TEST(ScriptLibraries, TextIsWalkedInEitherDirection) {
    expectOutcomes({
        {R"(import Text; string s = "aé交b"; string t = s + "点";
            print(atText(s, 3), atText(s, 1), atText(t, 4), countText(s), atText(s, 2));)",
         "b é 点 4 交"},
        {R"(import Text; string s = "é,交,,b";
            for (int p = indexOf(s, ","); p >= 0; p = indexOf(s, ",", p + 1)) { print(p); }
            print(indexOf(s, "é", -5), indexOf(s, "b", 99));)",
         "1340 -1"},
        {R"(import Text; string s; for (int i = 0; i < 300; i++) { s += "é"; }
            print(countText(s + "交交")); s += "ab"; print(atText(s, 301), countText(s));)",
         "302b 302"},
    });
}

TEST(ScriptSystem, PrintsAndStops) {
    expectOutcomes({
        {R"(println(); println("a", 1); alert("b"); popup(2.0); hide(); print(EOL);)",
         "\na 1\nb\n2.0\n\n"},
        {"print(1);\nerror(\"no\\n\", 2); print(3);", "1!main.vcssl:2: no\\n\\t2"},
        {"assert(true); assert(1 > 2, \"order\");", "!main.vcssl:1: the assertion failed: order"},
        {"round(1.0, 1, 99);", "!main.vcssl:1: round: 99 is no mode; use one such as HALF_UP"},
    });
}

}  // namespace
}  // namespace kouten::test
