// 3MF's core, with its extensions for materials and for objects in files of their own.

#include <charconv>
#include <map>
#include <vector>

#include <fmt/format.h>

#include "core/src/text/text.h"
#include "models/src/readers/3mf/package.h"
#include "models/src/readers/assemblies.h"
#include "models/src/readers/mesh_builder.h"
#include "models/src/readers/words.h"

namespace kouten::readers {
namespace {

/// Each file chooses its own prefixes for the extensions.
std::string_view withoutPrefix(std::string_view name) {
    return name.substr(name.find(':') + 1);
}

/// `#RRGGBB` or `#RRGGBBAA`. Anything else leaves the default colour.
Material materialOfHex(std::string_view name, std::string_view hex) {
    Material material{.name = toUtf8(name)};
    if (std::uint32_t code = 0;
        (hex.size() == 7 || hex.size() == 9) &&
        std::from_chars(&hex[1], hex.data() + hex.size(), code, 16).ec == std::errc()) {
        code = hex.size() == 7 ? code << 8 | 0xFF : code;
        material.diffuse = Color(code >> 24, code >> 16 & 0xFF, code >> 8 & 0xFF) / 255.0F;
        material.opacity = static_cast<float>(code & 0xFF) / 255;
    }
    return material;
}

class ThreeMfReader {
public:
    ThreeMfReader(std::string_view bytes, Reading& reading)
        : package_(bytes, reading), reading_(reading), builder_(reading) {}

    Assembly read() {
        const std::string root =
            package_.xml("_rels/.rels")
                .select_node("Relationship[contains(@Type, '2013/01/3dmodel')]/@Target")
                .attribute()
                .value();
        for (const pugi::xml_node& item : package_.xml(root).child("build").children("item")) {
            place(item, root, Mat4(1), "", 0);
        }
        return builder_.finish();
    }

private:
    struct Resource {
        pugi::xml_node element;

        /// Tells it from the resources of all the files.
        std::size_t serial = 0;

        /// The entries of a group of materials, colours or texture coordinates.
        std::vector<pugi::xml_node> entries = {};

        std::shared_ptr<const std::vector<std::uint8_t>> picture = {};
    };

    /// A model file's resources, by id.
    using Resources = std::map<std::string, Resource, std::less<>>;

    /// Adds the object that an item or a component uses. One without a name takes its user's.
    void place(const pugi::xml_node& use, std::string file, Mat4 transform, std::string name,
               std::size_t depth) {
        constexpr std::size_t kDeepestNesting = 100;
        constexpr std::size_t kMostUses = 1'000'000;

        reading_.checkLimit(depth, kDeepestNesting, "objects within each other");
        reading_.checkLimit(++uses_, kMostUses, "items and components");
        for (const pugi::xml_attribute& attribute : use.attributes()) {
            file = withoutPrefix(attribute.name()) == "path" ? attribute.value() : file;
        }
        Resources& resources = resourcesOf(file);
        const std::string_view id = use.attribute("objectid").value();
        const auto found = resources.find(id);
        if (found == resources.end()) {
            reading_.refuse(fmt::format("it uses the object {}, which it lacks", quote(id)));
        }

        const pugi::xml_node object = found->second.element;
        transform *= transformOf(use);
        if (const std::string_view own = object.attribute("name").value(); !own.empty()) {
            name = toUtf8(own);
        } else if (name.empty()) {
            name = "Object_" + toUtf8(id);
        }
        builder_.addInstance(
            {found->second.serial}, [&] { return std::vector{meshOf(object, resources)}; }, name,
            transform);
        for (const pugi::xml_node& component : object.child("components").children("component")) {
            place(component, file, transform, name, depth + 1);
        }
    }

    Resources& resourcesOf(const std::string& file) {
        const auto [entry, is_new] = files_.try_emplace(lowerCase(file));
        if (is_new) {
            for (const pugi::xml_node& element : package_.xml(file).child("resources")) {
                entry->second[element.attribute("id").value()] = {
                    element, serials_++, {element.begin(), element.end()}};
            }
        }
        return entry->second;
    }

    /// The file gives the three axes and then the origin.
    Mat4 transformOf(const pugi::xml_node& use) const {
        const std::string_view whole = use.attribute("transform").value();
        std::string_view rest = whole;
        Mat4 transform(1);
        for (int i = 0; i < 12 && !trimmed(whole).empty(); ++i) {
            const std::optional<double> number = parseNumber(takeWord(rest));
            if (!number || (i == 11 && !trimmed(rest).empty())) {
                reading_.refuse(fmt::format("the transform {} is not 12 numbers", quote(whole)));
            }
            transform[i / 3][i % 3] = *number;
        }
        return transform;
    }

