#include "app/cli/hit_rows.h"

#include <algorithm>

#include "app/cli/result_flags.h"

namespace kouten::cli {
namespace {

std::vector<Field> hitFields(const app::Stage& stage, Format format, bool has_details) {
    std::vector<Field> fields{
        {"ray", FieldKind::Serial, format == Format::Record ? InText::Never : InText::Always},
        {"hit", FieldKind::Flag},
    };
    if (!has_details) {
        return fields;
    }

    std::size_t longest_part = 0;
    std::size_t longest_material = 0;
    for (const app::PlacedModel& model : stage.models()) {
        for (const std::string& part : model.mesh->parts) {
            longest_part = std::max(longest_part, part.size());
        }
        for (const Material& material : model.mesh->materials) {
            longest_material = std::max(longest_material, material.name.size());
        }
    }
    fields.insert(fields.end(), {
                                    {"distance", FieldKind::Length},
                                    {"point", FieldKind::Point},
                                    {"normal", FieldKind::Direction},
                                    {"front_face", FieldKind::Flag},
                                    objectField(stage),
                                    {"face", FieldKind::Index},
                                    {"triangle", FieldKind::Index, InText::RecordOnly},
                                    {"u", FieldKind::Fraction, InText::RecordOnly},
                                    {"v", FieldKind::Fraction, InText::RecordOnly},
                                    nameField("part", longest_part),
                                    nameField("material", longest_material),
                                });
    return fields;
}

}  // namespace

HitRows::HitRows(const app::Stage& stage, Format format, bool has_details)
    : models_(stage.models()),
      format_(format, hitFields(stage, format, has_details), textScaleOf(stage),
              needsDoubles(stage.scene())) {
    for (const app::PlacedModel& model : models_) {
        const auto [entry, is_new] = names_.try_emplace(model.mesh.get());
        if (!is_new) {
            continue;
        }
        for (const std::string& part : model.mesh->parts) {
            entry->second.parts.push_back(format_.spell(part));
        }
        for (const Material& material : model.mesh->materials) {
            entry->second.materials.push_back(format_.spell(material.name));
        }
    }
}

void HitRows::write(std::uint64_t first_ray, std::span<const std::uint8_t> hits,
                    RowWriter& rows) const {
    for (std::size_t i = 0; i < hits.size(); ++i) {
        rows.index(first_ray + i).flag(hits[i] != 0).endRow();
    }
}

void HitRows::write(std::uint64_t first_ray, std::span<const std::optional<Hit>> hits,
                    RowWriter& rows) const {
    // These look-ups miss the cache. In a loop of their own, many of the misses overlap.
    std::vector<Source> sources(hits.size());
    std::ranges::transform(hits, sources.begin(), [&](const std::optional<Hit>& hit) {
        return hit ? sourceOf(*hit) : Source();
    });

    for (std::size_t i = 0; i < hits.size(); ++i) {
        if (const std::optional<Hit>& hit = hits[i]) {
            writeHit(first_ray + i, *hit, sources[i], rows);
        } else {
            rows.index(first_ray + i).flag(false).endRow();
        }
    }
}

void HitRows::write(std::uint64_t first_ray, std::span<const std::vector<Hit>> hits,
                    RowWriter& rows) const {
    for (std::size_t i = 0; i < hits.size(); ++i) {
        for (const Hit& hit : hits[i]) {
            writeHit(first_ray + i, hit, sourceOf(hit), rows);
        }
        if (hits[i].empty()) {
            rows.index(first_ray + i).flag(false).endRow();
        }
    }
}

HitRows::Source HitRows::sourceOf(const Hit& hit) const {
    const Mesh& mesh = *models_[hit.object].mesh;
    const std::uint32_t face_index = mesh.triangle_faces[hit.triangle];
    return {face_index, mesh.faces[face_index]};
}

void HitRows::writeHit(std::uint64_t ray, const Hit& hit, const Source& source,
                       RowWriter& rows) const {
    const Names& names = names_.at(models_[hit.object].mesh.get());
    const auto& [face_index, face] = source;
    rows.index(ray).flag(true).number(hit.distance).vector(hit.point).vector(hit.normal);
    rows.flag(hit.front_face).index(hit.object).index(face_index).index(hit.triangle);
    rows.number(hit.u).number(hit.v);
    rows.name(names.parts[face.part]).name(names.materials[face.material]).endRow();
}

}  // namespace kouten::cli
