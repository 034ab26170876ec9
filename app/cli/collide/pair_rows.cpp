#include "app/cli/collide/pair_rows.h"

#include <algorithm>
#include <cmath>

#include <kouten/collision/point_queries.h>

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

std::vector<Field> relationFields(std::span<const LoadedModel> models, Format format,
                                  bool has_parts) {
    std::size_t longest_file = 0;
    std::size_t longest_part = 0;
    for (const LoadedModel& model : models) {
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
        {"relation", FieldKind::Name, InText::Always, relationWord(Relation::Intersecting).size()},
        {"gap", FieldKind::Number},
        {"depth", FieldKind::Number},
        {"normal", FieldKind::Direction},
        {"point_a", FieldKind::Point, InText::RecordOnly},
        {"point_b", FieldKind::Point, InText::RecordOnly},
    };
    if (has_parts) {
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

PairRows::PairRows(std::span<const LoadedModel> models, std::span<const Shape> shapes,
                   Format format, PairSubject subject)
    : models_(models),
      shapes_(shapes),
      subject_(subject),
      format_(format,
              subject == PairSubject::Crossings
                  ? crossingFields()
                  : relationFields(models, format, subject == PairSubject::Models),
              textScaleOfShapes(shapes)) {
    for (const LoadedModel& model : models_) {
        files_.push_back(format_.spell(model.name));
    }
}

SpelledName PairRows::partAt(std::uint32_t object, const Vec3& point) const {
    const Mesh& mesh = *models_[object].mesh;
    const auto& [collider, placement] = std::get<Placed<Collider>>(shapes_[object]);
    const Vec3 own_point = placement.pointToLocal(point);
    const auto closest =
        isValidPoint(own_point) ? getClosestPoint(collider, own_point) : std::nullopt;
    return format_.spell(
        closest ? mesh.parts[mesh.faces[mesh.triangle_faces[closest->triangle]].part] : "");
}

void PairRows::write(const KeyPair& pair, const Manifold& manifold, RowWriter& rows) const {
    // A model whose faces have no area is near nothing.
    const auto known = [&](const Vec3& v) {
        return std::isinf(manifold.gap) ? Vec3(kInfinity) : v;
    };

    rows.index(pair.a).index(pair.b).name(files_[pair.a]).name(files_[pair.b]);
    rows.name(format_.spell(relationWord(manifold.relation))).number(manifold.gap);
    rows.number(manifold.depth).vector(known(manifold.normal));
    rows.vector(known(manifold.point_a)).vector(known(manifold.point_b));
    if (subject_ == PairSubject::Models) {
        rows.name(partAt(pair.a, known(manifold.point_a)))
            .name(partAt(pair.b, known(manifold.point_b)));
    }
    for (const Contact& contact : manifold.contacts) {
        rows.vector(contact.point_a).vector(contact.point_b).vector(contact.normal);
    }
    rows.endRow();
}

void PairRows::write(const KeyPair& pair, std::span<const Crossing> crossings,
                     RowWriter& rows) const {
    for (const Crossing& crossing : crossings) {
        rows.index(pair.a).index(pair.b).vector(crossing.from).vector(crossing.to);
        rows.index(models_[pair.a].mesh->triangle_faces[crossing.triangle_a]);
        rows.index(models_[pair.b].mesh->triangle_faces[crossing.triangle_b]);
        rows.index(crossing.triangle_a).index(crossing.triangle_b).endRow();
    }
}

}  // namespace kouten::cli
