#include "graphics3d/src/painting/frame_builder.h"

#include <algorithm>
#include <cmath>
#include <unordered_map>
#include <utility>

#include <fmt/format.h>

#include "graphics3d/src/coordinate_tree.h"
#include "graphics3d/src/model/model_object.h"
#include "graphics3d/src/painting/merge_lights.h"
#include "graphics3d/src/painting/painting.h"

namespace kouten::graphics3d {
namespace {

/// In scene units. It stands in for a near plane at 0, where no depth buffer works.
constexpr double kLeastNearDepth = 1e-3;

/// In radians. It keeps the field of view inside half a turn, whatever the magnification.
constexpr double kWidestView = 3.14159;

/// A share of a mark's depth. It keeps a large dot from showing through what is clearly before it.
constexpr double kGreatestLift = 0.01;

/// How much nearer than it is a mark counts as being. The original draws a dot or a text whole, and
/// a flat one that faces the camera would be cut by the face or the axis that it lies on.
double liftOf(const Mark& mark, double depth) {
    const bool is_lifted = mark.shape == Mark::Shape::Point || mark.shape == Mark::Shape::Text;
    return is_lifted ? std::min(mark.size.x, kGreatestLift * depth) : 0;
}

Vec3 offsetInView(const Offset& offset, const Affine& to_view) {
    return offset.in_view ? offset.vector : to_view.linear * offset.vector;
}

Reflectance reflectanceOf(const Appearance& appearance) {
    return {.ambient = static_cast<float>(appearance.ambient),
            .diffuse = static_cast<float>(appearance.diffuse),
            .wrap = static_cast<float>(appearance.diffractive),
            .specular = static_cast<float>(appearance.specular),
            .specular_spread = static_cast<float>(appearance.specular_angle),
            .emission = static_cast<float>(appearance.emissive)};
}

/// Whether two surfaces of one mesh, both made here, differ only in their instances.
bool areDrawnAlike(const Surface& a, const Surface& b) {
    return a.face_colors == b.face_colors && a.reflectance == b.reflectance &&
           a.wireframe == b.wireframe && a.cull_front == b.cull_front &&
           a.cull_back == b.cull_back && a.depth_offset == b.depth_offset;
}

class FrameBuilder {
public:
    FrameBuilder(ContextData& context, RendererObject& renderer)
        : context_(context), objects_(context.objects), renderer_(renderer) {}

    Frame build() && {
        frame_.background_top = frame_.background_bottom = toRgba(renderer_.background);
        frame_.gamma = 1;
        if (renderer_.near_depth != renderer_.far_depth) {
            addSystems();
        }
        aimCamera();
        return std::move(frame_);
    }

private:
    void addSystems() {
        std::unordered_map<int, Affine> maps;
        for (const SystemInView& entry : systemsInView(objects_, renderer_)) {
            maps[entry.id] = entry.to_view;
            for (const int id : entry.system->mounted(Kind::Light)) {
                addLight(objects_.at<LightObject>(id), entry.to_view);
            }
            for (const int id : entry.system->mounted(Kind::Model)) {
                addModel(objects_.at<ModelObject>(id), entry.to_view);
            }
            addPolygons(entry);
        }

        for (const PolygonBatches::Batch& batch : renderer_.polygon_batches.finish()) {
            const Affine& to_view = maps[batch.system];
            addSurface({batch.mesh, batch.face_colors, Rgba(1), batch.appearance},
                       to_view.placement().value_or(Placement()), to_view, false);
        }
        if (mergeLights(frame_.lights, maps[renderer_.world].origin)) {
            context_.session.warn(fmt::format(
                "there are more than {} directional and point lights; neighbours are merged",
                kMaxLights));
        }
    }

    void aimCamera() {
        const Vec2 size(renderer_.size.width, renderer_.size.height);
        Camera& camera = frame_.camera;
        camera.position = Vec3(0);
        camera.fov_y = std::min(2 * std::atan(size.y / (2 * renderer_.magnification)), kWidestView);
        camera.shift = renderer_.center() / size - 0.5;

        const auto [near, far] = std::minmax(renderer_.near_depth, renderer_.far_depth);
        if (near < far) {
            camera.near_depth = near > 0 ? near : std::min(kLeastNearDepth, far / 2);
            camera.far_depth = far;
            if (const double room = renderer_.nearest_depth.of(frame_); room < far) {
                camera.near_depth = std::max(camera.near_depth, room / 2);
            }
        }
    }

    void addLight(const LightObject& light, const Affine& to_view) {
        const Vec3 vector = light.kind == LightKind::Ambient ? Vec3(0, 0, 1)
                            : light.kind == LightKind::Point ? to_view(light.location)
                                                             : to_view.linear * light.location;
        if (isValidPoint(vector) && (light.kind == LightKind::Point || vector != Vec3(0))) {
            frame_.lights.push_back({.kind = light.kind,
                                     .vector = vector,
                                     .color = Color(toRgba(light.color)),
                                     .power = static_cast<float>(light.power)});
        }
    }