    double numberOf(const pugi::xml_node& element, const char* name) const {
        const std::string_view text = element.attribute(name).value();
        const std::optional<double> number = parseNumber(trimmed(text), DecimalMark::PointOrComma);
        if (!number) {
            reading_.refuse(fmt::format("the {} of a <{}> is {}, which is not a number", name,
                                        printable(element.name()), quote(text)));
        }
        return *number;
    }

    Mesh meshOf(const pugi::xml_node& object, Resources& resources) {
        MeshBuilder builder(reading_);
        const pugi::xml_node source = object.child("mesh");
        for (const pugi::xml_node& vertex : source.child("vertices").children("vertex")) {
            builder.addPosition(
                {numberOf(vertex, "x"), numberOf(vertex, "y"), numberOf(vertex, "z")});
        }

        materials_.clear();
        for (const pugi::xml_node& triangle : source.child("triangles").children("triangle")) {
            const TriangleIndices corners{builder.vertexIndex(numberOf(triangle, "v1")),
                                          builder.vertexIndex(numberOf(triangle, "v2")),
                                          builder.vertexIndex(numberOf(triangle, "v3"))};
            builder.addFace(corners,
                            {.material = addProperties(triangle, object, resources, builder)});
        }
        if (Mesh& mesh = builder.mesh(); !mesh.texture_coordinates.empty()) {
            mesh.triangle_texture_coordinates.resize(mesh.triangles.size(), kNoIndices);
        }
        return builder.finish();
    }

    /// Returns the material of the triangle that is added next, which is that of its first corner.
    /// It may have texture coordinates too. A property that is missing or unknown is passed over.
    std::uint32_t addProperties(const pugi::xml_node& triangle, const pugi::xml_node& object,
                                Resources& resources, MeshBuilder& builder) {
        const auto found =
            resources.find(triangle.attribute("pid").as_string(object.attribute("pid").value()));
        const unsigned first =
            triangle.attribute("p1").as_uint(object.attribute("pindex").as_uint());
        const auto entry_at = [&](unsigned index) {
            return found != resources.end() && index < found->second.entries.size()
                       ? found->second.entries[index]
                       : pugi::xml_node();
        };
        const pugi::xml_node entry = entry_at(first);
        const std::string_view kind = withoutPrefix(entry.name());
        if (kind == "color") {
            const Material paint = materialOfHex("", entry.attribute("color").value());
            return builder.materialOfColor(paint.diffuse, paint.opacity);
        }

        Mesh& mesh = builder.mesh();
        const bool is_textured = kind == "tex2coord";
        if (is_textured) {
            mesh.triangle_texture_coordinates.resize(mesh.triangles.size(), kNoIndices);
            const auto next = static_cast<std::uint32_t>(mesh.texture_coordinates.size());
            mesh.triangle_texture_coordinates.push_back({next, next + 1, next + 2});
            for (const char* corner : {"p1", "p2", "p3"}) {
                const pugi::xml_node point = entry_at(triangle.attribute(corner).as_uint(first));
                mesh.texture_coordinates.push_back(validTextureCoordinate(
                    {parseNumber(point.attribute("u").value()).value_or(0),
                     parseNumber(point.attribute("v").value()).value_or(0)}));
            }
        }

        const auto [known, is_new] =
            materials_.try_emplace(is_textured ? entry.parent() : entry, mesh.materials.size());
        if (is_new) {
            mesh.materials.push_back(is_textured
                                         ? materialOfTexture(entry.parent(), resources)
                                         : materialOfHex(entry.attribute("name").value(),
                                                         entry.attribute("displaycolor").value()));
        }
        return known->second;
    }

    Material materialOfTexture(const pugi::xml_node& group, Resources& resources) const {
        const auto found = resources.find(group.attribute("texid").value());
        if (found == resources.end() || !reading_.options.read_materials) {
            return {};
        }
        Resource& texture = found->second;
        if (!texture.picture) {
            const std::string bytes = package_.unpack(texture.element.attribute("path").value());
            texture.picture =
                std::make_shared<std::vector<std::uint8_t>>(bytes.begin(), bytes.end());
        }
        return {.diffuse = Color(1), .embedded_texture = texture.picture};
    }

    Package package_;
    Reading& reading_;
    AssemblyBuilder builder_;
    std::map<std::string, Resources> files_;
    std::size_t serials_ = 0;
    std::size_t uses_ = 0;

    /// Those of the mesh being read, by the element that describes each.
    std::map<pugi::xml_node, std::uint32_t> materials_;
};

}  // namespace

Assembly read3mf(std::string_view bytes, Reading& reading) {
    return ThreeMfReader(bytes, reading).read();
}

}  // namespace kouten::readers
