#include <mutex>

#include <fmt/format.h>

#include <kouten/core/error.h>

#include "core/src/huge_pages.h"
#include "core/src/text/text.h"
#include "core/src/threads/parallel.h"
#include "models/src/readers/mesh_builder.h"
#include "models/src/readers/obj/assembly.h"
#include "models/src/readers/obj/mtl.h"
#include "models/src/readers/obj/piece.h"

namespace kouten::readers {
namespace obj {
namespace {

/// Bytes of text for one task: enough to dwarf its cost, and few enough to share the work evenly.
constexpr std::size_t kPieceSize = 1 << 18;

/// A lost block of a disk or a download reads as at least this many zero bytes.
constexpr std::size_t kLeastHoleSize = 512;

std::string_view withoutPadding(std::string_view text) {
    const std::size_t end = text.find_last_not_of(std::string_view("\0\x1A\r\n", 4)) + 1;
    return text.substr(0, text.find_first_not_of("\r\n", end));
}

class Reader {
public:
    explicit Reader(Reading& reading)
        : reading_(reading), file_(reading.file), options_(reading.options) {}

    /// The bytes are not needed afterwards.
    void parse(std::string_view bytes) {
        encoding_ = detectEncoding(bytes);
        const bool is_utf8 = encoding_ == "UTF-8";
        bytes.remove_prefix(bytes.starts_with(kUtf8Mark) ? kUtf8Mark.size() : 0);
        const DecodedText decoded = is_utf8 ? DecodedText() : decodeText(bytes, encoding_);
        const std::string_view text = withoutPadding(is_utf8 ? bytes : decoded.text);
        if (decoded.first_fault) {
            reading_.warnings.add(Oddity::UnknownEncoding,
                                  countStatements(text.substr(0, *decoded.first_fault + 1)).lines);
        }
        refuseHoles(text);
        cutIntoPieces(text);

        forEachPiece(0.1, [&](Piece& piece) { piece.counts = countStatements(piece.text); });
        for (Piece& piece : pieces_) {
            piece.before = total_;
            total_ += piece.counts;
        }
        reading_.checkLimit(total_.faces, kMaxTriangles, "faces");
        reading_.checkLimit(total_.positions, kMaxVertices, "vertices");
        reading_.checkLimit(total_.texture_coordinates, kMaxVertices, "texture coordinates");
        reading_.checkLimit(total_.normals, kMaxVertices, "normals");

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

        gatherWarnings();
        if (options_.read_materials) {
            readMaterials(material_lines);
        }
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

    void gatherWarnings() {
        for (const Piece& piece : pieces_) {
            reading_.warnings.add(piece.warnings);
        }
    }

    [[noreturn]] void refuseForLackOfFaces(std::string_view text) {
        gatherWarnings();
        const Warnings& warnings = reading_.warnings;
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
        reading_.checkLimit(count, kMaxTriangles, "triangles");

        resizeOnHugePages(mesh_.triangles, count);
        resizeOnHugePages(mesh_.triangle_faces, count);
        resizeOnHugePages(mesh_.triangle_normals, has_normals ? count : 0);
        resizeOnHugePages(mesh_.triangle_texture_coordinates, has_texture_coordinates ? count : 0);
        forEachPiece(1, [&](Piece& piece) {
            addTriangles(piece, first_triangles[&piece - pieces_.data()], mesh_);
        });
    }

    void readMaterials(const std::vector<std::size_t>& material_lines) {
        MaterialCatalog catalog(reading_.folder, encoding_, reading_.warnings);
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

    Reading& reading_;
    const std::string& file_;
    const ModelOptions& options_;

    std::string encoding_;
    std::vector<Piece> pieces_;
    Counts total_;
    double fraction_done_ = 0;
    Mesh mesh_;
};

}  // namespace
}  // namespace obj

Mesh readObj(std::string_view bytes, const std::function<void()>& release, Reading& reading) {
    obj::Reader reader(reading);
    reader.parse(bytes);
    release();  // Before the triangles take their room.
    return reader.finish();
}

}  // namespace kouten::readers
