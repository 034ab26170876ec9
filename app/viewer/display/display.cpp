#include "app/viewer/display/display.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "app/viewer/display/legend.h"
#include "app/viewer/display/section_cap.h"
#include "app/viewer/inspector/plain_mesh.h"
#include "app/viewer/layout.h"
#include "app/viewer/pieces.h"

namespace kouten::app {
namespace {

constexpr float kSeeThroughOpacity = 0.3F;
constexpr float kFaintOpacity = 0.09F;

/// Of what is selected, where other surfaces hide it.
constexpr float kHiddenOpacity = 0.42F;

/// How far a highlight is brought toward the eye, as a share of the picture's height.
constexpr double kHighlightLift = 4e-4;

/// A longer outline is left out, as it would be a slow blur.
constexpr std::size_t kMostCapLines = 50'000;

constexpr Reflectance kUnlit{.ambient = 0, .diffuse = 0, .emission = 1};

void dropHidden(const Item& item, Mesh& mesh) {
    const auto filter = [&](auto& list) {
        std::size_t kept = 0;
        for (std::size_t triangle = 0; triangle < list.size(); ++triangle) {
            list[kept] = list[triangle];
            kept += item.hides(triangle) ? 0 : 1;
        }
        list.resize(kept);
    };
    filter(mesh.triangles);
    filter(mesh.triangle_faces);
    filter(mesh.triangle_normals);
    filter(mesh.triangle_texture_coordinates);
}

/// Whether an item's colours wait for its deviation, which is no field of its file.
bool showsDeviation(const Item& item) {
    return item.isDrawn() && item.coloring && item.coloring->field == kDeviation &&
           !findField(item, item.coloring->field);
}

}  // namespace

/// How an item is drawn, wherever it stands.
struct Display::Appearance {
    Appearance(Item own_item, std::shared_ptr<const Field> own_deviation, UpAxis own_up)
        : item(std::move(own_item)),
          deviation(std::move(own_deviation)),
          up(own_up),
          mesh(item.mesh) {
        std::shared_ptr<const Field> field = deviation;
        if (item.coloring) {
            field = field ? field : findField(item, item.coloring->field);
            scale = field ? std::optional(ColorScale(*field, item.coloring->range)) : std::nullopt;
        }
        if (item.isCloud()) {
            colors = std::make_shared<const std::vector<Pixel>>(scale ? colorPoints(*field, *scale)
                                                                      : colorPoints(*mesh, up));
        } else if (scale || item.hidden) {
            Mesh changed = *item.mesh;
            if (scale) {
                colorMesh(*field, *scale, changed);
            }
            dropHidden(item, changed);
            mesh = std::make_shared<const Mesh>(std::move(changed));
        }
    }

    bool suits(const Item& other, const std::shared_ptr<const Field>& other_deviation,
               UpAxis other_up) const {
        return item.mesh == other.mesh && item.hidden == other.hidden &&
               item.coloring == other.coloring && deviation == other_deviation &&
               item.collider.isHollow() == other.collider.isHollow() &&
               (up == other_up || !item.isCloud());
    }

    /// Of the triangles that are drawn. Only the job that makes caps may call it.
    const Collider& solid() {
        if (!item.hidden) {
            return item.collider;
        }
        return shown_collider
                   ? *shown_collider
                   : shown_collider.emplace(mesh->positions, mesh->triangles,
                                            ColliderOptions{.hollow = item.collider.isHollow()});
    }

    Item item;
    std::shared_ptr<const Field> deviation;
    UpAxis up;

