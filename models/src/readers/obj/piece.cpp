#include "models/src/readers/obj/piece.h"

#include <array>
#include <istream>
#include <limits>
#include <span>
#include <streambuf>

#include <fmt/format.h>
#include <tiny_obj_loader.h>

#include <kouten/core/error.h>

#include "core/src/geometry/vectors.h"
#include "models/src/readers/mesh_builder.h"
#include "models/src/readers/obj/face_syntax.h"
#include "models/src/readers/obj/vertex_syntax.h"

namespace kouten::readers::obj {
namespace {

/// OBJ counts from 1, or back from the latest entry if negative. Gives kNoIndex if out of range.
std::uint32_t resolveIndex(int index, std::size_t so_far, std::size_t total) {
    const std::int64_t resolved = index < 0 ? static_cast<std::int64_t>(so_far) + index : index - 1;
    return resolved >= 0 && resolved < static_cast<std::int64_t>(total)
               ? static_cast<std::uint32_t>(resolved)
               : kNoIndex;
}

/// The stream that tinyobjloader reads. It checks each statement as the parser asks for more, keeps
/// the vertices, whose numbers the parser would misround, and hands on faces and names, clean. The
/// parser calls back before it asks again, so the current statement is always the one it means.
class PieceParser : private std::streambuf {
public:
    PieceParser(Piece& piece, Mesh& mesh)
        : piece_(piece),
          mesh_(mesh),
          reader_(piece.text, piece.before.lines, piece.ends_file),
          so_far_(piece.before) {}

    void parse() {
        piece_.face_sizes.reserve(piece_.counts.faces);
        piece_.corner_positions.reserve(3 * piece_.counts.faces);

        tinyobj::callback_t callback;
        callback.index_cb = [](void* self, tinyobj::index_t* corners, int count) {
            static_cast<PieceParser*>(self)->addFace({corners, static_cast<std::size_t>(count)});
        };
        callback.object_cb = [](void* self, const char* name) {
            static_cast<PieceParser*>(self)->addSetting(name);
        };
        callback.usemtl_cb = [](void* self, const char* name, int /*material*/) {
            static_cast<PieceParser*>(self)->addSetting(name);
        };

        std::istream stream(this);
        stream.exceptions(std::ios::badbit);  // Or else it would swallow what underflow throws.
        tinyobj::LoadObjWithCallback(stream, callback, this);
    }

    std::size_t line() const { return statement_->line; }

private:
    int_type underflow() override {
        while (next_part_ == parts_.size() || parts_[next_part_].empty()) {
            if (next_part_ < parts_.size()) {
                ++next_part_;
            } else if ((statement_ = reader_.next()) != nullptr) {
                take(*statement_);
            } else {
                return traits_type::eof();
            }
        }
        const std::string_view part = parts_[next_part_++];
        char* const begin = const_cast<char*>(part.data());  // A get area is only read.
        setg(begin, begin, begin + part.size());
        return traits_type::to_int_type(*begin);
    }

    void handOn(std::string_view keyword, std::string_view arguments) {
        parts_ = {keyword, arguments, "\n"};
        next_part_ = 0;
    }

    /// A line that is clean from end to end goes in one part, just as it lies in the file.
    void handOnFace(const Statement& face) {
        const std::string_view corners = cleanCorners(face.arguments, corner_storage_);
        const char* const start = face.word.data();
        const std::string_view rest(start, piece_.text.data() + piece_.text.size());
        const std::size_t size = 2 + corners.size();
        if (rest.size() > size && corners.data() == start + 2 && rest.starts_with("f ") &&
            rest[size] == '\n') {
            parts_.back() = rest.substr(0, size + 1);
            next_part_ = parts_.size() - 1;
        } else {
            handOn("f ", corners);
        }
    }

    void take(const Statement& statement) {
        if (statement.follows_byte_order_mark) {
            warn(Oddity::JoinedFiles);
        }
        switch (statement.keyword) {
            case Keyword::Position:
                addPosition(readPosition(statement.arguments));
                break;
            case Keyword::TextureCoordinate:
                addTextureCoordinate(readNumbers(statement.arguments));
                break;
            case Keyword::Normal:
                addNormal(readNumbers(statement.arguments));
                break;
            case Keyword::Face:
                handOnFace(statement);
                break;
            case Keyword::Object:
            case Keyword::Group:
                // As an object, a group keeps its whole name, and is not split into words.
                handOn("o ", statement.arguments);
                break;
            case Keyword::UseMaterial:
                handOn("usemtl ", statement.arguments);
                break;
            case Keyword::Smoothing:
            case Keyword::MaterialLibrary:
                addSetting(statement.arguments);
                break;
            case Keyword::LineOrPoint:
                warn(Oddity::LinesAndPoints);
                break;
            case Keyword::FreeForm:
                warn(Oddity::FreeForm);
                break;
            case Keyword::Call:
                warn(Oddity::Call, statement.arguments);
                break;
            case Keyword::Unknown:
                checkUnknownStatement(statement);
                warn(Oddity::UnknownStatement, statement.word);
                break;
            default:
                break;
        }
        if (statement.lacks_line_ending || statement.lacks_continuation) {
            checkLastStatement(statement);
        }
    }

    /// Many a whole file lacks its last line ending, but few end in a vertex.
    void checkLastStatement(const Statement& statement) {
        const bool is_vertex = statement.keyword == Keyword::Position ||
                               statement.keyword == Keyword::TextureCoordinate ||
                               statement.keyword == Keyword::Normal;
        if (is_vertex || (statement.keyword == Keyword::Face && checkLastFace(statement))) {
            warn(Oddity::PossiblyCutShort);
        }
    }

