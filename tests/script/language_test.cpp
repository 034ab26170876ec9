#include "tests/script/scripts.h"

namespace kouten::test {
namespace {

TEST(Language, OperatorsAreThoseOfC) {
    expectOutcomes({
        {"print(1 + 2 * 3, (1 + 2) * 3, 10 - 4 - 3, 7 / 2, -7 / 2, -7 % 3, 7.5 % 2);",
         "7 9 3 3 -3 -1 1.5"},
        {"print(2 ** 3, 2 ** 3 ** 2, -2 ** 2, 2 ** -1, 3 * 2 ** 2);", "8.0 512.0 4.0 0.5 12.0"},
        {"print(6 & 3, 6 | 3, ~6, 1 << 4, -16 >> 2, 1 << 65);", "2 7 -7 16 -4 2"},
        {"print(1 < 2 == true, !true || !false && false, 1 >= 1.5, 2 != 2.0, +3, - -3);",
         "true false false false 3 3"},
        {"print(1 < 2 ? 1 : 2.5, false ? 1 : true ? 2 : 3);", "1.0 2"},
        {"bool f() { print(0); return true; } print(false && f(), true || f());", "false true"},
        {"int i = 5; print(i++, i, ++i, i--, --i);", "5 6 7 7 5"},
        {"int i = 7; i *= 1.5; i -= 1; i /= 2; i %= 3; i <<= 3; i **= 2; print(i);", "64"},
        {"int a, b; a = b = 3; string s = 1; s += 2.0; s += true; print(a, b, s);", "3 3 12.0true"},
        {"int a[3], i; a[i++] += 5; a[i]++; print(a, i);", "5 1 0 1"},
    });
}

TEST(Language, IntsWrapRoundAndFloatsPrintAsInJava) {
    expectOutcomes({
        {"print(INT_MAX + 1, INT_MIN - 1, INT_MAX * 2);",
         "-9223372036854775808 9223372036854775807 -2"},
        {"print(-9223372036854775808 / -1, INT_MIN % -1, -INT_MIN == INT_MIN);",
         "-9223372036854775808 0 true"},
        {"print((int)1e30, (int)-1e30, (int)NAN, 0xFFFFFFFFFFFFFFFF, 0b101, 0o17, 010, 5L);",
         "9223372036854775807 -9223372036854775808 0 -1 5 15 8 5"},
        {"print(0.0, -0.0, 100.0, 9999999.0, 1e7, 12345678.9, 0.001, 0.00099, 1.5e-300);",
         "0.0 -0.0 100.0 9999999.0 1.0E7 1.23456789E7 0.001 9.9E-4 1.5E-300"},
        {"print(1 / 0.0, -1 / 0.0, 0 / 0.0, .5, 5., 2f, 0.1 + 0.2);",
         "Infinity -Infinity NaN 0.5 5.0 2.0 0.30000000000000004"},
    });
}

TEST(Language, ValuesConvert) {
    expectOutcomes({
        {R"(int i = " 12 "; long j = "-2.9"; double f = "1E3"; bool b = "true"; print(i, j, f, b);)",
         "12 -2 1000.0 true"},
        {R"(int i = "9007199254740993"; print(i, "6" * 2, "3" == 3, "a" < "b");)",
         "9007199254740993 12.0 true true"},
        {"print((int)2.9 + 0.5, (float)7 / 2, int(2.9), (int)true, (bool)0.5, (string)1 + 1);",
         "2.5 3.5 2 1 true 11"},
        {R"(int i = NULL; string s = NULL, t; print(i, i == NULL, NULL == s, t != NULL);)",
         "-1 true true true"},
        {"struct P { int x; } P f() { return NULL; } P p; print(f() == NULL, p == NULL);",
         "true false"},
        {"int i; float f; bool b; string s; print(i, f, b, s);", "0 0.0 false "},
        {R"(print("a\"b\\c\n", "C:\models");)", "a\"b\\c\n C:\\models"},
    });
}

