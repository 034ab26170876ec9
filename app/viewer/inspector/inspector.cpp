#include "app/viewer/inspector/inspector.h"

#include <algorithm>
#include <utility>

#include <kouten/collision/ray_queries.h>

namespace kouten::app {
namespace {

const Proxies* findProxies(const std::vector<Proxies>& known, const PlacedModel& model,
                           bool with_tight) {
    const auto found = std::ranges::find_if(known, [&](const Proxies& proxies) {
        return proxies.fits(model) && (proxies.tight || !with_tight);
    });
    return found == known.end() ? nullptr : &*found;
}

const TreeSlice* findSlice(const std::vector<TreeSlice>& known, const Item& item) {
    const auto found = std::ranges::find(known, item.mesh, &TreeSlice::mesh);
    return found == known.end() ? nullptr : &*found;
}

}  // namespace

void Inspector::setSwitches(const Switches& switches) {
    const Switches before = std::exchange(switches_, switches);
    if (switches.tree_depth != before.tree_depth) {
        trees_.clear();
    }
    if (switches.pairs != before.pairs) {
        requestPairs();
    }
    requestProxies();
    sliceTrees();
}

void Inspector::fire(const RayQuery& query) {
    ray_ = inspectRay(scene_.stage(), query);
}

void Inspector::pick(const RayQuery& query) {
    std::optional<Pick> last;
    if (ray_ && !ray_->hits.empty()) {
        last = Pick{ray_->query, ray_->hits.front().point};
    }
    fire(query);
    earlier_pick_ = last;
}

void Inspector::clearRay() {
    ray_.reset();
    earlier_pick_.reset();
}

void Inspector::follow() {
    if (std::exchange(revision_, scene_.revision()) == scene_.revision()) {
        return;
    }
    if (std::exchange(item_count_, scene_.items().size()) > scene_.items().size()) {
        forgetPairs();  // Their numbers now mean other items.
    }

    if (earlier_pick_) {
        const auto& [ray, options] = earlier_pick_->query;
        const std::optional<Hit> hit = getModelIntersection(scene_.stage().scene(), ray, options);
        if (!hit || hit->point != earlier_pick_->point) {
            earlier_pick_.reset();
        }
    }
    if (ray_) {
        ray_ = inspectRay(scene_.stage(), ray_->query);
    }
    requestProxies();
    requestPairs();
    sliceTrees();
}

bool Inspector::collect(double patience) {
    std::optional<PairSurvey> survey = pair_job_.poll(patience);
    if (survey) {
        pairs_ = std::move(*survey);
    }

    std::optional<std::vector<Proxies>> proxies = proxy_job_.poll(patience);
    if (proxies) {
        proxies_ = std::move(*proxies);
    }
    return survey || proxies;
}

std::optional<Measurement> Inspector::measurement() const {
    if (!switches_.measurement || !earlier_pick_ || !ray_ || ray_->hits.empty()) {
        return std::nullopt;
    }
    return Measurement{earlier_pick_->point, ray_->hits.front().point};
}

const Proxies* Inspector::proxiesOf(std::size_t item) const {
    return switches_.hasProxy() && scene_.isInFocus(item)
               ? findProxies(proxies_, scene_.stage().models()[item], false)
               : nullptr;
}

const TreeSlice* Inspector::treeOf(std::size_t item) const {
    return scene_.isInFocus(item) ? findSlice(trees_, scene_.items()[item]) : nullptr;
}

void Inspector::requestProxies() {
    const bool with_tight = switches_.oriented_box || switches_.hull;
    std::vector<PlacedModel> models;
    bool are_known = true;
    for (std::size_t item = 0; item < scene_.items().size(); ++item) {
        if (switches_.hasProxy() && scene_.isInFocus(item)) {
            const PlacedModel& model = models.emplace_back(scene_.stage().models()[item]);
            are_known = are_known && findProxies(proxies_, model, with_tight) != nullptr;
        }
    }

    // Work in hand would replace what is known, so it must be followed by what is wanted now.
    if (are_known && !proxy_job_.isBusy()) {
        return;
    }
    proxy_job_.request([fitted = fitted_, models = std::move(models), with_tight] {
        std::vector<Proxies> wanted;
        for (const PlacedModel& model : models) {
            if (findProxies(wanted, model, with_tight) == nullptr) {
                const Proxies* known = findProxies(*fitted, model, with_tight);
                wanted.push_back(known != nullptr ? *known : fitProxies(model, with_tight));
            }
        }
        return *fitted = wanted;
    });
}

void Inspector::requestPairs() {
    const std::span<const Item> items = scene_.items();
    if (!switches_.pairs || items.size() < 2) {
        forgetPairs();
        return;
    }
    pair_job_.request([items = std::vector<Item>(items.begin(), items.end()),
                       selection = scene_.selection()] { return surveyPairs(items, selection); });
}

void Inspector::forgetPairs() {
    pair_job_.cancel();
    pairs_ = {};
}

void Inspector::sliceTrees() {
    std::vector<TreeSlice> known = std::exchange(trees_, {});
    for (std::size_t index = 0; index < scene_.items().size(); ++index) {
        const Item& item = scene_.items()[index];
        if (!switches_.tree || !scene_.isInFocus(index) || findSlice(trees_, item) != nullptr) {
            continue;
        }
        if (const auto old = std::ranges::find(known, item.mesh, &TreeSlice::mesh);
            old != known.end()) {
            trees_.push_back(std::move(*old));
        } else {
            trees_.push_back({item.mesh, detail::bvhDepth(item.collider),
                              detail::bvhBoxes(item.collider, switches_.tree_depth)});
        }
    }
}

}  // namespace kouten::app
