#pragma once

// The edits that a key, a menu and a button all offer. Each throws Error if it cannot be made.

#include <cstddef>
#include <functional>
#include <optional>
#include <vector>

#include "app/viewer/editable_scene.h"
#include "app/viewer/layout.h"
#include "app/viewer/picking.h"

namespace kouten::app {

void changeItem(EditableScene& scene, std::size_t index, const std::function<void(Item&)>& change);
void changeItems(EditableScene& scene, const std::function<void(std::vector<Item>&)>& change);

/// Each takes the selected piece, or else the selected object.
void hideSelection(EditableScene& scene);
void isolateSelection(EditableScene& scene);

bool hidesAnything(const EditableScene& scene);
void showAll(EditableScene& scene);

/// Takes the section away, or makes a level one: just over the selection, or else halfway up.
void toggleSection(EditableScene& scene, const Layout& layout, const Vec3& up);

/// Moves and turns an item in the world, from a pose that it had, wherever its path has taken it.
void moveItem(EditableScene& scene, std::size_t index, const Pose& from, const Placement& change);

/// Moves an item, without turning it, to rest against a surface.
void placeItemOn(EditableScene& scene, std::size_t index, const Pick& surface);

/// What the deviation would be shown on: the selection, or else the first visible cloud. It needs
/// another model to be measured from.
std::optional<std::size_t> deviationSubject(const EditableScene& scene);

/// Colours that item by its deviation, and selects it.
void showDeviation(EditableScene& scene);

}  // namespace kouten::app
