#include <cmath>
#include <vector>

#include <glm/trigonometric.hpp>
#include <nlohmann/json.hpp>

#include <kouten/core/error.h>

#include "app/stage/scene_file.h"
#include "core/src/files/file_writer.h"
#include "core/src/text/text.h"

namespace kouten::app {
namespace {

using Json = nlohmann::ordered_json;

Json jsonOf(const Vec3& vector) {
    return {vector.x + 0.0, vector.y + 0.0, vector.z + 0.0};
}

/// JSON holds only UTF-8, and a file's name may be any bytes.
Json jsonOfText(const std::string& text) {
    return isUtf8(text) ? Json(text) : Json(std::vector<unsigned char>(text.begin(), text.end()));
}

/// Links among the folders are resolved, so that `..` leads where it should.
Json jsonOfPath(const std::filesystem::path& path, const std::filesystem::path& folder) {
    const std::filesystem::path real =
        weakly_canonical(absolute(path).parent_path()) / path.filename();
    return jsonOfText(real.lexically_proximate(folder).string());
}

Json jsonOf(const PieceName& piece) {
    return piece.occurrence == 0
               ? jsonOfText(piece.name)
               : Json{{"name", jsonOfText(piece.name)}, {"occurrence", piece.occurrence}};
}

Json jsonOf(const ObjectEntry& entry, const std::filesystem::path& folder) {
    if (entry.path == "-") {
        throw Error("a scene names its models' files, but one came from standard input");
    }
    Json json = entry.path.empty() ? Json{{"built_in_box", true}}
                                   : Json{{"file", jsonOfPath(entry.path, folder)}};
    const ObjectEntry plain;
    const auto add = [&](const char* key, const Json& value, const Json& usual) {
        if (value != usual) {
            json[key] = value;
        }
    };
    add("cloud", entry.is_cloud, false);
    add("scale", jsonOf(entry.pose.scale), jsonOf(plain.pose.scale));
    add("axis", jsonOf(entry.pose.axis), jsonOf(plain.pose.axis));
    add("degrees", entry.pose.degrees, 0);
    add("move", jsonOf(entry.pose.offset), jsonOf(plain.pose.offset));
    add("hollow", entry.is_hollow, false);
    add("group", entry.filter.group, plain.filter.group);
    add("mask", entry.filter.mask, plain.filter.mask);
    add("visible", entry.is_visible, true);
    if (!entry.path_file.empty()) {
        json["path"] = jsonOfPath(entry.path_file, folder);
    }
    for (const PieceName& piece : entry.hidden) {
        json[piece.kind == PieceKind::Part ? "hidden_parts" : "hidden_materials"].push_back(
            jsonOf(piece));
    }
    if (const std::optional<Coloring>& coloring = entry.coloring) {
        json["color"]["field"] = jsonOfText(coloring->field);
        if (coloring->range) {
            json["color"]["range"] = *coloring->range;
        }
    }
    return json;
}

Json cameraJson(const ViewerSetup& setup) {
    Json json{{"up", setup.look.up == UpAxis::Y ? "y" : "z"}};
    if (setup.view_angles) {
        json["turn"] = glm::degrees(setup.view_angles->x);
        json["tilt"] = glm::clamp(glm::degrees(setup.view_angles->y), -90.0, 90.0);
    }
    if (setup.pivot) {
        json["pivot"] = jsonOf(*setup.pivot);
    }
    if (setup.distance) {
        json["distance"] = *setup.distance;
    }
    return json;
}

Json viewJson(ViewerSetup setup) {
    Json json;
    for (const auto& [name, is_on] : namedSwitches(setup.look, setup.switches)) {
        json["show"][std::string(name)] = *is_on;
    }
    json["point_size"] = setup.look.point_size;
    if (setup.section) {
        json["section"] = {{"normal", jsonOf(setup.section->normal)},
                           {"offset", setup.section->offset}};
    }
    if (setup.selection) {
        json["selection"]["object"] = *setup.selection;
        if (const std::optional<PieceName>& piece = setup.selected_piece) {
            json["selection"][piece->kind == PieceKind::Part ? "part" : "material"] =
                jsonOf(*piece);
        }
    }
    if (setup.time) {
        json["time"] = *setup.time;
    }
    json["tool"] = kToolNames.at(static_cast<std::size_t>(setup.tool));
    return json;
}

Json jsonOf(const RayQuery& query) {
    Json json{{"from", jsonOf(query.ray.origin)},
              {"direction", jsonOf(query.ray.direction)},
              {"min", query.ray.min_distance}};
    if (std::isfinite(query.ray.max_distance)) {
        json["max"] = query.ray.max_distance;
    }
    json["cull_back"] = query.options.cull_back_faces;
    json["mask"] = query.options.mask;
    return json;
}

Json queriesJson(const ViewerSetup& setup) {
    Json json{{"tree_depth", setup.switches.tree_depth}, {"max_depth", setup.switches.max_depth}};
    if (setup.topic) {
        json["tab"] = kTopicNames.at(static_cast<std::size_t>(*setup.topic));
    }
    if (setup.ray) {
        json["ray"] = jsonOf(*setup.ray);
    }
    if (setup.earlier_ray) {
        json["earlier_ray"] = jsonOf(*setup.earlier_ray);
    }
    if (const std::optional<BounceSettings>& ball = setup.ball) {
        json["ball"] = {{"classic", ball->classic},
                        {"from", jsonOf(ball->from)},
                        {"velocity", jsonOf(ball->velocity)},
                        {"radius", ball->radius},
                        {"gravity", jsonOf(ball->gravity)},
                        {"restitution", ball->restitution},
                        {"dt", ball->dt}};
    }
    return json;
}

}  // namespace

void writeSceneFile(const std::filesystem::path& path, const SceneFile& scene) {
    Json objects = Json::array();
    try {
        const std::filesystem::path folder = weakly_canonical(absolute(path)).parent_path();
        for (const ObjectEntry& entry : scene.objects) {
            objects.push_back(jsonOf(entry, folder));
        }
    } catch (const std::runtime_error& error) {
        throw Error(path.string(), std::string("cannot save: ") + error.what());
    }
    const Json json{{"kouten_scene", kSceneVersion},
                    {"objects", objects},
                    {"camera", cameraJson(scene.setup)},
                    {"view", viewJson(scene.setup)},
                    {"queries", queriesJson(scene.setup)}};
    writeWholeFile(path, json.dump(2) + "\n");
}

}  // namespace kouten::app
