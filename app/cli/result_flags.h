#pragma once

// What the commands that print rows share.

#include <string_view>

#include "app/cli/command.h"
#include "app/cli/input/input_file.h"
#include "app/cli/output/output_file.h"
#include "app/cli/output/row_output.h"
#include "app/stage/stage.h"

namespace kouten::cli {

/// Whether the rows are points on a surface, which a .ply can hold.
enum class HasPoints { No, Yes };

/// --format and --output.
Flags resultFlags(HasPoints has_points = HasPoints::No);

enum class RowCount { One, Many };

/// The format that --format asks for, or else the output's name. Text shows one row as a record,
/// and many as a table.
Format readFormat(const FlagValues& flags, RowCount count, HasPoints has_points = HasPoints::No);

/// The value of --output, or "-" for standard output.
std::string outputPath(const FlagValues& flags);

/// In lower case, and without its dot.
std::string outputExtension(const FlagValues& flags);

/// Whether float32, which most readers of point clouds expect, would blur a scene far from the
/// origin.
bool needsDoubles(const Scene& scene);

/// For a point cloud of the scene: warns if it needs them.
void warnOfDoubles(const Console& console, const Scene& scene);

/// Opens the file that a flag names, if it is given. Throws Error if it is also the output, or is
/// standard input where a model is too.
std::optional<InputFile> openTable(const Invocation& invocation, std::string_view flag,
                                   const OutputFile& output);

TextScale textScaleOf(const app::Stage& stage);

/// A field of names that are at most `longest` bytes. Text leaves it out if all are empty.
Field nameField(std::string_view name, std::size_t longest);

/// The field `object`, which text leaves out when there is only one.
Field objectField(const app::Stage& stage);

}  // namespace kouten::cli
