#pragma once

#include <deque>
#include <filesystem>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "app/viewer/background_job.h"
#include "app/viewer/item.h"

namespace kouten::app {

struct LoadStatus {
    /// Such as "Reading bunny.obj".
    std::string activity;

    /// Empty while there is no telling.
    std::optional<double> fraction;

    bool operator==(const LoadStatus&) const = default;
};

struct Loaded {
    std::vector<Item> items;

    /// If there is one, the items are a whole scene. Otherwise they are to be added.
    std::optional<ViewerSetup> setup;
};

/// The work of reading a cloud, or a model and building its BVH.
LoadItems loadingOf(const std::filesystem::path& path, const ColliderOptions& options);

/// Of files that were dropped together, those to load as models. Materials and textures that came
/// along with a model are left to it.
std::vector<std::filesystem::path> modelsAmong(const std::vector<std::filesystem::path>& paths);

/// Loads in the background, in the order asked.
class Loader {
public:
    Loader();

    /// Stops the reading in hand, but must wait for a BVH that is being built.
    ~Loader();

    Loader(const Loader&) = delete;
    Loader& operator=(const Loader&) = delete;

    void add(LoadItems load, std::optional<ViewerSetup> setup = {});

    bool isBusy() const { return job_.isBusy(); }

    LoadStatus status() const;

    /// The items of the next load, if it ends within this many seconds. Throws what it threw, and
    /// carries on with the rest.
    std::optional<Loaded> poll(double patience);

private:
    struct Shared;

    struct Request {
        LoadItems load;
        std::optional<ViewerSetup> setup;
    };

    void startNext();

    std::shared_ptr<Shared> shared_;
    std::deque<Request> queue_;
    BackgroundJob<Loaded> job_;
};

}  // namespace kouten::app
