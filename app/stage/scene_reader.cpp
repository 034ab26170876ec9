#include <algorithm>
#include <cerrno>
#include <cmath>
#include <cstring>
#include <fstream>
#include <iterator>
#include <span>
#include <utility>

#include <fmt/format.h>
#include <glm/trigonometric.hpp>
#include <nlohmann/json.hpp>

#include <kouten/core/error.h>

#include "app/stage/scene_file.h"
#include "core/src/geometry/vectors.h"
#include "core/src/text/text.h"

namespace kouten::app {
namespace {

/// A value of the file, which may be absent, and the way to it for messages. Each reader throws
/// Error for a value of another kind, and gives `fallback` for an absent one.
class SceneValue {
public:
    SceneValue(const nlohmann::json* json, std::string place)
        : json_(json), place_(std::move(place)) {}

    explicit operator bool() const { return json_ != nullptr; }

    void require(bool holds, std::string_view expected) const {
        if (!holds) {
            throw Error(fmt::format("{} must be {}", place_, expected));
        }
    }

    SceneValue operator[](const std::string& key) const {
        require(json_ == nullptr || json_->is_object(), "an object");
        const bool is_there = json_ != nullptr && json_->contains(key);
        return {is_there ? &json_->at(key) : nullptr, place_.empty() ? key : place_ + "." + key};
    }

    std::vector<SceneValue> list() const {
        require(json_ == nullptr || json_->is_array(), "a list");
        std::vector<SceneValue> values;
        for (std::size_t i = 0; json_ != nullptr && i < json_->size(); ++i) {
            values.emplace_back(&json_->at(i), fmt::format("{}[{}]", place_, i));
        }
        return values;
    }

    bool isObject() const { return json_ != nullptr && json_->is_object(); }

    bool flag(bool fallback) const {
        require(json_ == nullptr || json_->is_boolean(), "true or false");
        return json_ != nullptr ? json_->get<bool>() : fallback;
    }

    /// Without a fallback, it must be there.
    double number(std::optional<double> fallback = {}) const {
        require(json_ != nullptr ? json_->is_number() : fallback.has_value(), "a number");
        return json_ != nullptr ? json_->get<double>() : fallback.value_or(0);
    }

    double numberWithin(double least, double most, std::optional<double> fallback = {}) const {
        const double value = number(fallback);
        require(least <= value && value <= most, fmt::format("from {} to {}", least, most));
        return value;
    }

    double positive(std::optional<double> fallback = {}) const {
        const double value = number(fallback);
        require(value > 0 && value <= kMaxCoordinate, "above 0 and at most 1e50");
        return value;
    }

    std::uint32_t count(std::uint32_t fallback, std::uint32_t most = UINT32_MAX) const {
        const double value = numberWithin(0, most, fallback);
        require(value == std::floor(value), "a whole number");
        return static_cast<std::uint32_t>(value);
    }

    Vec3 vector(const std::optional<Vec3>& fallback = {}) const {
        if (json_ == nullptr && fallback) {
            return *fallback;
        }
        require(json_ != nullptr && json_->is_array() && json_->size() == 3, "three numbers");
        const std::vector<SceneValue> parts = list();
        const Vec3 value(parts[0].number(), parts[1].number(), parts[2].number());
        require(isValidPoint(value), "at most 1e50 in size");
        return value;
    }

    Vec3 direction(const std::optional<Vec3>& fallback = {}) const {
        const Vec3 value = vector(fallback);
        require(value != Vec3(0), "other than zero");
        return value;
    }

    /// What is not UTF-8 is saved as a list of its bytes.
    std::string text() const {
        std::string bytes;
        if (json_ != nullptr && json_->is_array()) {
            for (const SceneValue& byte : list()) {
                bytes += static_cast<char>(byte.count(0, UINT8_MAX));
            }
            return bytes;
        }
        require(json_ != nullptr && json_->is_string(), "text");
        return json_->get<std::string>();
    }

