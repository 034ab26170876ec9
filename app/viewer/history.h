#pragma once

#include <cstddef>
#include <deque>
#include <utility>

#include "app/viewer/editable_scene.h"

namespace kouten::app {

/// The states that a scene has left, to undo and redo its edits. They share their meshes.
class History {
public:
    static constexpr std::size_t kMostSteps = 1000;

    bool canUndo() const { return !past_.empty(); }

    bool canRedo() const { return !future_.empty(); }

    /// Takes the state before an edit.
    void record(EditableScene::State before) {
        past_.push_back(std::move(before));
        future_.clear();
        if (past_.size() > kMostSteps) {
            past_.pop_front();
        }
    }

    void undo(EditableScene& scene) { travel(scene, past_, future_); }

    void redo(EditableScene& scene) { travel(scene, future_, past_); }

private:
    using States = std::deque<EditableScene::State>;

    static void travel(EditableScene& scene, States& from, States& to) {
        if (!from.empty()) {
            EditableScene::State left = scene.state();
            scene.restore(from.back());
            from.pop_back();
            to.push_back(std::move(left));
        }
    }

    States past_;
    States future_;
};

}  // namespace kouten::app
