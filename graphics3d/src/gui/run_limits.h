#pragma once

// Ends a program that runs a loop of its own, when the run's options or the user want it ended. Its
// windows are closed first, so that it can end by itself; otherwise ProgramExit is thrown.

namespace kouten::graphics3d {

/// The calls that such a loop is made of.
enum class LoopStep { Paint, Show, Sleep };

/// Before each paintGraphics3D. It may call the handlers.
void countPaint(int renderer);

/// Handles the waiting events, after a step.
void finishStep(LoopStep step);

}  // namespace kouten::graphics3d
