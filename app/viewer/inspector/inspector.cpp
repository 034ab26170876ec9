#include "app/viewer/inspector/inspector.h"

#include <algorithm>
#include <utility>

#include <fmt/format.h>

#include <kouten/core/error.h>

#include "app/viewer/inspector/plain_mesh.h"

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

std::shared_ptr<const Mesh> meshInWorld(const PlacedPart& part) {
    const ShapeMesh mesh = toMesh(part.shape);
    return makePlainMesh(mesh.positions, mesh.triangles);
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
    requestAll();
}

void Inspector::fire(const RayQuery& query) {
    ray_ = inspectRay(scene_, query);
}

void Inspector::pick(const RayQuery& query) {
    std::optional<Pick> last;
    if (ray_ && !ray_->hits.empty()) {
        last = Pick{ray_->query, ray_->hits.front().point};
    }
    const std::optional<RayQuery> replaced = ray_ ? std::optional(ray_->query) : std::nullopt;
    fire(query);
    replaced_ray_ = replaced;
    replaced_pick_ = std::exchange(earlier_pick_, last);
}

void Inspector::takeBackPick() {
    ray_ = replaced_ray_ ? std::optional(inspectRay(scene_, *replaced_ray_)) : std::nullopt;
    earlier_pick_ = replaced_pick_;
}

void Inspector::clearRay() {
    ray_.reset();
    earlier_pick_.reset();
}

void Inspector::follow() {
    if (earlier_pick_) {
        const std::vector<Hit> hits = inspectRay(scene_, earlier_pick_->query).hits;
        if (hits.empty() || hits.front().point != earlier_pick_->point) {
            earlier_pick_.reset();
        }
    }
    if (ray_) {
        ray_ = inspectRay(scene_, ray_->query);
    }

    if (std::exchange(revision_, scene_.revision()) == scene_.revision()) {
        return;
    }
    if (std::exchange(item_count_, scene_.items().size()) != scene_.items().size()) {
        forgetPairs();  // Their numbers may now mean other items.
        near_parts_.forget();
    }
    if (const Selection selection(scene_.selection(), scene_.selectedPiece());
        std::exchange(selection_, selection) != selection) {
        near_parts_.forget();  // They would be read as those of the new one.
    }
    requestPairs();
    requestAll();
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

    const bool has_near_parts = near_parts_.collect(patience);
    const bool has_clashes = clashes_.collect(patience);
    return flaws_.collect(patience) || survey || proxies || has_near_parts || has_clashes;
}

std::optional<Measurement> Inspector::measurement() const {
    if (!switches_.measurement || !earlier_pick_ || !ray_ || ray_->hits.empty()) {
        return std::nullopt;
    }
    return Measurement{earlier_pick_->point, ray_->hits.front().point};
}

std::optional<RayQuery> Inspector::earlierRay() const {
    return earlier_pick_ ? std::optional(earlier_pick_->query) : std::nullopt;
}

std::span<const PartGap> Inspector::nearParts() const {
    const std::vector<PartGap>* known = near_parts_.latest();
    return known != nullptr ? *known : std::span<const PartGap>();
}

void Inspector::showClash(std::optional<std::size_t> index) {
    shown_clash_.reset();
    if (!index) {
        return;
    }
    if (clashes() == nullptr || *index >= clashes()->size()) {
        throw Error(fmt::format("there is no clash {}; they count from 0", *index));
    }
    const auto& [a, b, manifold] = (*clashes())[*index];
    ShownClash shown{*index, {meshInWorld(a), meshInWorld(b)}, getCrossings(a.shape, b.shape)};
    for (const Crossing& crossing : shown.crossings) {
        shown.outline.insert(shown.outline.end(), {crossing.from, crossing.to});
    }
    if (shown.outline.empty()) {
        shown.outline = shown.parts[manifold.relation == Relation::Contained ? 0 : 1]->positions;
    }
    shown_clash_ = std::move(shown);
}

const FlawReport* Inspector::flawsOf(std::size_t item) const {
    const std::vector<FlawReport>* known = flaws_.latest();
    if (known == nullptr || !scene_.isInFocus(item)) {
        return nullptr;
    }
    const auto found = std::ranges::find(*known, scene_.items()[item].mesh, &FlawReport::mesh);
    return found == known->end() ? nullptr : &*found;
}

const Proxies* Inspector::proxiesOf(std::size_t item) const {
    return switches_.hasProxy() && scene_.isInFocus(item)
               ? findProxies(proxies_, scene_.stage().models()[item], false)
               : nullptr;
}

const TreeSlice* Inspector::treeOf(std::size_t item) const {
    return scene_.isInFocus(item) ? findSlice(trees_, scene_.items()[item]) : nullptr;
}

void Inspector::requestAll() {
    requestProxies();
    requestNearParts();
    requestClashes();
    requestFlaws();
    sliceTrees();
}

void Inspector::requestNearParts() {
    const std::optional<std::size_t> item = scene_.selection();
    const std::optional<Piece> piece = scene_.selectedPiece();
    const auto has_parts = [&](const Item& other) {
        return other.mesh->parts.size() > 1 && &other != &scene_.items()[item.value_or(0)];
    };
    if (!switches_.pairs || !item || !scene_.items()[*item].isBody() ||
        !(piece ? piece->kind == PieceKind::Part
                : std::ranges::any_of(scene_.items(), has_parts))) {
        near_parts_.forget();
        return;
    }
    near_parts_.want({scene_.bodies(), *item, piece}, [parts = parts_](const NearRequest& near) {
        return findNearParts(near.bodies.items, near.item, near.piece, *parts);
    });
}

void Inspector::requestClashes() {
    if (switches_.clashes) {
        clashes_.want({scene_.bodies(), switches_.max_depth},
                      [parts = parts_](const auto& request) {
                          return findPartClashes(request.first.items, request.second, *parts);
                      });
    } else {
        clashes_.forget();
    }
    if (clashes() == nullptr) {
        shown_clash_.reset();
    }
}

void Inspector::requestFlaws() {
    if (!switches_.flaws) {
        flaws_.forget();
        return;
    }

    // Flaws do not depend on where a model stands, nor on what is selected.
    Bodies models;
    for (const Item& item : scene_.items()) {
        if (item.isBody() && std::ranges::count(models.items, item.mesh, &Item::mesh) == 0) {
            models.items.push_back({item.path, item.mesh, item.collider});
        }
    }
    flaws_.want(models, [](const Bodies& bodies) {
        std::vector<FlawReport> reports(bodies.items.size());
        std::ranges::transform(bodies.items, reports.begin(), reportFlaws);
        return reports;
    });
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
    if (!switches_.pairs || scene_.modelCount() < 2) {
        forgetPairs();
        return;
    }
    pair_job_.request([bodies = scene_.bodies(), selection = scene_.selection()] {
        return surveyPairs(bodies.items, selection);
    });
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
