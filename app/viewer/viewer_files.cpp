// How the viewer opens models, clouds and scenes, and saves its scene.

#include <algorithm>
#include <utility>

#include <fmt/format.h>

#include <kouten/core/error.h>

#include "app/viewer/item_loading.h"
#include "app/viewer/pieces.h"
#include "app/viewer/viewer.h"
#include "core/src/text/text.h"

namespace kouten::app {
namespace {

Topic firstTopic(const ViewerSetup& setup, std::size_t model_count) {
    const Switches& switches = setup.switches;
    if (setup.ray) {
        return Topic::Ray;
    }
    if (switches.clashes || switches.flaws) {
        return switches.clashes ? Topic::Clashes : Topic::Flaws;
    }
    if (switches.hasProxy() || switches.tree) {
        return Topic::Bounds;
    }
    return model_count > 1 ? Topic::Pairs : Topic::Ray;
}

/// One notice for all, since a few more would push the first out.
std::string describeUnopened(std::span<const Item> items) {
    std::vector<std::string> causes;
    for (const Item& item : items) {
        if (item.unopened && std::ranges::count(causes, item.unopened->cause) == 0) {
            causes.push_back(item.unopened->cause);
        }
    }
    return causes.empty()
               ? ""
               : fmt::format("{}; the rest of the scene is open", fmt::join(causes, "; "));
}

/// A saved scene may name a piece that its model has since lost. A flag may not.
void selectAsSetUp(const ViewerSetup& setup, EditableScene& scene) {
    scene.select(setup.selection);
    if (!setup.selection || !setup.selected_piece) {
        return;
    }
    const Item& item = scene.items()[*setup.selection];
    const std::optional<Piece> piece = findPiece(*item.mesh, *setup.selected_piece);
    if (!piece && setup.file.empty()) {
        throw Error(item.path,
                    fmt::format("it has no {} {} to select",
                                setup.selected_piece->kind == PieceKind::Part ? "part" : "material",
                                quote(setup.selected_piece->name)));
    }
    scene.select(setup.selection, piece);
}

}  // namespace

void Viewer::open(const std::vector<std::filesystem::path>& paths) {
    if (hasUnsavedChanges() && std::ranges::any_of(paths, isSceneFile)) {
        waiting_paths_ = paths;
    } else {
        startOpening(paths);
    }
}

void Viewer::settleWaitingScene(bool opens) {
    if (const auto paths = std::exchange(waiting_paths_, {}); opens) {
        discarded_version_ = scene_.state().version;
        startOpening(paths);
    }
}

std::optional<LoadStatus> Viewer::loading() const {
    return loader_.isBusy() ? std::optional(loader_.status()) : std::nullopt;
}

SceneFile Viewer::describeScene() const {
    const OrbitCamera camera = camera_before_sample_.value_or(camera_);
    SceneFile file{.setup = {.look = look_,
                             .switches = inspector_.switches(),
                             .view_angles = camera.angles(),
                             .pivot = camera.pivot(),
                             .distance = camera.distance(),
                             .section = scene_.section(),
                             .earlier_ray = inspector_.earlierRay(),
                             .selection = scene_.selection(),
                             .topic = topic_,
                             .tool = tool_}};
    for (const Item& item : scene_.items()) {
        file.objects.push_back(entryOf(item));
    }

    ViewerSetup& setup = file.setup;
    if (const std::optional<RayReport>& ray = inspector_.ray()) {
        setup.ray = ray->query;
    }
    if (ball_) {
        setup.ball = ball_->settings();
    }
    if (const std::optional<Piece> piece = scene_.selectedPiece(); piece && setup.selection) {
        setup.selected_piece =
            namesOfPieces(*scene_.items()[*setup.selection].mesh, piece->kind).at(piece->index);
    }
    if (timeline_.exists()) {
        setup.time = scene_.time();
    }
    return file;
}

bool Viewer::save(const std::filesystem::path& path) {
    const auto write = [&] {
        if (std::error_code ignored; file_ != path && is_regular_file(path, ignored) &&
                                     file_size(path, ignored) > 0 && !isSceneFile(path)) {
            throw Error(path.string(),
                        "it is no scene, so it is not saved over; choose another name");
        }
        writeSceneFile(path, describeScene());
        file_ = path.string();
        saved_version_ = scene_.state().version;
        notices_.add(NoticeKind::News, "Saved " + file_);
    };
    notices_.dismissErrors();
    return attempt(write, NoticeKind::Failure);
}

void Viewer::startOpening(const std::vector<std::filesystem::path>& paths) {
    notices_.dismissErrors();

    // A scene comes first, or it would take the place of the models that came with it.
    std::vector<std::filesystem::path> files = modelsAmong(paths);
    std::stable_partition(files.begin(), files.end(), isSceneFile);
    for (const std::filesystem::path& path : files) {
        if (!isSceneFile(path)) {
            loader_.add(loadingOf(path, collider_options_));
            continue;
        }
        const auto load_scene = [&] {
            const SceneFile file = readSceneFile(path);
            loader_.add(
                [objects = file.objects, options = collider_options_](const LoadWatcher& watcher) {
                    return loadItems(objects, options, watcher);
                },
                file.setup);
        };
        attempt(load_scene, NoticeKind::Failure);
    }
}

bool Viewer::collectItems(double patience) {
    const std::optional<Loaded> loaded = loader_.poll(patience);
    if (!loaded) {
        return false;
    }

    const bool is_first = std::exchange(awaits_first_items_, false);
    if (loaded->setup && !is_first && hasUnsavedChanges() &&
        scene_.state().version != discarded_version_) {
        // It is read again after the answer, which may be to save over it.
        waiting_paths_ = {loaded->setup->file};
        return true;
    }

    // The command has told of what was odd about the first.
    if (!is_first) {
        for (const Item& item : loaded->items) {
            for (const std::string& warning : item.mesh->warnings) {
                notices_.add(NoticeKind::Warning, warning);
            }
        }
        playSample(nullptr);
    }
    if (loaded->setup) {
        takeScene(loaded->items, *loaded->setup);
    } else {
        addItems(loaded->items);
    }
    return true;
}

void Viewer::takeScene(const std::vector<Item>& items, const ViewerSetup& setup) {
    scene_.replaceAll(items);
    scene_.select(std::nullopt);
    scene_.setSection(setup.section);
    history_ = {};
    file_ = setup.file;
    saved_version_ = scene_.state().version;
    look_ = setup.look;
    tool_ = setup.tool;
    removeBall();
    inspector_.clearRay();
    followScene();
    if (const std::string unopened = describeUnopened(items); !unopened.empty()) {
        notices_.add(NoticeKind::Failure, unopened);
    }

    selectAsSetUp(setup, scene_);
    seek(setup.time.value_or(timeline_.start()));
    playPaths(!setup.time);
    applyQueries(setup);

    camera_.turnTo(setup.view_angles.value_or(kHomeAngles));
    frameScene();
    if (setup.frames_selection) {
        frameSelection();
    }
    if (setup.pivot || setup.distance) {
        moveCamera().place(setup.pivot.value_or(camera_.pivot()),
                           setup.distance.value_or(camera_.distance()));
    }
}

void Viewer::applyQueries(const ViewerSetup& setup) {
    inspector_.setSwitches(setup.switches);
    wanted_clash_ = setup.clash;
    if (setup.earlier_ray && setup.ray) {
        inspector_.fire(*setup.earlier_ray);
    }
    if (setup.ray) {
        inspector_.pick(*setup.ray);
    }
    if (const std::optional<BounceSettings>& ball = setup.ball) {
        attempt([&] { ball_ = BouncePlayer(scene_.stage(), *ball); }, NoticeKind::Warning);
        restitution_ = ball->restitution;
    }
    topic_ = setup.topic.value_or(firstTopic(setup, scene_.modelCount()));
}

void Viewer::addItems(const std::vector<Item>& items) {
    const auto is_box = [](const Item& item) { return item.path.empty(); };
    const bool is_first = std::ranges::all_of(scene_.items(), is_box);
    const bool is_work = !is_first || hasUnsavedChanges() || !file_.empty();
    if (is_first) {
        removeBall();
        inspector_.clearRay();
        topic_ = Topic::Ray;
    }

    edit([&](EditableScene& scene) { scene.add(items); });
    tool_ = items.back().isCloud() ? Tool::Color : Tool::Place;
    if (!is_work) {
        saved_version_ = scene_.state().version;  // To look at one model is nothing to lose.
    }
    is_first ? frameScene() : revealSelection();
}

}  // namespace kouten::app
