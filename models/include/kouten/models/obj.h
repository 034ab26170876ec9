#pragma once

// Wavefront OBJ files. None of these spellings changes a model by a bit:
// - Lines end in LF, CR LF, CR or a mixture, and the file may end in NUL or Ctrl-Z padding. A
//   backslash continues a line, unless the next starts with a keyword.
// - Blanks are spaces, tabs, no-break and ideographic spaces. Keywords are in either case.
// - Numbers may be `+1.`, `.5`, `1E+003` or `1.5D-01`, and have the Unicode minus sign, a decimal
//   comma, or a comma after them. Each becomes the nearest double.
// - Indices may have empty fields (`1//`), 0 for no normal or texture coordinate, or be `7.0`.
// - A comment may follow a statement. In a name, `#` starts one only after a blank, and not before
//   a digit or a hexadecimal colour: `Material #25` is a whole name, and `wheel # front` is
//   `wheel`. A backslash continues a name only after a blank.
//
// Names are returned as UTF-8. The encoding of a file with only a word or two beyond ASCII may be
// guessed wrongly. If there is no guess, names show such bytes as `%8F`. A normal or a texture
// coordinate that is not valid cannot move a hit, and gets only a warning.
//
// A face of n corners gives n - 2 triangles with its winding, and keeps its edges, so no crack
// opens. A convex quad is cut from corner 0 to corner 2, unless corner 1 or 3 is straight to within
// 1e-5 rad. A concave face, or one whose holes are joined to it by bridges, is covered exactly
// once. A bent one is cut as it is seen along its mean normal. One that crosses itself may cover
// the wrong area, with a warning if it winds twice or its triangles fold over. The time is about n
// log n, or n sqrt(n) for a face that touches itself and has many thin spikes.
//
// A material is matched by its whole name, or else whatever its case and with `_` for blanks, if
// that fits only one. The first definition of a name wins.

#include <filesystem>
#include <string_view>

#include <kouten/models/model.h>

namespace kouten {

using ObjOptions = ModelOptions;

/// Like loadModel and parseModel, but refuse all that is not a Wavefront OBJ file.
Mesh loadObj(const std::filesystem::path& path, const ObjOptions& options = {});
Mesh parseObj(std::string_view bytes, const std::filesystem::path& name,
              const ObjOptions& options = {});

}  // namespace kouten
