#include "app/cli/collide/pair_rows.h"

#include <algorithm>
#include <cmath>

#include "app/cli/result_flags.h"
#include "app/stage/relation_word.h"
#include "core/src/geometry/vectors.h"

namespace kouten::cli {
namespace {

using app::relationWord;

std::vector<Field> crossingFields() {
    return {
        {"a", FieldKind::Index},
        {"b", FieldKind::Index},
        {"from", FieldKind::Point},
        {"to", FieldKind::Point},
        {"face_a", FieldKind::Index},
        {"face_b", FieldKind::Index},
        {"triangle_a", FieldKind::Index, InText::RecordOnly},
        {"triangle_b", FieldKind::Index, InText::RecordOnly},
    };
}

/// Microseconds show, on a clock's stamps too.
TextScale textScaleOfTimes(const CollideObjects& objects) {
    TextScale scale{.detail = 0.5, .extent = 0};
    for (std::uint32_t object = 0; object < objects.shapes().size(); ++object) {
        if (const std::span<const Waypoint> path = objects.pathOf(object).waypoints();
            !path.empty()) {
            scale.extent =
                std::max({scale.extent, std::abs(path.front().time), std::abs(path.back().time)});
        }
    }
    return scale;
}

std::vector<Field> relationFields(const CollideObjects& objects, Format format) {
    std::size_t longest_file = 0;
    std::size_t longest_part = 0;
    for (const LoadedModel& model : objects.models()) {
        longest_file = std::max(longest_file, model.name.size());
        for (const std::string& part : model.mesh->parts) {
            longest_part = std::max(longest_part, part.size());
        }
    }

    // A gap is no Length: fixed decimals would show a narrow one as none.
    const InText index_in_text = format == Format::Record ? InText::Never : InText::Always;
    std::vector<Field> fields{
        {"a", FieldKind::Index, index_in_text},
        {"b", FieldKind::Index, index_in_text},
        nameField("file_a", longest_file),
        nameField("file_b", longest_file),
    };
    if (objects.models().size() == 1) {
        fields[2].in_text = fields[3].in_text = InText::Never;
    }
    if (objects.startTime()) {
        fields.push_back({"time", FieldKind::Length, InText::Always, 0, textScaleOfTimes(objects)});
    }
    fields.insert(fields.end(), {
                                    {"relation", FieldKind::Name, InText::Always,
                                     relationWord(Relation::Intersecting).size()},
                                    {"gap", FieldKind::Number},
                                    {"depth", FieldKind::Number},
                                    {"normal", FieldKind::Direction},
                                    {"point_a", FieldKind::Point, InText::RecordOnly},
                                    {"point_b", FieldKind::Point, InText::RecordOnly},
                                });
    if (objects.hasPartNames()) {
        fields.push_back(nameField("part_a", longest_part));
        fields.push_back(nameField("part_b", longest_part));
    }
    addList(fields, "contacts", RelateOptions().max_contacts,
            {{"point_a", FieldKind::Point},
             {"point_b", FieldKind::Point},
             {"normal", FieldKind::Direction}});
    return fields;
}

TextScale textScaleOfShapes(std::span<const Shape> shapes) {
    TextScale scale{.detail = kInfinity, .extent = 0};
    for (const Shape& shape : shapes) {
        const Aabb box = boundingBox(shape);
        scale.detail = std::min(scale.detail, largestMagnitude(box.max - box.min));
        scale.extent =
            std::max({scale.extent, largestMagnitude(box.min), largestMagnitude(box.max)});
    }
    return scale;
}

}  // namespace

PairRows::PairRows(const CollideObjects& objects, Format format, bool of_crossings)
    : objects_(objects),
      format_(format, of_crossings ? crossingFields() : relationFields(objects, format),
              textScaleOfShapes(objects.shapes())) {}

void PairRows::write(const PairFinding& finding, RowWriter& rows) const {
    const auto [a, b] = finding.pair;
    if (finding.manifold) {
        writeManifold(finding.pair, *finding.manifold, finding.time, rows);
    }
    for (const Crossing& crossing : finding.crossings) {
        const std::uint32_t in_a = objects_.modelTriangleOf(a, crossing.triangle_a);
        const std::uint32_t in_b = objects_.modelTriangleOf(b, crossing.triangle_b);
        rows.index(a).index(b).vector(crossing.from).vector(crossing.to);
        rows.index(objects_.modelOf(a).mesh->triangle_faces[in_a]);
        rows.index(objects_.modelOf(b).mesh->triangle_faces[in_b]);
        rows.index(in_a).index(in_b).endRow();
    }
}

void PairRows::writeManifold(const KeyPair& pair, const Manifold& manifold, double time,
                             RowWriter& rows) const {
    // A model whose faces have no area is near nothing.
    const auto known = [&](const Vec3& v) {
        return std::isinf(manifold.gap) ? Vec3(kInfinity) : v;
    };

    rows.index(pair.a).index(pair.b);
    rows.name(format_.spell(objects_.modelOf(pair.a).name));
    rows.name(format_.spell(objects_.modelOf(pair.b).name));
    if (objects_.startTime()) {
        rows.number(time);
    }
    rows.name(format_.spell(relationWord(manifold.relation))).number(manifold.gap);
    rows.number(manifold.depth).vector(known(manifold.normal));
    rows.vector(known(manifold.point_a)).vector(known(manifold.point_b));
    if (objects_.hasPartNames()) {
        rows.name(format_.spell(objects_.partAt(pair.a, known(manifold.point_a), time)));
        rows.name(format_.spell(objects_.partAt(pair.b, known(manifold.point_b), time)));
    }
    for (const Contact& contact : manifold.contacts) {
        rows.vector(contact.point_a).vector(contact.point_b).vector(contact.normal);
    }
    rows.endRow();
}

}  // namespace kouten::cli
