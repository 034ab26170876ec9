// Hits depend on positions and triangles alone, so a respelling that keeps those bit for bit keeps
// every hit.

#include <algorithm>

#include "tests/models/obj_support.h"
#include "tests/support/random.h"

namespace kouten::test {
namespace {

struct Drawing {
    std::vector<Vec3> positions;
    std::vector<std::vector<int>> faces;
};

Drawing randomDrawing(Random& random, int faces) {
    Drawing drawing;
    const double size = std::pow(10, random.integer(-7, 7));
    for (int face = 0; face < faces; ++face) {
        drawing.faces.emplace_back();
        for (int corner = random.integer(3, 7); corner > 0; --corner) {
            drawing.positions.push_back(random.inCube(size));
            drawing.faces.back().push_back(static_cast<int>(drawing.positions.size()));
        }
    }
    return drawing;
}

/// Writes a drawing with every choice made at random or, without a generator, the plainest way.
class Speller {
public:
    explicit Speller(Random* random) : random_(random) {}

    std::string file(const Drawing& drawing) {
        std::string text = line({"vt", "0", "0"});
        text += line({"vn", "0", "0", "1"});
        for (const std::vector<int>& face : drawing.faces) {
            std::vector<std::string> corners{pick({"f", "F"})};
            const std::string rest = pick({"", "/1", "//1", "/1/1", "//", "/-1/0"});
            for (const int index : face) {
                const Vec3& p = drawing.positions[index - 1];
                text += line({pick({"v", "V"}), number(p.x), number(p.y), number(p.z)},
                             pick({"", " 1", " 1 0 1"}));
                corners.push_back(std::to_string(choice(2) == 0 ? index : index - face.back() - 1) +
                                  rest);
            }
            text += line({"g", fmt::format("part#{}", face[0] % 3)}, "", false);
            text += line(corners);
        }
        if (choice(2) == 1) {
            text.erase(text.find_last_not_of("\r\n") + 1);
        }
        return encoded(text + pick({"", "\x1A", std::string(700, '\0')}) + pick({"", "\n"}));
    }

private:
    int choice(std::size_t count) {
        return random_ != nullptr ? random_->integer(0, static_cast<int>(count) - 1) : 0;
    }

    std::string pick(const std::vector<std::string>& options) {
        return options[choice(options.size())];
    }

    std::string number(double value) {
        std::string text = pick({fmt::format("{}", value), fmt::format("{:+.17e}", value),
                                 fmt::format("{:.40f}", value)});
        std::replace(text.begin(), text.end(), 'e', "eEdD"[choice(4)]);
        std::replace(text.begin(), text.end(), '.', ".,"[choice(2)]);
        return text;
    }

    std::string ending() { return pick({"\n", "\r\n", "\r", "\r\r\n"}); }

    std::string line(const std::vector<std::string>& words, const std::string& more = "",
                     bool may_continue = true) {
        std::string text = choice(6) == 1 ? pick({"", " \t", "# v 1 2 3", "#\\"}) + ending() : "";
        text += pick({"", " ", "\t"}) + words[0];
        for (std::size_t i = 1; i < words.size(); ++i) {
            const bool continues = may_continue && choice(8) == 1;
            text += continues ? pick({"\\", " \\", " \\ ", " \\ # c"}) + ending()
                              : pick({" ", "\t", "   "});
            text += words[i];
        }
        text += more + pick({"", " ", " # f 1 2 3", "\t# C:\\"});
        return text + ending();
    }

    std::string encoded(const std::string& text) {
        const bool has_mark = choice(2) == 1;
        const bool big_endian = choice(2) == 1;
        const std::u16string utf16(text.begin(), text.end());
        const std::u32string utf32(text.begin(), text.end());
        return pick({has_mark ? "\xEF\xBB\xBF" + text : text,
                     bytesOf(u'\uFEFF' + utf16, big_endian),
                     bytesOf(U'\uFEFF' + utf32, big_endian)});
    }

    Random* random_;
};

TEST(ObjSpelling, NeverChangesAModelByABit) {
    for (int seed = 0; seed < 200; ++seed) {
        SCOPED_TRACE(seed);
        Random random(seed);
        const Drawing drawing = randomDrawing(random, seed < 2 ? 1500 : 4);
        const Mesh plain = parsed(Speller(nullptr).file(drawing));
        const Mesh respelled = parsed(Speller(&random).file(drawing));

        ASSERT_EQ(plain.positions, drawing.positions);
        ASSERT_EQ(respelled.positions, drawing.positions);
        ASSERT_EQ(respelled.triangles, plain.triangles);
        ASSERT_EQ(respelled.triangle_faces, plain.triangle_faces);
        ASSERT_EQ(respelled.parts, plain.parts);
        ASSERT_EQ(respelled.warnings.size(), plain.warnings.size());
    }
}

TEST(ObjSpelling, WideBlanksAndSeparatingCommasAreRead) {
    const Mesh mesh = parsed("\u3000v\u00A0−0.75,\u30001, 2\nf\u00A01\u30001 1\n");
    EXPECT_EQ(mesh.positions, std::vector{Vec3(-0.75, 1, 2)});
    EXPECT_EQ(mesh.faces.size(), 1);
}

TEST(ObjSpelling, NamesInAnEncodingThatCannotBeToldStayApart) {
    const Mesh mesh = parsed(three_vertices + "g \x8F\xB0\nf 1 2 3\ng \x90\xD4\nf 1 2 3\n");
    EXPECT_EQ(mesh.parts.size(), 2);
    EXPECT_TRUE(warnsOnce(mesh, "t.obj:4: the encoding"));
    EXPECT_TRUE(isRefusedObj("no byte order mark", bytesOf(std::u16string(u"v 0 0 0\n"), false)));
}

TEST(ObjSpelling, APartIsItsObjectAndItsGroup) {
    const Mesh mesh =
        parsed(three_vertices + "o chair\nf 1 2 3\ng leg\nf 1 2 3\no desk\nf 1 2 3\n");
    EXPECT_EQ(mesh.parts, (std::vector<std::string>{"chair", "chair/leg", "desk"}));
}

TEST(ObjSpelling, ErrorsGiveTheFilesOwnLineNumber) {
    for (const std::string ending : {"\n", "\r\n", "\r"}) {
        const std::string text = fmt::format("#{0}{0}v 0 \\{0}0 0{0}f 1 1 2{0}", ending);
        EXPECT_TRUE(isRefusedObj("t.obj:5: ", text));
        EXPECT_TRUE(isRefusedObj(
            "t.obj:5: ", bytesOf(u'\uFEFF' + std::u16string(text.begin(), text.end()), true)));
    }
}

}  // namespace
}  // namespace kouten::test
