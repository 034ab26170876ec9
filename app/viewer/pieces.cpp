#include "app/viewer/pieces.h"

#include <algorithm>
#include <map>
#include <string_view>
#include <utility>

#include "app/viewer/editable_scene.h"
#include "app/viewer/inspector/plain_mesh.h"
#include "core/src/text/text.h"

namespace kouten::app {
namespace {

std::size_t countPieces(const Mesh& mesh, PieceKind kind) {
    return kind == PieceKind::Part ? mesh.parts.size() : mesh.materials.size();
}

const std::string& rawNameOf(const Mesh& mesh, const Piece& piece) {
    return piece.kind == PieceKind::Part ? mesh.parts[piece.index]
                                         : mesh.materials[piece.index].name;
}

std::vector<bool> usedPieces(const Mesh& mesh, PieceKind kind) {
    std::vector<bool> is_used(countPieces(mesh, kind));
    for (const Face& face : mesh.faces) {
        if (const std::size_t index = kind == PieceKind::Part ? face.part : face.material;
            index < is_used.size()) {
            is_used[index] = true;
        }
    }
    return is_used;
}

Hidden noneHidden(const Mesh& mesh) {
    return {std::vector<bool>(mesh.parts.size()), std::vector<bool>(mesh.materials.size())};
}

void storeHidden(Item& item, Hidden hidden) {
    const bool has_any =
        std::ranges::count(hidden.parts, true) + std::ranges::count(hidden.materials, true) > 0;
    item.hidden = has_any ? std::make_shared<const Hidden>(std::move(hidden)) : nullptr;
}

}  // namespace

std::vector<PieceName> namesOfPieces(const Mesh& mesh, PieceKind kind) {
    std::vector<PieceName> names;
    std::map<std::string_view, std::size_t> occurrences;
    for (std::uint32_t index = 0; index < countPieces(mesh, kind); ++index) {
        const Piece piece{kind, index};
        const std::string& name = rawNameOf(mesh, piece);
        names.push_back({kind, name, occurrences[name]++});
    }
    return names;
}

std::optional<Piece> findPiece(const Mesh& mesh, const PieceName& name) {
    const std::vector<PieceName> names = namesOfPieces(mesh, name.kind);
    const auto found = std::ranges::find(names, name);
    if (found == names.end()) {
        return std::nullopt;
    }
    return Piece{name.kind, static_cast<std::uint32_t>(found - names.begin())};
}

std::string nameOf(const Mesh& mesh, const Piece& piece) {
    return piece.index < countPieces(mesh, piece.kind) ? printable(rawNameOf(mesh, piece)) : "";
}

std::string shownNameOf(const Item& item, const Piece& piece) {
    const std::string name = nameOf(*item.mesh, piece);
    return name.empty() ? nameOf(item) : name;
}

Piece partOf(const Mesh& mesh, std::size_t triangle) {
    return {PieceKind::Part, mesh.faces[mesh.triangle_faces[triangle]].part};
}

std::string partNameAt(const Mesh& mesh, std::size_t triangle) {
    return mesh.parts.size() > 1 ? nameOf(mesh, partOf(mesh, triangle)) : "";
}

std::vector<ItemPiece> searchPieces(std::span<const Item> items, PieceKind kind,
                                    const std::string& search) {
    const std::string lowered = lowerCase(search);
    const std::vector<std::string_view> words = splitAtAny(lowered, " ");
    std::vector<ItemPiece> found;
    for (std::size_t item = 0; item < items.size(); ++item) {
        const Mesh& mesh = *items[item].mesh;
        const std::vector<bool> is_used = usedPieces(mesh, kind);
        for (std::uint32_t index = 0; index < is_used.size(); ++index) {
            const std::string name = lowerCase(rawNameOf(mesh, {kind, index}));
            const auto is_in_name = [&](std::string_view word) {
                return name.find(word) != std::string::npos;
            };
            if (is_used[index] && std::ranges::all_of(words, is_in_name)) {
                found.push_back({item, {kind, index}});
            }
        }
    }
    return found;
}

std::shared_ptr<const Mesh> meshOfTriangles(const Mesh& mesh,
                                            std::span<const std::uint32_t> triangles) {
    std::vector<Vec3> corners;
    for (const std::uint32_t triangle : triangles) {
        for (const std::uint32_t corner : mesh.triangles[triangle]) {
            corners.push_back(mesh.positions[corner]);
        }
    }
    return makePlainMesh(corners);
}

std::shared_ptr<const Mesh> meshOfPiece(const Mesh& mesh, const Piece& piece) {
    std::vector<std::uint32_t> triangles;
    for (std::uint32_t triangle = 0; triangle < mesh.triangle_faces.size(); ++triangle) {
        if (piece.has(mesh.faces[mesh.triangle_faces[triangle]])) {
            triangles.push_back(triangle);
        }
    }
    return meshOfTriangles(mesh, triangles);
}

void setHidden(std::vector<Item>& items, std::span<const ItemPiece> pieces, bool is_hidden) {
    std::map<std::size_t, Hidden> changed;
    for (const auto& [index, piece] : pieces) {
        const Item& item = items.at(index);
        if (!changed.contains(index)) {
            changed[index] = item.hidden ? *item.hidden : noneHidden(*item.mesh);
        }
        if (std::vector<bool>& flags = changed[index].of(piece.kind); piece.index < flags.size()) {
            flags[piece.index] = is_hidden;
        }
    }
    for (auto& [index, hidden] : changed) {
        storeHidden(items[index], std::move(hidden));
    }
}

void isolate(std::vector<Item>& items, std::span<const ItemPiece> pieces) {
    if (pieces.empty()) {
        return;
    }
    for (Item& item : items) {
        Hidden hidden = noneHidden(*item.mesh);
        hidden.of(pieces.front().piece.kind).flip();
        storeHidden(item, std::move(hidden));
    }
    setHidden(items, pieces, false);
    for (const ItemPiece& shown : pieces) {
        items[shown.item].is_visible = true;
    }
}

}  // namespace kouten::app
