#include "app/cli/command.h"
#include "app/cli/drawing.h"

namespace kouten::cli {
namespace {

ExitStatus runSample(const Invocation& invocation) {
    if (!invocation.models.empty()) {
        Drawing(invocation).sample(invocation.models.front().path);
        return ExitStatus::Done;
    }

    for (const std::string_view flag :
         {"--frames", "--screenshot", "--size", "--panels", "--view"}) {
        if (invocation.flags.has(flag)) {
            throw Error(std::string(flag) +
                        " needs the name of a sample; kouten sample lists them");
        }
    }
    OutputFile output(invocation.console, "-");
    output.write(listSamples());
    output.commit();
    return ExitStatus::Done;
}

}  // namespace

Command sampleCommand() {
    const Flags own{{"--frames", "N", "Stop after N steps, without a window or waiting"}};
    return {
        .name = "sample",
        .summary = "Watch a collision method at work. Without a name, list the samples.",
        .usage = "[NAME]",
        .examples = {"tunnelling", "disks --frames 90 --screenshot disks.png"},
        .least_models = 0,
        .most_models = 1,
        .flags = joined({own, drawingFlags()}),
        .run = runSample,
    };
}

}  // namespace kouten::cli
