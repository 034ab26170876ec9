#include "app/viewer/loader.h"

#include <algorithm>
#include <array>
#include <mutex>
#include <utility>

#include <kouten/core/error.h>

#include "app/viewer/item_loading.h"
#include "core/src/text/text.h"

namespace kouten::app {

LoadItems loadingOf(const std::filesystem::path& path, const ColliderOptions& options) {
    return [path, options](const LoadWatcher& watcher) {
        const ObjectEntry entry{.path = path, .is_cloud = cli::isCloudFile(path)};
        return loadItems({&entry, 1}, options, watcher);
    };
}

std::vector<std::filesystem::path> modelsAmong(const std::vector<std::filesystem::path>& paths) {
    constexpr std::array<std::string_view, 7> kCompanions{".mtl",  ".bin", ".png", ".jpg",
                                                          ".jpeg", ".bmp", ".tga"};
    std::vector<std::filesystem::path> models = paths;
    std::erase_if(models, [&](const std::filesystem::path& path) {
        return std::ranges::count(kCompanions, lowerCase(path.extension().string())) > 0;
    });
    return models.empty() ? paths : models;
}

struct Loader::Shared {
    void tell(const std::string& path, double fraction) {
        const std::string name = printable(std::filesystem::path(path).filename().string());
        const std::scoped_lock lock(mutex);
        if (is_stopped) {
            throw Error("the loading was stopped");
        }
        status = fraction < 1 ? LoadStatus{"Reading " + name, fraction}
                              : LoadStatus{"Building the tree"};
    }

    std::mutex mutex;
    LoadStatus status;
    bool is_stopped = false;
};

Loader::Loader() : shared_(std::make_shared<Shared>()) {}

Loader::~Loader() {
    const std::scoped_lock lock(shared_->mutex);
    shared_->is_stopped = true;
}

void Loader::add(LoadItems load, std::optional<ViewerSetup> setup) {
    queue_.push_back({std::move(load), std::move(setup)});
    startNext();
}

LoadStatus Loader::status() const {
    const std::scoped_lock lock(shared_->mutex);
    return shared_->status;
}

std::optional<Loaded> Loader::poll(double patience) {
    try {
        std::optional<Loaded> loaded = job_.poll(patience);
        startNext();
        return loaded;
    } catch (...) {
        startNext();
        throw;
    }
}

void Loader::startNext() {
    if (job_.isBusy() || queue_.empty()) {
        return;
    }
    {
        const std::scoped_lock lock(shared_->mutex);
        shared_->status = {"Reading", 0};
    }
    job_.request([shared = shared_, next = std::move(queue_.front())] {
        const auto tell = [&](const std::string& path, double part) { shared->tell(path, part); };
        return Loaded{next.load(tell), next.setup};
    });
    queue_.pop_front();
}

}  // namespace kouten::app