    void addPosition(const Numbers& numbers) {
        if (numbers.count == 6 || numbers.count == 7) {
            const Vec3 color(numbers.values[3], numbers.values[4], numbers.values[5]);
            piece_.colors.resize(so_far_.positions - piece_.before.positions, Color(-1));
            piece_.colors.emplace_back(isFinite(color) ? glm::clamp(color, 0.0, 255.0) : Vec3(-1));
        } else if (numbers.count == 4 && numbers.values[3] != 1) {
            warn(Oddity::Weight);
        } else if (numbers.count > 4) {
            warn(Oddity::ExtraNumbers);
        }
        mesh_.positions[so_far_.positions++] = numbers.firstThree();
    }

    void addTextureCoordinate(const Numbers& numbers) {
        constexpr double kLargest = std::numeric_limits<float>::max();

        Vec2 point(numbers.values[0], numbers.values[1]);
        if (!(std::abs(point.x) <= kLargest && std::abs(point.y) <= kLargest)) {
            warn(Oddity::BadTextureCoordinate);
            point = Vec2(0);
        }
        mesh_.texture_coordinates[so_far_.texture_coordinates++] = point;
    }

    void addNormal(const Numbers& numbers) {
        Vec3 normal = numbers.firstThree();
        if (numbers.count < 3 || !isFinite(normal)) {
            warn(Oddity::BadNormal);
            normal = Vec3(0);
        }
        mesh_.normals[so_far_.normals++] = normal == Vec3(0) ? normal : unitVector(normal);
    }

    void addFace(std::span<const tinyobj::index_t> corners) {
        if (corners.size() < 3) {
            throw Error(
                fmt::format("a face has only {} of the 3 vertices that it needs; it looks "
                            "cut short",
                            corners.size()));
        }
        if (corners.size() > kMaxFaceCorners) {
            throw Error(fmt::format("a face has {} corners, and the limit is {}", corners.size(),
                                    kMaxFaceCorners));
        }

        for (const tinyobj::index_t& corner : corners) {
            if (corner.texcoord_index != 0) {
                addOptionalIndex(piece_.corner_texture_coordinates, Oddity::BadTextureIndex,
                                 resolveIndex(corner.texcoord_index, so_far_.texture_coordinates,
                                              mesh_.texture_coordinates.size()));
            }
            if (corner.normal_index != 0) {
                addOptionalIndex(
                    piece_.corner_normals, Oddity::BadNormalIndex,
                    resolveIndex(corner.normal_index, so_far_.normals, mesh_.normals.size()));
            }
            piece_.corner_positions.push_back(positionIndex(corner.vertex_index));
        }
        if (corners.size() > 3) {
            piece_.polygon_lines.push_back(line());
        }
        piece_.face_sizes.push_back(static_cast<std::uint32_t>(corners.size()));
        ++so_far_.faces;
    }

    void addOptionalIndex(std::vector<std::uint32_t>& indices, Oddity oddity, std::uint32_t index) {
        if (index == kNoIndex) {
            warn(oddity);
            return;
        }
        indices.resize(piece_.corner_positions.size(), kNoIndex);
        indices.push_back(index);
    }

    std::uint32_t positionIndex(int index) const {
        const std::uint32_t resolved =
            resolveIndex(index, so_far_.positions, mesh_.positions.size());
        if (resolved != kNoIndex) {
            return resolved;
        }
        if (index == 0) {
            throw Error("vertex index 0 is out of range: OBJ indices start at 1");
        }
        const bool is_relative = index < 0;
        const std::size_t count = is_relative ? so_far_.positions : mesh_.positions.size();
        throw Error(fmt::format("vertex index {} is out of range: the file has {} {}{}", index,
                                count, count == 1 ? "vertex" : "vertices",
                                is_relative ? " before this line" : ""));
    }

    void addSetting(std::string_view value) {
        piece_.settings.push_back({statement_->keyword, std::string(value), line(), so_far_.faces});
    }

    void warn(Oddity oddity, std::string_view detail = {}) {
        piece_.warnings.add(oddity, line(), detail);
    }

    Piece& piece_;
    Mesh& mesh_;
    StatementReader reader_;
    const Statement* statement_ = nullptr;
    Counts so_far_;

    /// The line that the parser is reading: its keyword, its arguments and its ending.
    std::array<std::string_view, 3> parts_;
    std::size_t next_part_ = 0;
    std::string corner_storage_;
};

}  // namespace

Counts& Counts::operator+=(const Counts& other) {
    lines += other.lines;
    positions += other.positions;
    texture_coordinates += other.texture_coordinates;
    normals += other.normals;
    faces += other.faces;
    return *this;
}

Counts countStatements(std::string_view text) {
    Counts counts;
    StatementReader reader(text);
    while (const Statement* statement = reader.next()) {
        counts.positions += statement->keyword == Keyword::Position ? 1 : 0;
        counts.texture_coordinates += statement->keyword == Keyword::TextureCoordinate ? 1 : 0;
        counts.normals += statement->keyword == Keyword::Normal ? 1 : 0;
        counts.faces += statement->keyword == Keyword::Face ? 1 : 0;
    }
    counts.lines = reader.linesRead();
    return counts;
}

void parsePiece(Piece& piece, Mesh& mesh, std::string_view file) {
    PieceParser parser(piece, mesh);
    try {
        parser.parse();
    } catch (const Error& cause) {
        throw Error(file, parser.line(), cause.what());
    }
}

}  // namespace kouten::readers::obj
