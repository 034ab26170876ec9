#pragma once

#include "app/cli/collide/pair_finding.h"
#include "app/cli/output/row_writer.h"

namespace kouten::cli {

/// The rows of `collide`. The objects must outlive it.
class PairRows {
public:
    PairRows(const CollideObjects& objects, Format format, bool of_crossings);

    const RowFormat& format() const { return format_; }

    /// A row for its manifold, or one for each segment.
    void write(const PairFinding& finding, RowWriter& rows) const;

private:
    void writeManifold(const KeyPair& pair, const Manifold& manifold, double time,
                       RowWriter& rows) const;

    const CollideObjects& objects_;
    RowFormat format_;
};

}  // namespace kouten::cli
