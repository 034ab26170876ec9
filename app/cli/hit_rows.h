#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <span>
#include <vector>

#include <kouten/collision/ray.h>

#include "app/cli/output/row_writer.h"
#include "app/stage/stage.h"

namespace kouten::cli {

/// Writes hits as rows that name the face, the part and the material of the model's file.
class HitRows {
public:
    /// The stage must outlive this. Without `has_details` a row has only `ray` and `hit`.
    HitRows(const app::Stage& stage, Format format, bool has_details);

    const RowFormat& format() const { return format_; }

    /// One row for each ray, counting from `first_ray`.
    void write(std::uint64_t first_ray, std::span<const std::uint8_t> hits, RowWriter& rows) const;
    void write(std::uint64_t first_ray, std::span<const std::optional<Hit>> hits,
               RowWriter& rows) const;

    /// One row for each hit, or for a ray without any.
    void write(std::uint64_t first_ray, std::span<const std::vector<Hit>> hits,
               RowWriter& rows) const;

private:
    /// A mesh's names, spelled once instead of in every row.
    struct Names {
        std::vector<SpelledName> parts;
        std::vector<SpelledName> materials;
    };

    /// Where in its file a hit's triangle came from.
    struct Source {
        std::uint32_t face_index = 0;
        Face face;
    };

    Source sourceOf(const Hit& hit) const;
    void writeHit(std::uint64_t ray, const Hit& hit, const Source& source, RowWriter& rows) const;

    std::span<const app::PlacedModel> models_;
    RowFormat format_;
    std::map<const Mesh*, Names> names_;
};

}  // namespace kouten::cli
