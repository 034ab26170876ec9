#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "app/stage/stage.h"
#include "app/viewer/item.h"

namespace kouten::app {

/// The last part of an item's path, fit to be shown.
std::string nameOf(const Item& item);

/// Items for work in the background. Two sets are equal if no query could tell them apart.
struct Bodies {
    std::vector<Item> items;

    bool operator==(const Bodies& other) const;
};

/// The viewer's objects, the section through them, and what is selected. An edit that throws
/// changes nothing.
class EditableScene {
public:
    /// All that undoing brings back.
    struct State {
        /// The clouds come last, so that the models have the numbers that a command gives them.
        std::vector<Item> items;
        std::optional<Section> section;

        /// Differs for each edit of the two above.
        std::uint64_t version = 0;

        std::optional<std::size_t> selection;
        std::optional<Piece> piece;
    };

    const State& state() const { return state_; }

    void restore(State state);

    std::span<const Item> items() const { return state_.items; }

    /// Those that are no clouds.
    std::size_t modelCount() const;

    /// The items where their paths have them at the present time.
    Bodies bodies() const;

    /// Its models are those bodies, under the same numbers. One that no query sees is in no group.
    const Stage& stage() const { return stage_; }

    /// Rises at each change of an item, of the time or of the selection.
    std::uint64_t revision() const { return revision_; }

    std::optional<std::size_t> selection() const { return state_.selection; }

    /// Set if only a piece of the selected item is selected.
    std::optional<Piece> selectedPiece() const { return state_.piece; }

    /// Throws Error if there is no such item.
    void select(std::optional<std::size_t> index, std::optional<Piece> piece = {});

    /// Whether an item's bounds and flaws are shown: queries see it, and no other is selected.
    bool isInFocus(std::size_t index) const {
        return items()[index].isBody() && selection().value_or(index) == index;
    }

    /// The item that has handles to drag it by: one that is selected as a whole, and drawn.
    std::optional<std::size_t> movable() const;

    const std::optional<Section>& section() const { return state_.section; }

    void setSection(const std::optional<Section>& section);

    /// False if the hit is cut away, or on a hidden piece.
    bool shows(const Hit& hit) const;

    double time() const { return time_; }

    void setTime(double time);

    /// Selects the last of them. The built-in box makes way.
    void add(std::span<const Item> items);

    /// Throws Error for a pose that is singular or out of range.
    void replaceAll(std::vector<Item> items);

    /// Puts a copy beside the item, which shares its mesh and its BVH, and selects the copy.
    void duplicate(std::size_t index);

    void remove(std::size_t index);

private:
    void insert(std::vector<Item> all, std::span<const Item> more);
    void placeItems(std::span<const Item> items, double time);

    State state_;
    Stage stage_{{}};
    double time_ = 0;
    std::uint64_t revision_ = 0;
    std::uint64_t last_version_ = 0;
};

}  // namespace kouten::app
