// What holds for every sample.

#include <set>

#include "app/stage/numbers.h"
#include "tests/support/expectations.h"
#include "tests/viewer/sample_run.h"

namespace kouten::test {
namespace {

/// Where the solids are, and how many lines there are, over the next few steps.
std::vector<Vec3> filmOf(SampleRun& run) {
    std::vector<Vec3> film;
    for (int shot = 0; shot < 3; ++shot) {
        run.step(5);
        const Frame frame = run.frame();
        film.emplace_back(static_cast<double>(frame.lines.size()));
        for (const Surface& surface : frame.surfaces) {
            for (const Instance& instance : surface.instances) {
                film.push_back(instance.placement.pointToWorld({1, 2, 3}));
            }
        }
    }
    return film;
}

TEST(Samples, AreFoundByName) {
    EXPECT_EQ(app::allSamples().size(), 9U);
    EXPECT_EQ(app::findSample("probes").name, "probes");
    EXPECT_TRUE(isRefused("bounce, disks", [] { app::findSample("discs"); }));
}

TEST(Samples, MoveByThemselvesAndTheSameWayEachTime) {
    for (const app::SampleEntry& entry : app::allSamples()) {
        SampleRun run(entry.name);
        SampleRun again(entry.name);
        const std::vector<Vec3> first = filmOf(run);
        EXPECT_TRUE(first == filmOf(again)) << entry.name;
        EXPECT_TRUE(first != filmOf(run)) << entry.name;
    }
}

TEST(Samples, GiveEachControlAKeyOfItsOwn) {
    for (const app::SampleEntry& entry : app::allSamples()) {
        std::set<Key> taken = {Key::Other, Key::Enter,  Key::Space,     Key::Escape, Key::F1,
                               Key::Tab,   Key::Delete, Key::Backspace, Key::Period, Key::R};
        for (const app::Control& control : SampleRun(entry.name).controls()) {
            EXPECT_TRUE(taken.insert(control.key).second) << entry.name << ": " << control.label;
        }
    }
}

TEST(Samples, HaveNoControlThatDoesNothing) {
    for (const app::SampleEntry& entry : app::allSamples()) {
        const std::vector<app::Control> controls = SampleRun(entry.name).controls();
        ASSERT_FALSE(controls.empty()) << entry.name;

        for (std::size_t i = 0; i < controls.size(); ++i) {
            SampleRun pressed(entry.name);
            SampleRun untouched(entry.name);

            // An option that is already chosen shows its effect only after another has been.
            if (controls[i].is_on && i + 1 < controls.size() && controls[i].key >= Key::Digit0) {
                pressed.press(controls[i + 1].key);
                untouched.press(controls[i + 1].key);
            }
            pressed.press(controls[i].key);
            EXPECT_TRUE(filmOf(pressed) != filmOf(untouched))
                << entry.name << ": " << controls[i].label;
        }
    }
}

TEST(SampleReadings, GroupThousands) {
    EXPECT_EQ(app::withThousands(0), "0");
    EXPECT_EQ(app::withThousands(999), "999");
    EXPECT_EQ(app::withThousands(4'008'050), "4,008,050");
}

}  // namespace
}  // namespace kouten::test
