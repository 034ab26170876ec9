#include "models/src/readers/assimp/dae.h"

#include <algorithm>
#include <cmath>
#include <set>
#include <sstream>
#include <vector>

#include <fmt/format.h>
#include <pugixml.hpp>

#include "core/src/geometry/vectors.h"
#include "core/src/text/text.h"

namespace kouten::readers {
namespace {

/// A word that is no number is NaN.
std::vector<double> numbersIn(const pugi::xml_node& element) {
    std::vector<double> numbers;
    std::istringstream words(element.child_value());
    for (std::string word; words >> word;) {
        numbers.push_back(parseNumber(word, DecimalMark::PointOrComma).value_or(NAN));
    }
    return numbers;
}

/// assimp takes memory for what is counted before it reads any of it.
void checkCounts(const pugi::xml_document& dae, std::size_t file_size, const Reading& reading) {
    for (const pugi::xpath_node& count : dae.select_nodes("//@count")) {
        const double number = parseNumber(count.attribute().value()).value_or(0);
        if (number < 0 || number > static_cast<double>(file_size)) {
            reading.refuse(fmt::format("a <{}> counts {} items, more than the file can hold",
                                       printable(count.parent().name()), number));
        }
    }
}

void checkInstances(const pugi::xml_document& dae, const Reading& reading) {
    // Some exporters refer to a node by its name.
    std::set<std::string> urls;
    for (const pugi::xpath_node& id : dae.select_nodes("//@id | //node/@name")) {
        urls.insert(std::string("#") + id.attribute().value());
    }
    for (const pugi::xpath_node& use :
         dae.select_nodes("//node/*[self::instance_geometry or self::instance_node or "
                          "self::instance_controller]")) {
        if (const std::string url = use.node().attribute("url").value(); !urls.contains(url)) {
            reading.refuse(fmt::format("a node uses {}, which is not in the file", quote(url)));
        }
    }
}

/// assimp reads a negative index as 0. That is harmless only for normals and the like.
void checkVertexIndices(const pugi::xml_node& primitives, const Reading& reading) {
    std::size_t stride = 1;
    for (const pugi::xml_node& input : primitives.children("input")) {
        stride = std::max(stride, std::size_t{input.attribute("offset").as_uint()} + 1);
    }
    const std::size_t offset =
        primitives.find_child_by_attribute("semantic", "VERTEX").attribute("offset").as_uint();
    for (const pugi::xml_node& list : primitives.children("p")) {
        if (std::string_view(list.child_value()).find('-') == std::string_view::npos) {
            continue;
        }
        const std::vector<double> indices = numbersIn(list);
        for (std::size_t i = offset; i < indices.size(); i += stride) {
            if (indices[i] < 0) {
                reading.refuse(fmt::format("vertex index {} is out of range", indices[i]));
            }
        }
    }
}

void mendPrimitives(const pugi::xml_document& dae, const Reading& reading) {
    for (const pugi::xpath_node& found : dae.select_nodes("//mesh/*[@count]")) {
        const pugi::xml_node primitives = found.node();
        const unsigned count = primitives.attribute("count").as_uint();
        if (!primitives.child("ph").empty()) {
            reading.refuse(
                "it has polygons with holes, which are not read; export it with all "
                "faces triangulated");
        }
        if (*primitives.child_value("p") != '\0') {
            checkVertexIndices(primitives, reading);
        } else if (count == 0) {
            found.parent().remove_child(primitives);
        } else {
            reading.refuse(fmt::format("a <{}> counts {} items, but has no <p> with their indices",
                                       printable(primitives.name()), count));
        }
    }
}

/// assimp takes the axis of a rotation to be of length 1, and cannot skew.
void mendTransforms(const pugi::xml_document& dae, const Reading& reading) {
    for (const pugi::xpath_node& found : dae.select_nodes("//node/rotate")) {
        const std::vector<double> numbers = numbersIn(found.node());
        const Vec3 axis =
            numbers.size() == 4 ? Vec3(numbers[0], numbers[1], numbers[2]) : Vec3(NAN);
        if (!isFinite(axis)) {
            reading.refuse("a <rotate> is not an axis and an angle");
        }
        const bool has_axis = axis != Vec3(0);
        const Vec3 unit = has_axis ? unitVector(axis) : Vec3(1, 0, 0);
        found.node().text() =
            fmt::format("{} {} {} {}", unit.x, unit.y, unit.z, has_axis ? numbers[3] : 0).c_str();
    }
    for (const pugi::xpath_node& found : dae.select_nodes("//node/skew")) {
        if (const std::vector<double> numbers = numbersIn(found.node());
            !numbers.empty() && numbers[0] != 0) {
            reading.refuse("a node has a <skew>, which is not read; export it with matrices");
        }
        found.parent().remove_child(found.node());
    }
}

}  // namespace

std::string daeForAssimp(std::string_view bytes, const Reading& reading) {
    // assimp refuses a colour whose numbers follow a blank, as they do where XML is indented.
    const std::string text = toUtf8(bytes);
    pugi::xml_document dae;
    if (const auto result =
            dae.load_buffer(text.data(), text.size(), pugi::parse_default | pugi::parse_trim_pcdata,
                            pugi::encoding_utf8);
        !result) {
        reading.refuse(fmt::format("its XML is damaged or cut short at byte {}: {}", result.offset,
                                   lowerCase(result.description())));
    }
    checkCounts(dae, text.size(), reading);
    checkInstances(dae, reading);
    mendPrimitives(dae, reading);
    mendTransforms(dae, reading);

    std::ostringstream mended;
    dae.save(mended, "", pugi::format_raw);
    return std::move(mended).str();
}

}  // namespace kouten::readers
