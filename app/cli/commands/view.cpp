#include "app/cli/command.h"
#include "app/cli/drawing.h"
#include "app/cli/model_arguments.h"
#include "app/cli/ray_flags.h"

namespace kouten::cli {
namespace {

ExitStatus runView(const Invocation& invocation) {
    const FlagValues& flags = invocation.flags;
    flags.checkPresentFor("--from", {"--dir", "--min", "--max", "--cull-back", "--ray-mask"});
    flags.checkPresentFor("--dir", {"--from"});

    std::optional<app::RayQuery> query;
    if (flags.has("--from")) {
        query = {readRange(flags), readQueryOptions(invocation)};
        query->ray.origin = flags.point("--from").value_or(Vec3(0));
        query->ray.direction = flags.direction("--dir").value_or(Vec3(0));
    }
    Drawing(invocation).view(query, flags.has("--all"));
    return ExitStatus::Done;
}

}  // namespace

Command viewCommand() {
    const Flags own{
        {"--from", "x,y,z", "Show a ray that starts here"},
        {"--dir", "x,y,z", "Its direction, of any length"},
        {"--all", "", "Show every hit along it"},
    };
    return {
        .name = "view",
        .summary = "Look at models, point clouds or a saved scene. A click fires a ray.",
        .usage = "[MODEL...]",
        .examples = {"model.obj", "room.obj chair.obj --move 2,0,1 --screenshot room.png",
                     "part.obj --up z --from 0,0,9 --dir 0,0,-1 --show visited,obb",
                     "house.glb --section y,1.2 --view 0,90 --show ortho",
                     "part.stl scan.ply --color-by deviation"},
        .least_models = 0,
        .flags = joined(
            {drawingFlags(), sceneFlags(), own, rayFlags(), placementFlags(), appearanceFlags()}),
        .opens_scenes = true,
        .run = runView,
    };
}

}  // namespace kouten::cli