    std::size_t choice(std::span<const std::string_view> words) const {
        const auto found = std::ranges::find(words, text());
        require(found != words.end(), fmt::format("one of {}", fmt::join(words, ", ")));
        return static_cast<std::size_t>(found - words.begin());
    }

private:
    const nlohmann::json* json_;
    std::string place_;
};

std::string readPath(const SceneValue& value, const std::filesystem::path& folder) {
    const std::string name = value.text();
    value.require(!name.empty() && name.find('\0') == std::string::npos, "the name of a file");

    // A lone dash would be standard input.
    const std::filesystem::path path = folder / name;
    return path == "-" ? "./-" : path.string();
}

PieceName readPiece(const SceneValue& value, PieceKind kind) {
    return value.isObject() ? PieceName{kind, value["name"].text(), value["occurrence"].count(0)}
                            : PieceName{kind, value.text()};
}

Coloring readColoring(const SceneValue& value) {
    Coloring coloring{value["field"].text()};
    if (const SceneValue range = value["range"]) {
        const std::vector<SceneValue> ends = range.list();
        range.require(ends.size() == 2 && ends[0].number() < ends[1].number(),
                      "two numbers, the lower first");
        coloring.range = {ends[0].number(), ends[1].number()};
    }
    return coloring;
}

ObjectEntry readObject(const SceneValue& value, const std::filesystem::path& folder) {
    const ObjectEntry plain;
    ObjectEntry entry{
        .path = value["built_in_box"].flag(false) ? "" : readPath(value["file"], folder),
        .is_cloud = value["cloud"].flag(false),
        .pose = {value["scale"].vector(plain.pose.scale), value["axis"].direction(plain.pose.axis),
                 value["degrees"].number(0), value["move"].vector(Vec3(0))},
        .is_hollow = value["hollow"].flag(false),
        .filter = {value["group"].count(plain.filter.group), value["mask"].count(kAllGroups)},
        .is_visible = value["visible"].flag(true),
        .path_file = value["path"] ? readPath(value["path"], folder) : "",
        .is_from_scene = true};
    const Vec3& scale = entry.pose.scale;
    value["scale"].require(scale.x != 0 && scale.y != 0 && scale.z != 0, "without a zero");

    for (const SceneValue& part : value["hidden_parts"].list()) {
        entry.hidden.push_back(readPiece(part, PieceKind::Part));
    }
    for (const SceneValue& material : value["hidden_materials"].list()) {
        entry.hidden.push_back(readPiece(material, PieceKind::Material));
    }
    if (value["color"]) {
        entry.coloring = readColoring(value["color"]);
    }
    return entry;
}

void readCamera(const SceneValue& camera, ViewerSetup& setup) {
    constexpr std::array<std::string_view, 2> kAxes{"y", "z"};
    if (camera["up"]) {
        setup.look.up = static_cast<UpAxis>(camera["up"].choice(kAxes));
    }
    if (camera["turn"] || camera["tilt"]) {
        setup.view_angles = glm::radians(Vec2(std::fmod(camera["turn"].number(0), 360),
                                              camera["tilt"].numberWithin(-90, 90, 0)));
    }
    if (camera["pivot"]) {
        setup.pivot = camera["pivot"].vector();
    }
    if (camera["distance"]) {
        setup.distance = camera["distance"].positive();
    }
}

void readView(const SceneValue& view, std::size_t object_count, ViewerSetup& setup) {
    for (const auto& [name, is_on] : namedSwitches(setup.look, setup.switches)) {
        *is_on = view["show"][std::string(name)].flag(*is_on);
    }
    setup.look.point_size =
        view["point_size"].numberWithin(1, kLargestPointSize, Look().point_size);
    if (const SceneValue section = view["section"]) {
        const Vec3 normal = section["normal"].direction();
        const bool is_unit = std::abs(glm::length(normal) - 1) < 8 * kRoundoff;
        setup.section = {is_unit ? normal : unitVector(normal),
                         section["offset"].numberWithin(-kMaxCoordinate, kMaxCoordinate)};
    }
    if (const SceneValue selection = view["selection"]) {
        const std::size_t object = selection["object"].count(0);
        selection["object"].require(object < object_count, "the number of an object, from 0");
        setup.selection = object;
        if (selection["part"]) {
            setup.selected_piece = readPiece(selection["part"], PieceKind::Part);
        } else if (selection["material"]) {
            setup.selected_piece = readPiece(selection["material"], PieceKind::Material);
        }
    }
    if (view["time"]) {
        setup.time = view["time"].number();
    }
    if (view["tool"]) {
        setup.tool = static_cast<Tool>(view["tool"].choice(kToolNames));
    }
}

std::optional<RayQuery> readRay(const SceneValue& value) {
    if (!value) {
        return std::nullopt;
    }
    const double least = value["min"].numberWithin(0, kInfinity, 0);
    return RayQuery{{value["from"].vector(), value["direction"].direction(), least,
                     value["max"].numberWithin(least, kInfinity, kInfinity)},
                    {value["cull_back"].flag(false), value["mask"].count(kAllGroups)}};
}

void readQueries(const SceneValue& queries, ViewerSetup& setup) {
    if (queries["tab"]) {
        setup.topic = static_cast<Topic>(queries["tab"].choice(kTopicNames));
    }
    setup.ray = readRay(queries["ray"]);
    setup.earlier_ray = readRay(queries["earlier_ray"]);

    Switches& switches = setup.switches;
    switches.max_depth = queries["max_depth"].numberWithin(0, kMaxCoordinate, 0);
    switches.tree_depth = static_cast<int>(queries["tree_depth"].count(
        static_cast<std::uint32_t>(switches.tree_depth), kMaxTreeDepth));

    if (const SceneValue ball = queries["ball"]) {
        const BounceSettings plain;
        setup.ball = {ball["classic"].flag(false),
                      ball["from"].vector(plain.from),
                      ball["velocity"].vector(plain.velocity),
                      ball["radius"].positive(plain.radius),
                      ball["gravity"].vector(plain.gravity),
                      ball["restitution"].numberWithin(0, 1, plain.restitution),
                      ball["dt"].positive(plain.dt)};
    }
}

SceneFile readScene(const SceneValue& root, const std::filesystem::path& folder) {
    const std::uint32_t version = root["kouten_scene"].count(0);
    root["kouten_scene"].require(version > 0, "the format's version, from 1");
    if (version > kSceneVersion) {
        throw Error(
            fmt::format("this scene is of version {}, and needs a newer Kouten; this one "
                        "reads version {}",
                        version, kSceneVersion));
    }
    SceneFile scene;
    for (const SceneValue& object : root["objects"].list()) {
        scene.objects.push_back(readObject(object, folder));
    }
    readCamera(root["camera"], scene.setup);
    readView(root["view"], scene.objects.size(), scene.setup);
    readQueries(root["queries"], scene.setup);
    return scene;
}

}  // namespace

bool isSceneFile(const std::filesystem::path& path) {
    // The version comes first, unless a tool has sorted the keys.
    constexpr std::size_t kSearchedBytes = std::size_t{1} << 16;

    std::error_code ignored;
    if (!is_regular_file(path, ignored) || path == "-") {
        return false;
    }
    std::string start(kSearchedBytes, '\0');
    std::ifstream(path, std::ios::binary).read(start.data(), kSearchedBytes);
    const std::size_t first = start.find_first_not_of(std::string(kUtf8Mark) + " \t\r\n");
    return first != std::string::npos && start[first] == '{' &&
           start.find("\"kouten_scene\"") != std::string::npos;
}

SceneFile readSceneFile(const std::filesystem::path& path) {
    std::ifstream file(path, std::ios::binary);
    if (!file) {
        throw Error(path.string(), fmt::format("cannot open: {}", std::strerror(errno)));
    }
    try {
        const nlohmann::json json = nlohmann::json::parse(file);
        const std::filesystem::path real = is_symlink(path) ? canonical(path) : path;
        SceneFile scene = readScene({&json, ""}, real.parent_path());
        scene.setup.file = path.string();
        return scene;
    } catch (const nlohmann::json::exception& error) {
        // Its message starts with a code in brackets, and may end with any amount of the file.
        std::string_view cause = error.what();
        cause.remove_prefix(cause.find("] ") + 2);
        throw Error(path.string(), printable(cause.substr(0, cause.find("; last read"))));
    } catch (const std::runtime_error& error) {
        throw Error(path.string(), error.what());
    }
}

}  // namespace kouten::app