    std::shared_ptr<const Mesh> mesh;
    std::shared_ptr<const std::vector<Pixel>> colors;
    std::optional<ColorScale> scale;
    std::optional<Collider> shown_collider;
};

std::optional<ClipPlane> clipPlaneOf(const EditableScene& scene, const Camera& camera) {
    const std::optional<Section>& section = scene.section();
    return section ? std::optional(ClipPlane{section->footOf(camera.position), section->normal})
                   : std::nullopt;
}

Surface highlight(std::shared_ptr<const Mesh> mesh, const Placement& placement, const Rgba& color,
                  const Camera& camera) {
    const Vec3 somewhere = mesh->positions.empty() ? Vec3(0) : mesh->positions.front();
    return {.mesh = std::move(mesh),
            .instances = {{placement}},
            .material = Material{.diffuse = color},
            .reflectance = Reflectance{.diffuse = 0.6F, .emission = 0.4F},
            .depth_offset =
                -kHighlightLift * pictureHeightAt(camera, placement.pointToWorld(somewhere)),
            .hidden_color = {Color(color), kHiddenOpacity}};
}

void Display::follow(UpAxis up) {
    up_ = up;
    requestDeviations();
    dressItems();
    followSelection();
    if (const std::optional<Section>& section = scene_.section()) {
        cap_.want({*section, scene_.bodies(), appearances_}, makeCap);
    } else {
        cap_.forget();
    }
}

bool Display::collect(double patience) {
    const bool has_deviations = deviations_.collect(patience);
    if (has_deviations) {
        follow(up_);
    }
    return cap_.collect(patience) || has_deviations;
}

const ColorScale* Display::scaleOf(std::size_t item) const {
    const std::optional<ColorScale>& scale = appearances_.at(item)->scale;
    return scale ? &*scale : nullptr;
}

std::vector<Vec3> Display::outlineOfSelection() const {
    const std::optional<std::size_t> item = scene_.selection();
    if (!item || !piece_mesh_) {
        return item ? outlineOf(scene_, *item) : std::vector<Vec3>();
    }
    std::vector<Vec3> points = piece_mesh_->positions;
    for (Vec3& point : points) {
        point = scene_.stage().models()[*item].placement.pointToWorld(point);
    }
    return points;
}

void Display::draw(const Look& look, bool is_faint, Frame& frame) const {
    const std::optional<ClipPlane> clip = clipPlaneOf(scene_, frame.camera);
    std::map<const Mesh*, std::size_t> surface_of;
    for (std::size_t index = 0; index < appearances_.size(); ++index) {
        const Appearance& appearance = *appearances_[index];
        const Placement& placement = scene_.stage().models()[index].placement;
        const std::optional<ColorScale>& scale = appearance.scale;
        if (!scene_.items()[index].isDrawn()) {
            continue;
        }

        // What deviates inward, within the legend's range, is not to be hidden by the other model.
        const double lift = scale && appearance.deviation ? 3 * std::min(scale->low, 0.0) : 0;
        if (appearance.colors) {
            frame.clouds.push_back({{appearance.mesh, &appearance.mesh->positions},
                                    appearance.colors,
                                    placement,
                                    static_cast<float>(look.point_size),
                                    lift,
                                    clip});
            continue;
        }

        const bool is_selected = scene_.movable() == index;
        const auto [entry, is_new] = surface_of.try_emplace(
            is_selected ? nullptr : appearance.mesh.get(), frame.surfaces.size());
        if (is_new) {
            frame.surfaces.push_back(
                {.mesh = appearance.mesh,
                 .instances = {},
                 .reflectance = scale ? std::optional(kUnlit) : std::nullopt,
                 .flat = look.flat,
                 .wireframe = look.wireframe,
                 .depth_offset = lift,
                 .clip = clip,
                 .hidden_color = {Color(kSelectionColor), is_selected ? kHiddenOpacity : 0}});
        }
        const float opacity = is_faint                     ? kFaintOpacity
                              : look.see_through && !scale ? kSeeThroughOpacity
                                                           : 1;
        frame.surfaces[entry->second].instances.push_back({placement, {1, 1, 1, opacity}});
    }

    if (const std::optional<std::size_t> item = scene_.selection(); item && piece_mesh_ && piece_) {
        const Item& owner = scene_.items()[*item];
        if (owner.isDrawn() && !(owner.hidden && owner.hidden->has(*piece_))) {
            frame.surfaces.push_back(highlight(piece_mesh_,
                                               scene_.stage().models()[*item].placement,
                                               kSelectionColor, frame.camera));
            frame.surfaces.back().clip = clip;
        }
    }
    drawCap(look, frame);
}

void Display::drawLegends(const OrbitCamera& camera, Frame& frame) const {
    std::vector<const ColorScale*> scales;
    for (std::size_t item = 0; item < appearances_.size(); ++item) {
        const ColorScale* scale = scaleOf(item);
        const auto is_alike = [&](const ColorScale* other) {
            return other->name == scale->name && other->low == scale->low &&
                   other->high == scale->high;
        };
        if (scale != nullptr && scene_.items()[item].isDrawn() &&
            std::ranges::none_of(scales, is_alike)) {
            scales.push_back(scale);
        }
    }
    app::drawLegends(scales, camera, frame);
}

Display::Cap Display::makeCap(const CapRequest& request) {
    SectionCap cap;
    for (std::size_t index = 0; index < request.appearances.size(); ++index) {
        if (const Item& item = request.bodies.items[index]; item.isBody()) {
            addToCap({request.appearances[index]->solid(), item.pose.placement()}, request.section,
                     cap);
        }
    }
    return {makePlainMesh(cap.corners), std::move(cap.outline)};
}

void Display::requestDeviations() {
    std::vector<std::size_t> wanted;
    for (std::size_t item = 0; item < scene_.items().size(); ++item) {
        if (showsDeviation(scene_.items()[item])) {
            wanted.push_back(item);
        }
    }
    if (wanted.empty()) {
        deviations_.forget();
        return;
    }
    deviations_.want({scene_.bodies(), wanted}, [](const DeviationRequest& request) {
        std::map<std::size_t, Deviation> deviations;
        for (const std::size_t item : request.items) {
            deviations[item] = {request.bodies.items[item].mesh,
                                measureDeviation(request.bodies.items, item)};
        }
        return deviations;
    });
}

/// While something is dragged, it may be a moment behind.
std::shared_ptr<const Field> Display::deviationOf(std::size_t item) const {
    const auto* known = deviations_.latest();
    const bool is_known = known != nullptr && known->contains(item) &&
                          known->at(item).mesh == scene_.items()[item].mesh;
    return is_known && showsDeviation(scene_.items()[item]) ? known->at(item).field : nullptr;
}

void Display::dressItems() {
    std::multimap<const Mesh*, std::shared_ptr<Appearance>> known;
    for (const std::shared_ptr<Appearance>& appearance : appearances_) {
        known.emplace(appearance->item.mesh.get(), appearance);
    }

    std::vector<std::shared_ptr<Appearance>> appearances;
    for (const Item& item : scene_.items()) {
        const std::shared_ptr<const Field> deviation = deviationOf(appearances.size());
        const auto [first, last] = known.equal_range(item.mesh.get());
        auto found = std::find_if(first, last, [&](const auto& entry) {
            return entry.second->suits(item, deviation, up_);
        });
        if (found == last) {
            found =
                known.emplace(item.mesh.get(), std::make_shared<Appearance>(item, deviation, up_));
        }
        appearances.push_back(found->second);
    }
    appearances_ = std::move(appearances);
}

void Display::followSelection() {
    const std::optional<std::size_t> item = scene_.selection();
    const std::optional<Piece> piece = scene_.selectedPiece();
    const std::shared_ptr<const Mesh> source = item ? scene_.items()[*item].mesh : nullptr;
    if (piece != piece_ || source != piece_source_) {
        piece_mesh_ = piece ? meshOfPiece(*source, *piece) : nullptr;
        piece_ = piece;
        piece_source_ = source;
    }
}

void Display::drawCap(const Look& look, Frame& frame) const {
    const Cap* cap = cap_.latest();
    if (cap == nullptr) {
        return;
    }
    if (!look.wireframe && !cap->mesh->triangles.empty()) {
        frame.surfaces.push_back(
            {.mesh = cap->mesh, .material = Material{.diffuse = kCapColor}, .reflectance = kUnlit});
    }
    for (std::size_t i = 0; i < cap->outline.size() && cap->outline.size() <= kMostCapLines; ++i) {
        frame.lines.push_back(
            {cap->outline[i][0], cap->outline[i][1], {kCapColor * 0.5F, 1}, 1.1F});
    }
}

}  // namespace kouten::app
