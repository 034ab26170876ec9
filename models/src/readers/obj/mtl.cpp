#include "models/src/readers/obj/mtl.h"

#include <algorithm>
#include <cmath>
#include <sstream>
#include <utility>

#include <fmt/format.h>
#include <tiny_obj_loader.h>

#include <kouten/core/error.h>

#include "core/src/text/text.h"
#include "models/src/readers/mesh_builder.h"
#include "models/src/readers/obj/statements.h"

namespace kouten::readers::obj {
namespace {

/// The sharpest highlight that the format knows, and so the largest of its numbers.
constexpr double kMaxShininess = 1000;

/// The finite numbers that a text starts with, held to the format's range.
std::vector<double> leadingNumbers(std::string_view text) {
    std::vector<double> numbers;
    for (;;) {
        const auto number = parseNumber(takeWord(text), DecimalMark::PointOrComma);
        if (!number || !std::isfinite(*number)) {
            return numbers;
        }
        numbers.push_back(std::clamp(*number, 0.0, kMaxShininess));
    }
}

/// A texture's options and file name, with only `-s` and `-o` kept, and those in full.
/// tinyobjloader would take the name for an option's missing third number.
std::string respellTexture(std::string_view text) {
    constexpr std::string_view kOptions =
        " -blendu -blendv -bm -boost -cc -clamp -colorspace -imfchan -mm -o -s -t -texres -type ";

    for (std::string kept;;) {
        std::string_view rest = text;
        const std::string option = fmt::format(" {} ", takeWord(rest));
        if (kOptions.find(option) == std::string_view::npos) {
            return kept.append(trimmed(text));
        }

        Vec3 numbers(option == " -s " ? 1 : 0);
        const int most = option == " -mm " ? 2 : (option.size() == 4 ? 3 : 1);
        for (int i = 0; i < most; ++i) {
            const auto number = parseNumber(takeWord(rest), DecimalMark::PointOrComma);
            if (i > 0 && !number) {
                break;
            }
            numbers[i] = number.value_or(numbers[i]);
            text = rest;
        }
        if (option == " -s " || option == " -o ") {
            const glm::vec2 point = validTextureCoordinate(Vec2(numbers));
            kept += fmt::format("{}{:.12f} {:.12f} 0 ", option, point.x, point.y);
        }
    }
}

std::string_view nameIn(const Statement& statement) {
    return statement.arguments.substr(0, statement.arguments.find('\0'));
}

/// A statement as tinyobjloader reads it rightly; nothing if it is not understood.
std::optional<std::string> respell(const Statement& statement) {
    std::string word = lowerCase(statement.word);
    word.front() = word == "d" ? 'd' : static_cast<char>(word.front() - 'a' + 'A');
    std::vector<double> numbers = leadingNumbers(statement.arguments);

    if (statement.keyword == Keyword::NewMaterial) {
        // Some versions cut a name at its first blank, so it is given none of the file's. A
        // negative colour stays if the file gives none.
        return "newmtl next\nKd -1 -1 -1\nNs 0\n";
    }
    if (statement.keyword == Keyword::MaterialTexture) {
        return fmt::format("{} {}\n", word == "Map_d" ? "map_d" : "map_Kd",
                           respellTexture(nameIn(statement)));
    }
    if (statement.keyword == Keyword::MaterialColor && numbers.size() != 2 && !numbers.empty()) {
        numbers.resize(3, numbers[0]);
        return fmt::format("{} {:f} {:f} {:f}\n", word, numbers[0], numbers[1], numbers[2]);
    }
    if (statement.keyword == Keyword::MaterialNumber && !numbers.empty()) {
        // Some exporters write "Tr 1" for opaque, and nobody means a surface to be invisible.
        return word == "Tr" && numbers[0] >= 1 ? "" : fmt::format("{} {:f}\n", word, numbers[0]);
    }
    return std::nullopt;
}

/// From three numbers that run to 1 or, if one is plainly beyond that, to 255.
Color colorOf(const tinyobj::real_t* channels, bool may_be_bytes) {
    const Color color(channels[0], channels[1], channels[2]);
    const bool is_bytes = may_be_bytes && std::max({color.x, color.y, color.z}) > 2;
    return glm::clamp(is_bytes ? color / 255.0F : color, 0.0F, 1.0F);
}

Material materialOf(const std::string& name, const tinyobj::material_t& parsed) {
    Material material{.name = name,
                      .specular = colorOf(parsed.specular, true),
                      .emission = colorOf(parsed.emission, false),
                      .shininess = static_cast<float>(parsed.shininess),
                      .opacity = std::clamp(static_cast<float>(parsed.dissolve), 0.0F, 1.0F),
                      .texture = parsed.diffuse_texname,
                      .opacity_texture = parsed.alpha_texname};
    const tinyobj::texture_option_t& options =
        material.texture.empty() ? parsed.alpha_texopt : parsed.diffuse_texopt;
    material.texture_scale = {options.scale[0], options.scale[1]};
    material.texture_offset = {options.origin_offset[0], options.origin_offset[1]};
    if (parsed.diffuse[0] >= 0) {
        material.diffuse = colorOf(parsed.diffuse, true);
    }

    // Maya writes black where a texture gives the colour.
    if (!material.texture.empty() && (parsed.diffuse[0] < 0 || material.diffuse == Color(0))) {
        material.diffuse = Color(1);
    }
    return material;
}

/// Exporters change the case, the spaces and the slashes of a name in one file and not the other.
std::string looseMaterialName(std::string_view name) {
    std::string loose;
    while (!name.empty()) {
        loose += lowerCase(takeWord(name));
        loose += '_';
    }
    std::replace(loose.begin(), loose.end(), '\\', '/');
    std::erase(loose, '"');
    return loose;
}

}  // namespace

std::vector<Material> parseMtl(std::string_view text, std::size_t mtllib_line, Warnings& warnings) {
    // The first line keeps tinyobjloader from giving its own colour to a textured material.
    std::string clean = "Kd -1 -1 -1\n";
    std::vector<std::string> names;
    StatementReader reader(text);
    while (const Statement* statement = reader.next()) {
        if (statement->keyword < Keyword::NewMaterial ||
            statement->keyword > Keyword::MaterialTexture) {
            continue;
        }
        if (statement->keyword == Keyword::NewMaterial) {
            names.emplace_back(nameIn(*statement));
        }
        if (const auto respelled = respell(*statement)) {
            clean += *respelled;
        } else {
            warnings.add(Oddity::BadMaterialValue, mtllib_line,
                         fmt::format("{} {}", statement->word, statement->arguments));
        }
    }

    std::istringstream stream(clean);
    std::map<std::string, int> indices;
    std::vector<tinyobj::material_t> parsed;
    tinyobj::LoadMtl(&indices, &parsed, &stream, nullptr, nullptr);

    std::vector<Material> materials;
    for (std::size_t i = 0; i < names.size(); ++i) {
        if (!names[i].empty()) {
            materials.push_back(materialOf(names[i], parsed.at(i)));
        }
    }
    return materials;
}

MaterialCatalog::MaterialCatalog(std::filesystem::path folder, const std::string& encoding,
                                 Warnings& warnings)
    : folder_(std::move(folder)), warnings_(warnings), finder_(encoding) {}

void MaterialCatalog::addLibraries(std::string_view names, std::size_t line) {
    if (names.empty() || !libraries_.emplace(names).second) {
        return;
    }

    // A name ends with the first word that ends in ".mtl", unless the whole line is one.
    std::vector<std::string_view> list;
    const char* start = names.data();
    for (std::string_view rest = names; !rest.empty();) {
        const std::string word = lowerCase(takeWord(rest));
        if (word.ends_with(".mtl") || word.ends_with(".mtl\"") || rest.empty()) {
            list.push_back(trimmed({start, rest.data()}));
            start = rest.data();
        }
    }
    const bool is_one_name = list.size() > 1 && names.find_first_of("/\\") == std::string::npos &&
                             finder_.find(folder_, names);
    for (const std::string_view name : is_one_name ? std::vector{names} : list) {
        if (const auto path = finder_.find(folder_, name)) {
            files_.push_back(*path);
            read(*path, line);
        } else {
            warnings_.add(Oddity::MissingLibrary, line, name);
        }
    }
}

void MaterialCatalog::read(const std::filesystem::path& path, std::size_t line) {
    std::string bytes;
    try {
        bytes = FileBytes(path).view();
    } catch (const Error&) {
        warnings_.add(Oddity::UnreadableLibrary, line, path.filename().string());
    }

    // The format has the first definition of a name win.
    for (const Material& material : parseMtl(finder_.decode(bytes), line, warnings_)) {
        const auto [entry, is_new] =
            entries_.try_emplace(material.name, Entry{material, path.parent_path()});
        const auto [loose, is_alone] =
            entries_by_loose_name_.try_emplace(looseMaterialName(material.name), &entry->second);
        if (is_new && !is_alone) {
            loose->second = nullptr;
        }
    }
}

const MaterialCatalog::Entry* MaterialCatalog::lookUp(const std::string& name) const {
    if (const auto exact = entries_.find(name); exact != entries_.end()) {
        return &exact->second;
    }
    const auto loose = entries_by_loose_name_.find(looseMaterialName(name));
    return loose != entries_by_loose_name_.end() ? loose->second : nullptr;
}

Material MaterialCatalog::find(const std::string& name, std::size_t line) {
    const Entry* entry = lookUp(name);
    if (entry == nullptr) {
        // Blender writes "(null)" for no material. A missing file has been warned of already.
        const bool is_explained = name.empty() || name == "(null)" || libraries_.empty() ||
                                  warnings_.firstLine(Oddity::MissingLibrary) != 0 ||
                                  warnings_.firstLine(Oddity::UnreadableLibrary) != 0;
        if (!is_explained) {
            warnings_.add(Oddity::MissingMaterial, line, name);
        }
        return {.name = name};
    }

    Material material = entry->material;
    material.name = name;
    for (std::filesystem::path* texture : {&material.texture, &material.opacity_texture}) {
        if (texture->empty()) {
            continue;
        }
        auto path = finder_.find(entry->folder, texture->string());
        if (!path) {
            path = finder_.findTexture(folder_, texture->string());
        }
        if (!path) {
            warnings_.add(Oddity::MissingTexture, line, texture->string());
        }
        *texture = path.value_or("");
    }
    return material;
}

}  // namespace kouten::readers::obj
