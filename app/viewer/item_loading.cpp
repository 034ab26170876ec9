#include "app/viewer/item_loading.h"

#include <algorithm>
#include <filesystem>
#include <map>
#include <set>
#include <utility>

#include <fmt/format.h>

#include <kouten/core/error.h>
#include <kouten/models/model.h>
#include <kouten/models/obj.h>

#include "app/cli/input/path_file.h"
#include "app/viewer/display/coloring.h"
#include "app/viewer/pieces.h"
#include "core/src/text/text.h"

namespace kouten::app {
namespace {

class ItemLoader {
public:
    ItemLoader(const ColliderOptions& options, const LoadWatcher& watcher,
               const MeshReader& read_mesh)
        : options_(options), watcher_(watcher), read_mesh_(read_mesh) {}

    Item load(const ObjectEntry& entry) {
        std::error_code ignored;
        const std::filesystem::path real = std::filesystem::canonical(entry.path, ignored);
        const std::string key = real.empty() ? entry.path : real.string();
        if (!files_.contains(key)) {
            files_.emplace(key, read(entry));
        }

        Item item = files_.at(key);
        if (!item.isCloud() && item.collider.isHollow() != entry.is_hollow) {
            item.collider = build(*item.mesh, entry);
        }
        item.path = entry.path;
        item.pose = entry.pose;
        item.filter = entry.filter;
        item.is_visible = entry.is_visible;
        item.path_file = entry.path_file;
        item.motion = entry.path_file.empty() ? nullptr : loadMotion(entry.path_file);
        hide(entry.hidden, item);
        color(entry, item);
        return item;
    }

private:
    Item read(const ObjectEntry& entry) const {
        if (entry.path.empty()) {
            return makeBuiltInBox();
        }
        watcher_(entry.path, 0);
        if (!entry.is_cloud) {
            return readModel(entry);
        }
        try {
            return readCloud(entry.path);
        } catch (const Error& as_cloud) {
            // A model is told by its content, and may have the name of a table.
            try {
                return readModel(entry);
            } catch (const Error&) {
                throw as_cloud;
            }
        }
    }

    Item readModel(const ObjectEntry& entry) const {
        const auto tell = [&](double fraction) { watcher_(entry.path, fraction); };
        const std::shared_ptr<const Mesh> mesh =
            read_mesh_ ? read_mesh_(entry.path)
                       : std::make_shared<const Mesh>(loadModel(
                             entry.path, {.threads = options_.threads, .progress = tell}));
        tell(1);
        return {.path = entry.path,
                .mesh = mesh,
                .collider = build(*mesh, entry),
                .fields = std::make_shared<const std::vector<Field>>(
                    cli::readMeshFields(entry.path, *mesh))};
    }

    Item readCloud(const std::string& path) const {
        cli::CloudFile cloud =
            cli::readCloudFile(path, [&](double fraction) { watcher_(path, fraction); });
        const Aabb bounds = boundingBox(cloud.points.positions);
        return {.path = path,
                .mesh = std::make_shared<const Mesh>(std::move(cloud.points)),
                .collider = Collider({}, {}),
                .fields = std::make_shared<const std::vector<Field>>(std::move(cloud.fields)),
                .cloud_bounds = bounds};
    }

    Collider build(const Mesh& mesh, const ObjectEntry& entry) const {
        return {
            mesh.positions, mesh.triangles, {options_.quality, options_.threads, entry.is_hollow}};
    }

    /// Names that the model no longer has are passed over.
    static void hide(const std::vector<PieceName>& names, Item& item) {
        if (names.empty()) {
            return;
        }
        const std::set<PieceName> wanted(names.begin(), names.end());
        Hidden hidden;
        for (const PieceKind kind : {PieceKind::Part, PieceKind::Material}) {
            for (const PieceName& name : namesOfPieces(*item.mesh, kind)) {
                hidden.of(kind).push_back(wanted.contains(name));
            }
        }
        item.hidden = std::make_shared<const Hidden>(std::move(hidden));
    }

    static void color(const ObjectEntry& entry, Item& item) {
        const std::vector<std::string> names = fieldNames(item);
        if (entry.coloring && std::ranges::count(names, entry.coloring->field) > 0) {
            item.coloring = entry.coloring;
        } else if (entry.coloring && !entry.is_from_scene) {
            throw Error(entry.path, fmt::format("it has no field {} to colour by, only {}",
                                                quote(entry.coloring->field),
                                                printable(fmt::to_string(fmt::join(names, ", ")))));
        }
    }

    const ColliderOptions& options_;
    const LoadWatcher& watcher_;
    const MeshReader& read_mesh_;
    std::map<std::string, Item> files_;
};

Item standInFor(const ObjectEntry& entry, const std::string& cause) {
    return {.path = entry.path,
            .mesh = std::make_shared<const Mesh>(),
            .collider = Collider({}, {}),
            .pose = entry.pose,
            .filter = entry.filter,
            .is_visible = entry.is_visible,
            .cloud_bounds = entry.is_cloud ? std::optional(Aabb()) : std::nullopt,
            .unopened = std::make_shared<const Item::Unopened>(Item::Unopened{entry, cause})};
}

}  // namespace

Item makeBuiltInBox() {
    const PlacedModel box = makeModel("box", parseObj(kBuiltInBoxObj, "box"));
    return {"", box.mesh, box.collider};
}

std::vector<Item> loadItems(std::span<const ObjectEntry> entries, const ColliderOptions& options,
                            const LoadWatcher& watcher, const MeshReader& read_mesh) {
    ItemLoader loader(options, watcher, read_mesh);
    std::vector<Item> items;
    for (const ObjectEntry& entry : entries) {
        try {
            items.push_back(loader.load(entry));
        } catch (const Error& error) {
            if (!entry.is_from_scene) {
                throw;
            }
            items.push_back(standInFor(entry, error.what()));
        }
    }
    return items;
}

std::shared_ptr<const Path> loadMotion(const std::string& path_file) {
    cli::InputFile input({}, path_file);
    return std::make_shared<const Path>(cli::readPathFile(input));
}

ObjectEntry entryOf(const Item& item) {
    ObjectEntry entry = item.unopened ? item.unopened->entry
                                      : ObjectEntry{.path = item.path,
                                                    .is_cloud = item.isCloud(),
                                                    .is_hollow = item.collider.isHollow(),
                                                    .coloring = item.coloring,
                                                    .path_file = item.path_file,
                                                    .is_from_scene = true};
    entry.pose = item.pose;
    entry.filter = item.filter;
    entry.is_visible = item.is_visible;
    if (!item.hidden) {
        return entry;
    }
    for (const PieceKind kind : {PieceKind::Part, PieceKind::Material}) {
        const std::vector<PieceName> names = namesOfPieces(*item.mesh, kind);
        for (std::uint32_t index = 0; index < names.size(); ++index) {
            if (item.hidden->has(Piece{kind, index})) {
                entry.hidden.push_back(names[index]);
            }
        }
    }
    return entry;
}

}  // namespace kouten::app