TEST(Language, ControlFlows) {
    expectOutcomes({
        {"for (int i = 0; i < 4; i++) { if (i == 0) { print(0); } else if (i == 1) { continue; }"
         " else if (i == 2) { print(2); } else { print(9); } }",
         "029"},
        {"int i, j; for (i = 0, j = 5; i < j; i++, j--) {} print(i, j);", "3 2"},
        {"int n; for (;;) { while (true) { break; } if (++n == 3) { break; } } print(n);", "3"},
        {"int f() { while (true) { for (;;) { return 4; } } } print(f());", "4"},
        {"for (int i = 0; i < 2; i++) { int a[1], n; a[0]++; n++; print(a, n); }", "1 11 1"},
        {"int x = 1; { int x = x + 1; print(x); } print(x);;", "21"},
    });
}

TEST(Language, GlobalsCanBeUsedAboveTheirDeclarations) {
    expectOutcomes({
        {"print(N, f()); int f() { return N + n; } const int N = 2; int n = 5; print(f());",
         "2 27"},
        {"fill(); void fill() { a[2] = 7; p.x = 1; n = 3; } int a[N], n; const int N = 3;"
         "P p; struct P { int x; } print(a, p.x, n);",
         "0 0 7 1 3"},
        {"int n = 2; const int M = n * 2; int a[M]; print(M, length(a, 0));", "4 4"},
        {"const int A = B * 2; const int B = 3; print(A);", "6"},
        {"print(A); const int A = B + 1, B = twice(); int twice() { return C * 2; } const int C = "
         "3;",
         "7"},
        {"int k = 3; int f() { return g(); } int g() { return k < 0 ? f() : k; } const int N = f();"
         "print(N);",
         "3"},
        {"int k = 3; int f() { return k; } struct S { int a[f()]; } S s; print(length(s.a));", "3"},
        {"int x = 1; print(x); int x = 2; print(x); int x; print(x);", "120"},
        {"public const float A = 1; private int b = 2; const private int C = 3; print(A, b, C);",
         "1.0 2 3"},
    });
}

TEST(Language, ArraysAreValues) {
    expectOutcomes({
        {"float[2] a, b; float[] f() { return {1, 2.5}; } a = f(); b = a; b[0] = 9; print(a, b);",
         "1.0 2.5 9.0 2.5"},
        {"int m[][] = {{1, 2, 3}, {4, 5, 6},}; print(m[1][0], length(m), length(m)[1], rank(m));",
         "4 2 3 3 2"},
        {"int m[2][2]; m[1] = {3, 4}; m[0] = 7; int r[] = m[1]; r[0] = 0; print(m);", "7 7 3 4"},
        {"int a[] = {1, 2}; print(a + a, a * 0.5, 10 - a, -a, a > 1, \"x\" + a);",
         "2 4 0.5 1.0 9 8 -1 -2 false true x1 x2"},
        {"int a[3] = 7, b[3] = {1, 0, 0}; a += b; a *= 1.5; print(a, length(a) - 1);",
         "12 10 10 2"},
        {"float f[] = {1.5, -2.5}; int i[] = f; string s[] = i; print(s, (int[])f);", "1 -2 1 -2"},
        {"int m[][] = {{1, 2}, {3, 4}}; alloc[3][1] m; print(m); alloc m[1][2]; print(m);",
         "1 3 01 0"},
        {"float v[0][3]; alloc(v, 2, length(v, 1)); print(length(v)); free v; print(length(v, 0));",
         "2 30"},
        {"int a[] = {1, 2}, b[] = a; alloc[1] b; print(a, b);", "1 2 1"},
        {"int a[1]; int grow() { alloc[1000] a; return 5; } a[grow()] = grow(); print(a[5]);", "5"},
    });
}

TEST(Language, StructsAreValues) {
    const std::string types =
        "struct V { float x, y; int tags[2]; }; struct Ball { V at; string name = \"b\"; }\n";
    for (const ScriptCase& one : std::initializer_list<ScriptCase>{
             {"Ball a; Ball b = a; b.at.tags[1] = 4; print(a.at.tags, b.at.tags, b.name);",
              "0 0 0 4 b"},
             {"Ball all[2]; all[0].at.x = 1; alloc[3] all; all[2].at.y += 2;"
              "print(all[0].at.x, all[1].at.x, all[2].at.y, all[2].name);",
              "1.0 0.0 2.0 b"},
             {"V moved(V v) { v.x++; return v; } V a = {1, 2}; print(moved(a).x, a.x, a.y);",
              "2.0 1.0 2.0"},
             {"V[] two() { V[2] r = {{1}, {2}}; return r; } print(two()[1].x);", "2.0"}}) {
        EXPECT_EQ(outcomeOf(types + one.source), one.expected) << one.source;
    }
}

