#pragma once

#include <deque>
#include <filesystem>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "app/viewer/background_job.h"
#include "app/viewer/setup.h"

namespace kouten::app {

struct LoadStatus {
    /// Such as "Reading bunny.obj".
    std::string activity;

    /// Empty while there is no telling.
    std::optional<double> fraction;

    bool operator==(const LoadStatus&) const = default;
};

/// The work of reading a model and building its tree.
LoadItems loadingOf(const std::filesystem::path& path, const ColliderOptions& options);

/// Of files that were dropped together, those to load as models. Materials and textures that came
/// along with a model are left to it.
std::vector<std::filesystem::path> modelsAmong(const std::vector<std::filesystem::path>& paths);

/// Loads in the background, in the order asked.
class Loader {
public:
    Loader();

    /// Stops the reading in hand, but must wait for a tree that is being built.
    ~Loader();

    Loader(const Loader&) = delete;
    Loader& operator=(const Loader&) = delete;

    void add(LoadItems load);

    bool isBusy() const { return job_.isBusy(); }

    LoadStatus status() const;

    /// The items of the next load, if it ends within this many seconds. Throws what it threw, and
    /// carries on with the rest.
    std::optional<std::vector<Item>> poll(double patience);

private:
    struct Shared;

    void startNext();

    std::shared_ptr<Shared> shared_;
    std::deque<LoadItems> queue_;
    BackgroundJob<std::vector<Item>> job_;
};

}  // namespace kouten::app
