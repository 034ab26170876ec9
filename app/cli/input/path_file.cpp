#include "app/cli/input/path_file.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <utility>
#include <vector>

#include <fmt/format.h>

#include "app/cli/input/record.h"
#include "app/cli/input/table_reader.h"
#include "app/cli/input/text_lines.h"

namespace kouten::cli {
namespace {

constexpr std::string_view kPoseForm = "time x y z qx qy qz qw";
constexpr std::size_t kPoseNumbers = 8;

/// Many tools write w first, or the time last, and no value gives that away. A header may, or a
/// comment whose words mostly end in the names of axes.
void checkPoseNames(std::string_view line) {
    const std::string names = lowerCase(line);
    std::string endings;
    for (const std::string_view word : splitAtAny(names, "#;\t, \"")) {
        if (const std::string_view name = word.substr(0, word.find_first_of("([")); !name.empty()) {
            endings += std::string_view("xyzw").find(name.back()) != std::string_view::npos
                           ? name.back()
                           : 't';
        }
    }
    if (endings.size() == kPoseNumbers && std::ranges::count(endings, 't') == 1 &&
        endings != "txyzxyzw") {
        throw Error(fmt::format("these columns are in another order; a pose is {}", kPoseForm));
    }
}

Waypoint waypointOf(const Record& record) {
    std::vector<double> numbers;
    for (const Cell& cell : record.cells) {
        if (cell.number && std::abs(*cell.number) <= kMaxCoordinate) {
            numbers.push_back(*cell.number);
        } else if (!cell.text.empty() || numbers.size() != kPoseNumbers) {
            throw Error(
                fmt::format("{} is no finite number; a pose is {}", quote(cell.text), kPoseForm));
        }
    }
    if (numbers.size() != kPoseNumbers) {
        throw Error(fmt::format("a pose is 8 numbers, {}, but this line has {}", kPoseForm,
                                numbers.size()));
    }
    return {numbers[0], Placement::fromQuaternion({numbers[7], numbers[4], numbers[5], numbers[6]},
                                                  {numbers[1], numbers[2], numbers[3]})};
}

void readPoseLine(std::string_view line, std::vector<Waypoint>& waypoints) {
    if (line.size() > kMaxRecordSize) {
        throw Error("the line is longer than a megabyte");
    }
    if (holdsNothing(line) && !isComment(line)) {
        return;
    }
    Record record;
    record.splitNumbers(line);
    if (isComment(line) || (waypoints.empty() && record.numberCount() == 0)) {
        checkPoseNames(line);
        return;
    }
    const Waypoint waypoint = waypointOf(record);
    if (!waypoints.empty() && waypoint.time <= waypoints.back().time) {
        throw Error(fmt::format("times must increase, but {} follows {}", waypoint.time,
                                waypoints.back().time));
    }
    waypoints.push_back(waypoint);
}

}  // namespace

Path readPathFile(InputFile& input) {
    TextLines lines(input);
    std::vector<Waypoint> waypoints;
    while (!lines.peekRecord().empty()) {
        const std::string_view line = firstLine(lines.text());
        try {
            readPoseLine(line, waypoints);
        } catch (const Error& error) {
            throw lines.error(error.what());
        }
        lines.skip(line);
    }
    if (waypoints.empty()) {
        throw Error(input.name(), fmt::format("there is no pose; each line is {}", kPoseForm));
    }
    return Path(std::move(waypoints));
}

}  // namespace kouten::cli
