#pragma once

// The parts and materials of the items: their names, their faces, and hiding them.

#include <cstddef>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "app/viewer/item.h"

namespace kouten::app {

struct ItemPiece {
    std::size_t item = 0;
    Piece piece;

    bool operator==(const ItemPiece&) const = default;
};

/// Of each of the mesh's pieces of one kind, in order.
std::vector<PieceName> namesOfPieces(const Mesh& mesh, PieceKind kind);

std::optional<Piece> findPiece(const Mesh& mesh, const PieceName& name);

/// Fit to be shown. Empty if it has no name.
std::string nameOf(const Mesh& mesh, const Piece& piece);

/// Its own name, or else its model's.
std::string shownNameOf(const Item& item, const Piece& piece);

Piece partOf(const Mesh& mesh, std::size_t triangle);

/// Of a triangle's part. Empty if the mesh has only one.
std::string partNameAt(const Mesh& mesh, std::size_t triangle);

/// The pieces that have faces, and whose names hold each word of `search`, in either case.
std::vector<ItemPiece> searchPieces(std::span<const Item> items, PieceKind kind,
                                    const std::string& search);

/// A mesh to draw, of the triangles chosen, each a flat face.
std::shared_ptr<const Mesh> meshOfTriangles(const Mesh& mesh,
                                            std::span<const std::uint32_t> triangles);
std::shared_ptr<const Mesh> meshOfPiece(const Mesh& mesh, const Piece& piece);

void setHidden(std::vector<Item>& items, std::span<const ItemPiece> pieces, bool is_hidden);

/// Shows these pieces, which are of one kind, and hides all the others of every model.
void isolate(std::vector<Item>& items, std::span<const ItemPiece> pieces);

}  // namespace kouten::app
