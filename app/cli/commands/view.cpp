#include "app/cli/command.h"
#include "app/cli/drawing.h"
#include "app/cli/model_arguments.h"
#include "app/cli/ray_flags.h"

namespace kouten::cli {
namespace {

ExitStatus runView(const Invocation& invocation) {
    Drawing drawing(invocation);
    drawing.view(loadStage(invocation, drawing.output()));
    return ExitStatus::Done;
}

}  // namespace

Command viewCommand() {
    return {
        .name = "view",
        .summary = "Look at models in a window. A click fires a ray.",
        .usage = "[MODEL...]",
        .examples = {"model.obj", "room.obj chair.obj --move 2,0,1 --screenshot room.png"},
        .least_models = 0,
        .flags = joined({drawingFlags(), treeFlags(), placementFlags()}),
        .run = runView,
    };
}

}  // namespace kouten::cli
