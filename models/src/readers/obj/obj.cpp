#include <kouten/models/obj.h>

#include <algorithm>
#include <limits>
#include <mutex>

#include <fmt/format.h>

#include <kouten/core/error.h>

#include "core/src/huge_pages.h"
#include "core/src/text/text.h"
#include "core/src/threads/parallel.h"
#include "models/src/readers/file_kinds.h"
#include "models/src/readers/files.h"
#include "models/src/readers/obj/assembly.h"
#include "models/src/readers/obj/mtl.h"
#include "models/src/readers/obj/piece.h"

namespace kouten {
namespace readers::obj {
namespace {

/// Bytes of text for one task: enough to dwarf its cost, and few enough to share the work evenly.
constexpr std::size_t kPieceSize = 1 << 18;

/// The most entries that an index of type int can reach.
constexpr std::size_t kMaxVertices = std::numeric_limits<int>::max();

/// A lost block of a disk or a download reads as at least this many zero bytes.
constexpr std::size_t kLeastHoleSize = 512;

std::string_view withoutPadding(std::string_view text) {
    const std::size_t end = text.find_last_not_of(std::string_view("\0\x1A\r\n", 4)) + 1;
    return text.substr(0, text.find_first_not_of("\r\n", end));
}

class Reader {
public:
    Reader(const std::filesystem::path& path, const ObjOptions& options)
        : file_(printable(path.string())), folder_(path.parent_path()), options_(options) {
        checkThreadCount(options.threads);
    }

    void checkStart(std::string_view start, std::optional<std::size_t> size) const {
        refuseOtherKinds(start, size, file_);
    }

    /// The bytes are not needed afterwards.
    void parse(std::string_view bytes) {
        encoding_ = detectEncoding(bytes);
        const bool is_utf8 = encoding_ == "UTF-8";
        bytes.remove_prefix(bytes.starts_with(kUtf8Mark) ? kUtf8Mark.size() : 0);
        const DecodedText decoded = is_utf8 ? DecodedText() : decodeText(bytes, encoding_);
        const std::string_view text = withoutPadding(is_utf8 ? bytes : decoded.text);
        if (decoded.first_fault) {
            warnings_.add(Oddity::UnknownEncoding,
                          countStatements(text.substr(0, *decoded.first_fault + 1)).lines);
        }
        refuseHoles(text);
        cutIntoPieces(text);

        forEachPiece(0.1, [&](Piece& piece) { piece.counts = countStatements(piece.text); });
        for (Piece& piece : pieces_) {
            piece.before = total_;
            total_ += piece.counts;
        }
        checkLimit(total_.faces, kMaxTriangles, "faces");
        checkLimit(total_.positions, kMaxVertices, "vertices");
        checkLimit(total_.texture_coordinates, kMaxVertices, "texture coordinates");
        checkLimit(total_.normals, kMaxVertices, "normals");

        resizeOnHugePages(mesh_.positions, total_.positions);
        resizeOnHugePages(mesh_.texture_coordinates, total_.texture_coordinates);
        resizeOnHugePages(mesh_.normals, total_.normals);
        forEachPiece(0.9, [&](Piece& piece) { parsePiece(piece, mesh_, file_); });
        if (total_.faces == 0) {
            refuseForLackOfFaces(text);
        }
    }

    Mesh finish() {
        cutFaces();
        addColors(pieces_, mesh_);
        const std::vector<std::size_t> material_lines = addFaces(pieces_, mesh_);

        Warnings warnings = warningsOfPieces();
        if (options_.read_materials) {
            readMaterials(material_lines, warnings);
        }
        mesh_.warnings = warnings.messages(file_);
        return std::move(mesh_);
    }

private:
    void refuseHoles(std::string_view text) const {
        const std::size_t hole = text.find(std::string(kLeastHoleSize, '\0'));
        if (hole != std::string_view::npos) {
            throw Error(file_, countStatements(text.substr(0, hole + 1)).lines,
                        "a block of zero bytes stands where text was lost; the file is damaged");
        }
    }

    void cutIntoPieces(std::string_view text) {
        while (!text.empty()) {
            const std::size_t size = nextStatementStart(text, kPieceSize);
            pieces_.push_back({.text = text.substr(0, size), .ends_file = size == text.size()});
            text.remove_prefix(size);
        }
    }

    /// One pass over the file, at whose end the fraction `goal` of all the work is done.
    void forEachPiece(double goal, const std::function<void(Piece&)>& work) {
        std::mutex progress_mutex;
        std::size_t pieces_left = pieces_.size();
        forEachBlock(pieces_.size(), 1, options_.threads, [&](std::size_t index, std::size_t) {
            work(pieces_[index]);
            if (options_.progress) {
                const std::scoped_lock lock(progress_mutex);
                const double left =
                    static_cast<double>(--pieces_left) / static_cast<double>(pieces_.size());
                options_.progress(goal - left * (goal - fraction_done_));
            }
        });
        fraction_done_ = goal;
    }

