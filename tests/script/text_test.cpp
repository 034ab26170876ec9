#include "tests/script/scripts.h"

namespace kouten::test {
namespace {

void expectOfText(std::initializer_list<ScriptCase> cases) {
    for (const ScriptCase& one : cases) {
        EXPECT_EQ(outcomeOf(std::string("import Text; print(") + one.source + ");"), one.expected)
            << one.source;
    }
}

TEST(ScriptText, CountsCharactersNotBytes) {
    expectOfText({
        {R"(countText("交点é"), atText("交点é", 1), cropText("交点é", 1, 3), countText(""))",
         "3 点 点é 0"},
        {R"(indexOf("交点交点", "点"), indexOf("交点交点", "点", 2), indexOf("交", "点"))",
         "1 3 -1"},
        {R"(findText("交a点a", "a", ALL), findText("交a点a", "点.", 1, FIRST_PATTERN))", "1 3 2"},
        {R"(cropText("交点", 1, 3))",
         "!main.vcssl:1: the range from 1 to 3 is not within a text of 2 characters"},
    });
}

TEST(ScriptText, ModesPickTheMatches) {
    expectOfText({
        {R"(countText("a.b.c", ".", ALL), countText("a.b.c", ".", ALL_PATTERN))", "2 5"},
        {R"(findText("aaa", "aa", ALL), findText("aaa", "aa", LAST))", "0 1"},
        {R"(extractText("x1 y22 z3", "\\d+", ALL_PATTERN), extractText("1 2", "\\d", LAST_PATTERN))",
         "1 22 3 2"},
        {R"(splitText("a,b,,c", ",", ALL) + "|", splitText("a,b,c", ",", FIRST))",
         "a| b| | c| a b,c"},
        {R"(replaceText("a-b-c-d", "-", "$1", 2, 4, ALL))", "a-b$1c-d"},
        {R"*(replaceText("k=v", "(.)=(.)", "$2\\$$1", ALL_PATTERN))*", "v$k"},
        {R"(replaceText("aé", "x*", "-", ALL_PATTERN))", "-a-é-"},
        {R"(checkText("abab", "ab", END), checkText("abc", "b", START), checkText("abc", "b", 1, START))",
         "true false true"},
        {R"(checkText("abc", "a|abc", FULL_PATTERN), checkText("abc", "b.", END_PATTERN), checkText("abc", ".", CONTAIN))",
         "true true false"},
        {R"(findText("a", "a", START))",
         "!main.vcssl:1: 10001 is no mode; use one such as ALL or FIRST_PATTERN"},
        {R"(findText("a", "(", ALL_PATTERN))",
         "!main.vcssl:1: cannot search for \"(\": missing closing parenthesis"},
    });
}

TEST(ScriptStrings, ThoseThatShareTheirStartStayApart) {
    expectOutcomes({
        {R"(import Text; string s; for (int i = 0; i < 300; i++) { s = s + "."; }
            string a = s + "a", b = s + "b", twice = a + a; s += "c"; a = a + "d";
            print(cropText(a, 299, 302), atText(b, 300), atText(s, 300), countText(twice));)",
         ".ad b c 602"},
    });
}

}  // namespace
}  // namespace kouten::test
