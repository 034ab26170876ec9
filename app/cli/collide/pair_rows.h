#pragma once

#include <span>
#include <vector>

#include <kouten/collision/broad_phase.h>
#include <kouten/collision/crossings.h>
#include <kouten/collision/manifold.h>

#include "app/cli/model_arguments.h"
#include "app/cli/output/row_writer.h"

namespace kouten::cli {

/// What the rows of `collide` tell of.
enum class PairSubject { Models, Proxies, Crossings };

/// The rows of `collide`. The models and the shapes must outlive it.
class PairRows {
public:
    PairRows(std::span<const LoadedModel> models, std::span<const Shape> shapes, Format format,
             PairSubject subject);

    const RowFormat& format() const { return format_; }

    void write(const KeyPair& pair, const Manifold& manifold, RowWriter& rows) const;

    /// A row for each segment.
    void write(const KeyPair& pair, std::span<const Crossing> crossings, RowWriter& rows) const;

private:
    /// The part that a point of an object's surface is in. It is empty if the point is not finite.
    SpelledName partAt(std::uint32_t object, const Vec3& point) const;

    std::span<const LoadedModel> models_;
    std::span<const Shape> shapes_;
    PairSubject subject_;
    RowFormat format_;
    std::vector<SpelledName> files_;
};

}  // namespace kouten::cli