    void checkLimit(std::size_t count, std::size_t limit, std::string_view things) const {
        if (count > limit) {
            throw Error(file_,
                        fmt::format("it has {} {}, and the limit is {}", count, things, limit));
        }
    }

    Warnings warningsOfPieces() const {
        Warnings warnings = warnings_;
        for (const Piece& piece : pieces_) {
            warnings.add(piece.warnings);
        }
        return warnings;
    }

    [[noreturn]] void refuseForLackOfFaces(std::string_view text) const {
        const Warnings warnings = warningsOfPieces();
        if (const std::size_t line = warnings.firstLine(Oddity::FreeForm)) {
            throw Error(file_, line,
                        "there are no faces, only free-form curves or surfaces (NURBS), which are "
                        "not supported; export the model as a polygon mesh");
        }
        if (const std::size_t line = warnings.firstLine(Oddity::LinesAndPoints)) {
            throw Error(file_, line,
                        "there are no faces, only lines or points: a drawing or a point cloud");
        }
        if (total_.positions > 0) {
            throw Error(file_,
                        fmt::format("there are {} vertices but no faces: it is a point cloud, "
                                    "or was cut short",
                                    total_.positions));
        }

        StatementReader reader(text);
        const Statement* first = reader.next();
        if (first != nullptr && first->keyword == Keyword::NewMaterial) {
            throw Error(file_, first->line,
                        "this is an MTL material file, with no faces; open the OBJ file beside it");
        }
        if (first != nullptr && first->keyword == Keyword::Unknown) {
            throw Error(file_, first->line,
                        fmt::format("this is not an OBJ file: it starts with {}, and has no "
                                    "vertices and no faces",
                                    quote(first->word)));
        }
        throw Error(file_, "the model is empty: there are no vertices and no faces");
    }

    void cutFaces() {
        std::vector<std::size_t> first_triangles;
        std::size_t count = 0;
        bool has_normals = false;
        bool has_texture_coordinates = false;
        for (const Piece& piece : pieces_) {
            first_triangles.push_back(count);
            count += triangleCount(piece);
            has_normals |= !piece.corner_normals.empty();
            has_texture_coordinates |= !piece.corner_texture_coordinates.empty();
        }
        checkLimit(count, kMaxTriangles, "triangles");

        resizeOnHugePages(mesh_.triangles, count);
        resizeOnHugePages(mesh_.triangle_faces, count);
        resizeOnHugePages(mesh_.triangle_normals, has_normals ? count : 0);
        resizeOnHugePages(mesh_.triangle_texture_coordinates, has_texture_coordinates ? count : 0);
        forEachPiece(1, [&](Piece& piece) {
            addTriangles(piece, first_triangles[&piece - pieces_.data()], mesh_);
        });
    }

    void readMaterials(const std::vector<std::size_t>& material_lines, Warnings& warnings) {
        MaterialCatalog catalog(folder_, encoding_, warnings);
        for (const Piece& piece : pieces_) {
            for (const Setting& setting : piece.settings) {
                if (setting.keyword == Keyword::MaterialLibrary) {
                    catalog.addLibraries(setting.value, setting.line);
                }
            }
        }
        for (std::size_t i = 0; i < mesh_.materials.size(); ++i) {
            mesh_.materials[i] = catalog.find(mesh_.materials[i].name, material_lines[i]);
        }
        mesh_.material_files = catalog.files();
    }

    std::string file_;
    std::filesystem::path folder_;
    const ObjOptions& options_;

    std::string encoding_;
    Warnings warnings_;
    std::vector<Piece> pieces_;
    Counts total_;
    double fraction_done_ = 0;
    Mesh mesh_;
};

}  // namespace
}  // namespace readers::obj

Mesh loadObj(const std::filesystem::path& path, const ObjOptions& options) {
    readers::obj::Reader reader(path, options);
    const auto check_start = [&](std::string_view start, std::optional<std::size_t> size) {
        reader.checkStart(start, size);
    };

    // The text is let go before the triangles take their room.
    reader.parse(readers::FileBytes(path, options.threads, check_start).view());
    return reader.finish();
}

Mesh parseObj(std::string_view bytes, const std::filesystem::path& name,
              const ObjOptions& options) {
    readers::obj::Reader reader(name, options);
    reader.checkStart(bytes, bytes.size());
    reader.parse(bytes);
    return reader.finish();
}

}  // namespace kouten