TEST(Language, ReferencesReachTheirVariables) {
    expectOutcomes({
        {"void swap(int &a, int &b) { int t = a; a = b; b = t; } int v[] = {1, 2}, w[] = v;"
         "swap(v[0], v[1]); print(v, w);",
         "2 1 1 2"},
        {"void grow(int &a[]) { alloc[2] a; inner(a[1]); } void inner(int &n) { n = 5; }"
         "void main() { int a[]; grow(a); print(a); }",
         "0 5"},
        {"int g; void f(int &n) { n++; print(g); } f(g); f(7); const int C = 1; f(C); print(C);",
         "1111"},
        {"int a[1], b[]; void f(int &n) { b = a; alloc[999] a; n = 3; } f(a[0]); print(a[0], b);",
         "3 0"},
        {"struct P { int x; } void f(P &p) { g(p.x); } void g(int &n) { n = 2; }"
         "P ps[2]; f(ps[1]); print(ps[0].x, ps[1].x);",
         "0 2"},
    });
}

TEST(Language, TheNearestOverloadIsCalled) {
    expectOutcomes({
        {"void f(float x) { print(1); } void f(string x) { print(2); } f(1); f(true); f(\"1\");",
         "122"},
        {"void f(int a, int b, int c) { print(1); } void f(float a, float b, float c) { print(2); }"
         "f(1, 2, 3); f(1, 2, 3.0);",
         "12"},
        {"int n(... int v[]) { return length(v, 0); } int n(int x) { return -1; } int a[5];"
         "print(n(), n(1), n(1, 2.5), n(a), n({1, 2, 3}));",
         "0 -1 2 5 3"},
        {"import Math; float sqrt(float x) { return -Math.sqrt(x); } const int E = 1;"
         "print(sqrt(4), E, Math.E > 2);",
         "-2.0 1 true"},
        {"float length(float v[]) { return 0.5; } float v[3]; print(length(v), length(v, 0));",
         "0.5 3"},
        {R"(import Math; print(abs("-2.5"), max("1.5", 1));)", "2.5 1.5"},
        {"int f(int); int f(int n) { print(n); } void g(void) {} f(1); g();", "1"},
    });
}

TEST(Language, MainRunsLast) {
    expectOutcomes({
        {"void main() { print(2); } print(1);", "12"},
        {"int main(string args[]) { print(length(args, 0)); }", "0"},
        {"void main() { print(2); } print(1); exit();", "1"},
    });
}

TEST(Language, RecursionGoesThousandsDeep) {
    EXPECT_EQ(outcomeOf("int sum(int n) { if (n == 0) { return 0; } return n + sum(n - 1); }"
                        "print(sum(5000));"),
              "12502500");
}

// The limit has room for one such array, so any copy would fail.
TEST(Language, LargeArraysAreNotCopiedUntilOneSideChanges) {
    EXPECT_EQ(outcomeOf("struct S { int a[3000000]; } S s; int get(int a[]) { return a[7]; }"
                        "void set(int &n) { n += 2; } void fill(S &t) { t.a[8] = get(t.a); }"
                        "s.a[7] = 1; s.a[s.a[7]]++; set(s.a[7]); fill(s); print(s.a[1], s.a[8]);"),
              "1 3");
}

TEST(ScriptLanguage, FollowsTheOriginalInItsOddities) {
    expectOutcomes({
        {"float x = 3; x ^= 2; print(x, 2 * 3 ^ 2, 2 ^ 3 ^ 2, 2 ** -1, 1 - 2 ** 2, 00, 010.5);",
         "9.0 18.0 512.0 0.5 -3.0 0 10.5"},
        {"print(09);", "!main.vcssl:1: \"09\" starts with 0, and so is octal, which has no 8 or 9"},
        {"int f(int a) { return 1; } string f(int b) { return \"later\"; } print(f(0, ), );",
         "later"},
        {"string s = NULL; float x = s; print(\"a\" + s, s + 1, x, x == NULL, NAN == NULL);",
         "anull null1 -1.0 true false"},
        {"string a[] = {\"2\"}; float half(float x) { return x / 2; } print(half(a));", "1.0"},
        {"int a[2]; int x = a;", "!main.vcssl:1: expected one value, but this is an array of 2"},
    });
}

}  // namespace
}  // namespace kouten::test
