#pragma once

// What the commands that draw share. This is all that differs in a build without OpenGL.

#include <optional>
#include <string>
#include <vector>

#include "app/cli/command.h"
#include "app/cli/output/output_file.h"
#include "app/cli/view_flags.h"
#include "app/viewer/launch.h"

namespace kouten::cli {

/// The most steps or frames. Far beyond any run, and exact as a double.
inline constexpr std::uint64_t kMaxSteps = 1'000'000'000'000'000;

/// A line for each sample: its name and what it shows. Throws Error if this build cannot draw.
std::string listSamples();

/// One run of the viewer, in a window or toward a screenshot.
class Drawing {
public:
    /// Reads drawingFlags, sceneFlags and --frames. The invocation must outlive it.
    /// Throws Error if this build cannot draw.
    explicit Drawing(const Invocation& invocation);

    /// These two load the invocation's models.
    void view(const std::optional<app::RayQuery>& ray, bool all_hits);
    void bounce(const app::BounceSettings& settings);
    void sample(std::string_view name);

    // For a command that draws by other means.
    const app::LaunchOptions& options() const { return options_; }

    void save(const std::optional<Image>& picture);

private:
    app::LoadItems loading() const;
    void checkSparesInputs(const std::vector<app::Item>& items) const;

    const Invocation& invocation_;
    app::LaunchOptions options_;
    ViewRequest request_;

    /// Empty if none is asked for. A plain file is opened only once the picture is ready: a driver
    /// that runs out of memory may end the program, and would leave the hidden file behind.
    std::string screenshot_path_;
    std::optional<OutputFile> screenshot_;
};

}  // namespace kouten::cli