    void addModel(ModelObject& model, const Affine& to_view) {
        if (const auto whole = Affine::of(model.placement()).then(to_view).placement()) {
            addParts(model, *whole, to_view);
        } else {
            // The system flattens it, so only a copy with the map in its corners can be placed.
            ModelObject copy = model;
            copy.transform(to_view);
            addParts(copy, copy.placement(), to_view);
        }
        for (const auto& [index, mark] : model.geometry().faces().marks) {
            addMark(model.face(index), to_view);
        }
    }

    void addParts(ModelObject& model, const Placement& whole, const Affine& to_view) {
        for (const DrawnPart& part : model.drawnParts()) {
            addSurface(part, whole, to_view, model.isReversed());
        }
    }

    void addPolygons(const SystemInView& entry) {
        const bool is_flat = !entry.to_view.placement();
        for (const int id : entry.system->mounted(Kind::Polygon)) {
            const auto& polygon = objects_.at<PolygonObject>(id);
            if (!polygon.corners.isSurface()) {
                addMark(polygon, entry.to_view);
                continue;
            }
            const Corners corners =
                is_flat ? polygon.corners.mapped(entry.to_view) : polygon.corners;
            const Rgba color = meanColor(polygon.colors, corners.count);
            if (corners.isValid() && color.a > 0) {
                renderer_.polygon_batches.add(entry.id, corners, color, polygon.appearance);
            }
        }
    }

    void addSurface(const DrawnPart& part, const Placement& whole, const Affine& to_view,
                    bool is_reversed) {
        const Appearance& look = part.appearance;
        const Vec3 shift = offsetInView(look.vertex_offset, to_view);
        const double depth_offset = -offsetInView(look.depth_offset, to_view).z;
        if (part.tint.a == 0 || !isValidPoint(whole.translation() + shift) ||
            !std::isfinite(depth_offset)) {
            return;
        }

        // The renderer keeps a mirror image's front outward, and Graphics3D does not.
        const bool swaps_sides = whole.mirrors() != is_reversed;
        Surface surface{.mesh = part.mesh,
                        .instances = {{whole.moved(shift), part.tint}},
                        .reflectance = reflectanceOf(look),
                        .face_colors = part.face_colors,
                        .flat = true,
                        .wireframe = !look.fill,
                        .cull_front = swaps_sides ? look.cull_back : look.cull_front,
                        .cull_back = swaps_sides ? look.cull_front : look.cull_back,
                        .depth_offset = depth_offset};
        if (part.mesh->materials.empty()) {
            surface.material = Material{.diffuse = Color(1)};
        }

        const auto [latest, is_first] = latest_surfaces_.try_emplace(part.mesh.get());
        if (!is_first && areDrawnAlike(frame_.surfaces[latest->second], surface)) {
            frame_.surfaces[latest->second].instances.push_back(surface.instances.front());
        } else {
            latest->second = frame_.surfaces.size();
            frame_.surfaces.push_back(std::move(surface));
        }
    }

    void addMark(const WholeFace& polygon, const Affine& to_view) {
        const Appearance& look = polygon.appearance;
        const Rgba color = meanColor(polygon.colors, polygon.corners.count);
        const Vec3 shift = offsetInView(look.vertex_offset, to_view);
        const Corners corners = polygon.corners.mapped(to_view.then({.origin = shift}));
        if (!polygon.mark || color.a == 0 || !corners.isValid()) {
            return;
        }

        // Scaling about the eye changes a mark's depth, and leaves its picture as it is.
        const Mark& mark = *polygon.mark;
        const double depth_offset =
            -offsetInView(look.depth_offset, to_view).z - liftOf(mark, -corners.points[0].z);
        const double least_depth =
            2 * std::max(std::min(renderer_.near_depth, renderer_.far_depth), kLeastNearDepth);
        const auto scale_at = [&](const Vec3& point) {
            const double depth = -point.z;
            return depth > least_depth ? std::max(depth + depth_offset, least_depth) / depth : 1;
        };
        const double scale = scale_at(corners.points[0]);
        const Vec3 place = corners.points[0] * scale;

        switch (mark.shape) {
            case Mark::Shape::Point:
                frame_.dots.push_back({place, color, mark.size.x * scale});
                break;
            case Mark::Shape::Line:
                frame_.lines.push_back({.from = place,
                                        .to = corners.points[1] * scale_at(corners.points[1]),
                                        .color = color,
                                        .world_width = mark.size.x * scale});
                break;
            case Mark::Shape::Text:
                frame_.labels.push_back({.position = place,
                                         .text = mark.text,
                                         .color = color,
                                         .height = mark.size.x * scale,
                                         .is_on_baseline = true});
                break;
            case Mark::Shape::Image:
                if (const auto painting = findPainting(objects_, mark.graphics)) {
                    frame_.pictures.push_back({.position = place,
                                               .image = painting->image(),
                                               .size = mark.size * scale,
                                               .tint = color});
                }
                break;
        }
    }

    ContextData& context_;
    const ObjectTable& objects_;
    RendererObject& renderer_;
    Frame frame_;

    /// For each mesh, the index of its latest surface, which copies of a model join as instances.
    std::unordered_map<const Mesh*, std::size_t> latest_surfaces_;
};

}  // namespace

Frame buildFrame(ContextData& context, RendererObject& renderer) {
    return FrameBuilder(context, renderer).build();
}

}  // namespace kouten::graphics3d
