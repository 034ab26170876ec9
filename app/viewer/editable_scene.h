#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "app/stage/stage.h"
#include "app/viewer/setup.h"

namespace kouten::app {

/// What the ball bounces on unless models are named. It is read as a file is, so that a copied
/// command can make the very same triangles.
inline constexpr std::string_view kBuiltInBoxObj =
    "v -.5 -.5 -.5\nv .5 -.5 -.5\nv -.5 .5 -.5\nv .5 .5 -.5\n"
    "v -.5 -.5 .5\nv .5 -.5 .5\nv -.5 .5 .5\nv .5 .5 .5\n"
    "f 5 6 8 7\nf 2 1 3 4\nf 6 2 4 8\nf 1 5 7 3\nf 1 2 6 5\nf 7 8 4 3\n";

Item makeBuiltInBox();

/// The last part of an item's path, fit to be shown.
std::string nameOf(const Item& item);

/// The viewer's objects, and which of them is selected. An edit that throws changes nothing.
class EditableScene {
public:
    std::span<const Item> items() const { return items_; }

    /// Its models are the items, under the same numbers. A hidden one is in no group.
    const Stage& stage() const { return stage_; }

    /// Rises at each change of an item or of the selection.
    std::uint64_t revision() const { return revision_; }

    std::optional<std::size_t> selection() const { return selection_; }

    /// Throws Error if there is no such item.
    void select(std::optional<std::size_t> index);

    /// Whether an item's bounds are shown: it is visible, and no other is selected.
    bool isInFocus(std::size_t index) const {
        return items_[index].is_visible && selection_.value_or(index) == index;
    }

    /// The selection, if it is visible: the item that has arrows to drag it by.
    std::optional<std::size_t> movable() const {
        return selection_ && items_[*selection_].is_visible ? selection_ : std::nullopt;
    }

    /// The built-in box makes way for them.
    void add(std::span<const Item> items);

    /// Throws Error for a pose that is singular or out of range.
    void replace(std::size_t index, Item item);

    /// Puts a copy beside the item, which shares its mesh and its tree, and selects the copy.
    void duplicate(std::size_t index);

    void remove(std::size_t index);

private:
    void setItems(std::vector<Item> items);

    std::vector<Item> items_;
    Stage stage_{{}};
    std::optional<std::size_t> selection_;
    std::uint64_t revision_ = 0;
};

}  // namespace kouten::app
