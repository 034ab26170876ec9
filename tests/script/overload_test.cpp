// Calls every overload of Graphics3D from a script, for real, and watches which one is reached.

#include <set>

#include <kouten/graphics3d/context.h>

#include "app/bindings/libraries.h"
#include "tests/script/scripts.h"

namespace kouten::test {
namespace {

struct ListedOverload {
    std::string name;
    std::string signature;
    std::string call;
};

/// Floats differ from place to place, so that no shape or axis is degenerate.
std::string anyValueOf(const std::string& type, std::size_t place) {
    const std::map<std::string, std::string> values{
        {"int", "3"},
        {"float", std::to_string(0.25 + static_cast<double>(place * place % 7) / 4)},
        {"bool", "true"},
        {"string", "\"a\""}};
    return values.at(type);
}

ListedOverload readOverload(const std::string& line) {
    const std::size_t open = line.find('(');
    std::string types;
    std::string arguments;
    std::size_t place = 0;
    for (const std::string& parameter :
         piecesOf(line.substr(open + 1, line.size() - open - 2), ',')) {
        std::vector<std::string> words = piecesOf(parameter.substr(place == 0 ? 0 : 1), ' ');
        if (words.size() == 1) {
            words.push_back(anyValueOf(words[0], place));
        }
        types += (place++ == 0 ? "" : ", ") + words[0];
        for (const std::string& word : std::span(words).subspan(1)) {
            arguments += (arguments.empty() ? "" : ", ") + word;
        }
    }
    const std::string name = line.substr(0, open);
    return {name, name + "(" + types + ")", name + "(" + arguments + ");"};
}

std::map<std::string, script::Native> watched_natives;
std::string last_returned;

script::Value callWatched(const script::Native& self, script::Runtime& runtime,
                          std::span<const script::Value> arguments) {
    const script::Native& real = watched_natives.at(describe(self.signature));
    script::Value result = real.call(real, runtime, arguments);
    last_returned = describe(real.signature);
    return result;
}

TEST(Overloads, EachOneIsReachedFromAScript) {
    script::Options options{.libraries = {bindings::graphics3dLibrary(),
                                          bindings::graphicsLibrary(), bindings::guiLibrary()},
                            .memory_bytes = std::size_t{1} << 20};
    for (script::Native& native : options.libraries[0].functions) {
        watched_natives[describe(native.signature)] = native;
        native.call = callWatched;
    }

    const std::string scene = bytesIn(script_data / "overloads_scene.vcssl");
    std::set<std::string> names;
    std::set<std::string> signatures;
    for (const std::string& line : piecesOf(bytesIn(script_data / "overloads.txt"), '\n')) {
        if (line.starts_with('#')) {
            continue;
        }
        const ListedOverload overload = readOverload(line);
        names.insert(overload.name);
        signatures.insert(overload.signature);
        try {
            const graphics3d::Context context;
            script::runScript("scene.vcssl", scene + overload.call, options);
            EXPECT_EQ(last_returned, overload.signature);
        } catch (const Error& error) {
            ADD_FAILURE() << overload.call << " " << error.what();
        }
    }
    EXPECT_EQ(names.size(), 264);
    EXPECT_EQ(signatures.size(), 396);
}

TEST(Overloads, TheGuiLibraryHasEachKeyAndButtonOnce) {
    std::map<std::string, std::int64_t> constants;
    for (const script::Constant& constant : bindings::guiLibrary().constants) {
        EXPECT_TRUE(constants.emplace(constant.name, constant.value.asInt()).second);
    }
    EXPECT_EQ(constants.at("KEY_SPACE"), 10001);
    EXPECT_EQ(constants.at("KEY_ENTER"), 10002);
    EXPECT_EQ(constants.at("KEY_Z"), 11026);
    EXPECT_EQ(constants.at("KEY_9"), 12009);
    EXPECT_EQ(constants.at("KEY_F12"), 16012);
    EXPECT_EQ(constants.at("MOUSE_RIGHT"), 10003);
}

}  // namespace
}  // namespace kouten::test
