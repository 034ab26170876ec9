#include "app/viewer/inspector/assembly.h"

#include <algorithm>
#include <tuple>

#include <kouten/collision/clashes.h>
#include <kouten/collision/relate.h>

#include "app/viewer/inspector/pairs.h"
#include "core/src/geometry/vectors.h"

namespace kouten::app {
namespace {

std::vector<PlacedPart> placeParts(std::span<const Item> items, std::size_t index,
                                   PartCache& cache) {
    const Item& item = items[index];
    const Placement placement = item.pose.placement();
    const std::shared_ptr<const std::vector<MeshPart>> parts = cache.partsOf(item);
    std::vector<PlacedPart> all;
    for (const MeshPart& part : *parts) {
        const Piece piece{PieceKind::Part, part.part};
        all.push_back({{index, piece}, shownNameOf(item, piece), {part.collider, placement}});
    }
    return all;
}

std::vector<PartGap> nearestAmong(const Shape& subject, const std::vector<PlacedPart>& parts) {
    const Aabb box = boundingBox(subject);
    std::vector<std::pair<double, const PlacedPart*>> candidates;
    candidates.reserve(parts.size());
    for (const PlacedPart& part : parts) {
        candidates.emplace_back(gapBetween(box, boundingBox(part.shape)), &part);
    }
    std::ranges::sort(candidates);

    const auto rank = [](const PartGap& near) {
        const Manifold& manifold = near.manifold;
        return std::tuple(manifold.relation == Relation::Separate,
                          -manifold.depth.value_or(kInfinity), manifold.gap);
    };
    std::vector<PartGap> nearest;
    std::size_t apart = 0;
    double widest = kInfinity;
    for (const auto& [least_gap, part] : candidates) {
        if (least_gap > widest) {
            break;
        }
        const PartGap near{*part, relate(subject, part->shape, {.max_gap = widest})};
        const bool is_apart = near.manifold.relation == Relation::Separate;
        if (is_apart && near.manifold.gap >= widest) {
            continue;
        }
        nearest.insert(std::ranges::upper_bound(nearest, rank(near), {}, rank), near);
        apart += is_apart ? 1 : 0;
        if (apart > kMostNearParts) {
            nearest.pop_back();
            --apart;
        }
        widest = apart == kMostNearParts ? nearest.back().manifold.gap : widest;
    }
    return nearest;
}

}  // namespace

std::shared_ptr<const std::vector<MeshPart>> PartCache::partsOf(const Item& item) {
    const std::scoped_lock lock(mutex_);
    std::erase_if(entries_, [](const auto& entry) { return entry.second.mesh.expired(); });
    const bool is_hollow = item.collider.isHollow();
    Entry& entry = entries_[{item.mesh.get(), is_hollow}];
    if (!entry.parts) {
        entry = {item.mesh, std::make_shared<const std::vector<MeshPart>>(
                                splitIntoParts(*item.mesh, {.hollow = is_hollow}))};
    }
    return entry.parts;
}

std::vector<PartGap> findNearParts(std::span<const Item> items, std::size_t item,
                                   std::optional<Piece> piece, PartCache& cache) {
    Shape subject = Placed(items[item].collider, items[item].pose.placement());
    std::vector<PlacedPart> others;
    for (std::size_t other = 0; other < items.size(); ++other) {
        const bool is_wanted = other == item ? piece.has_value()
                                             : items[item].filter.admits(items[other].filter) &&
                                                   (piece || items[other].mesh->parts.size() > 1);
        if (!is_wanted || !items[other].isBody()) {
            continue;
        }
        for (const PlacedPart& part : placeParts(items, other, cache)) {
            if (other == item && part.source.piece == piece) {
                subject = part.shape;
            } else {
                others.push_back(part);
            }
        }
    }
    return nearestAmong(subject, others);
}

std::vector<PartClash> findPartClashes(std::span<const Item> items, double max_depth,
                                       PartCache& cache) {
    std::vector<PlacedPart> parts;
    std::vector<Shape> shapes;
    std::vector<PairFilter> filters;
    for (std::size_t item = 0; item < items.size(); ++item) {
        if (!items[item].isBody()) {
            continue;
        }
        for (const PlacedPart& part : placeParts(items, item, cache)) {
            parts.push_back(part);
            shapes.emplace_back(part.shape);
            filters.push_back(items[item].filter);
        }
    }
    std::vector<PartClash> clashes;
    for (const Clash& clash : findClashes(shapes, {.max_depth = max_depth, .filters = filters})) {
        clashes.push_back({parts[clash.a], parts[clash.b], clash.manifold});
    }
    return clashes;
}

}  // namespace kouten::app
