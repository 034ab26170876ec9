#include "app/viewer/display/coloring.h"

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <utility>

#include <kouten/collision/point_queries.h>
#include <kouten/collision/scene.h>

namespace kouten::app {
namespace {

/// Even samples of matplotlib's viridis, and of ColorBrewer's RdYlBu from its blue end.
using Ramp = std::array<std::uint32_t, 9>;
constexpr Ramp kViridis{0x440154, 0x472d7b, 0x3b528b, 0x2c728e, 0x21918c,
                        0x28ae80, 0x5ec962, 0xaddc30, 0xfde725};
constexpr Ramp kDiverging{0x4575b4, 0x74add1, 0xabd9e9, 0xe0f3f8, 0xffffbf,
                          0xfee090, 0xfdae61, 0xf46d43, 0xd73027};

constexpr Color kNoNumberColor(0.5F);

/// The share of a signed field that its usual range holds.
constexpr double kRangeShare = 0.99;

Pixel opaquePixel(const Color& color) {
    const Color levels = glm::clamp(color, 0.0F, 1.0F) * 255.0F;
    const auto nearest = [](float level) { return static_cast<std::uint8_t>(std::lround(level)); };
    return {nearest(levels.r), nearest(levels.g), nearest(levels.b), 255};
}

FieldSummary summarize(const std::vector<double>& values) {
    if (values.empty()) {
        return {};
    }
    const auto [least, most] = std::ranges::minmax(values);
    FieldSummary summary{values.size(), least, most};
    for (const double value : values) {
        summary.mean += value;
        summary.root_mean_square += value * value;
    }
    summary.mean /= static_cast<double>(values.size());
    summary.root_mean_square =
        std::sqrt(summary.root_mean_square / static_cast<double>(values.size()));
    return summary;
}

/// Up to the next number of two digits.
double roundedUp(double value) {
    const double unit = std::pow(10.0, std::floor(std::log10(value)) - 1);
    return unit > 0 ? std::ceil(value / unit - 1e-4) * unit : 0;
}

/// The map runs across the middle half of its top half, and the rest is margin, so that the
/// picture's repeats and mipmaps do not bleed into it. The bottom half is for no number.
Material colorMapMaterial(const ColorScale& scale) {
    Image image(512, 128, opaquePixel(kNoNumberColor));
    for (int x = 0; x < image.width(); ++x) {
        const double share = std::clamp(2 * (x + 0.5) / image.width() - 0.5, 0.0, 1.0);
        for (int y = 0; y < image.height() / 2; ++y) {
            image.at(x, y) = opaquePixel(scale.colorAt(share));
        }
    }
    return {
        .diffuse = Color(1),
        .embedded_texture = std::make_shared<const std::vector<std::uint8_t>>(encodePng(image))};
}

}  // namespace

std::vector<std::string> fieldNames(const Item& item) {
    std::vector<std::string> names{std::string(kDeviation)};
    for (std::size_t i = 0; item.fields && i < item.fields->size(); ++i) {
        names.push_back((*item.fields)[i].name);
    }
    names.insert(names.end(), {"x", "y", "z"});

    // A file's own field takes the place of one of those, and the first of two has the name.
    std::vector<std::string> distinct;
    for (const std::string& name : names) {
        if (std::ranges::count(distinct, name) == 0) {
            distinct.push_back(name);
        }
    }
    return distinct;
}

std::shared_ptr<const Field> findField(const Item& item, const std::string& name) {
    for (std::size_t i = 0; item.fields && i < item.fields->size(); ++i) {
        if (const Field& field = (*item.fields)[i]; field.name == name) {
            return {item.fields, &field};
        }
    }
    if (name != "x" && name != "y" && name != "z") {
        return nullptr;
    }
    Field coordinates{name};
    for (const Vec3& position : item.mesh->positions) {
        coordinates.values.push_back(position[name[0] - 'x']);
    }
    return std::make_shared<const Field>(std::move(coordinates));
}

std::shared_ptr<const Field> measureDeviation(std::span<const Item> items, std::size_t index) {
    std::vector<SceneObject> others;
    for (std::size_t other = 0; other < items.size(); ++other) {
        if (other != index && items[other].isBody()) {
            others.push_back({items[other].collider, items[other].pose.placement()});
        }
    }
    if (others.empty()) {
        return nullptr;
    }
    const Placement placement = items[index].pose.placement();
    std::vector<Vec3> points = items[index].mesh->positions;
    for (Vec3& point : points) {
        point = placement.pointToWorld(point);
    }
    Field field{std::string(kDeviation), std::vector<double>(points.size())};
    getSignedDistance(Scene(std::move(others)), points, field.values);
    return std::make_shared<const Field>(std::move(field));
}

ColorScale::ColorScale(const Field& field, const std::optional<std::array<double, 2>>& range)
    : name(field.name), is_signed(name == kDeviation || name == "signed_distance") {
    std::vector<double> values = field.values;
    std::erase_if(values, [](double value) { return !std::isfinite(value); });
    summary = summarize(values);
    low = range ? (*range)[0] : summary.least;
    high = range ? (*range)[1] : summary.most;
    if (!range && is_signed && !values.empty()) {
        const auto last =
            values.begin() + std::lround(kRangeShare * static_cast<double>(values.size() - 1));
        std::ranges::nth_element(values, last, {}, [](double value) { return std::abs(value); });
        high = roundedUp(*last != 0 ? std::abs(*last) : std::max(-low, high));
        low = -high;
    }
    if (!(low < high)) {
        const double margin = std::max(std::abs(low), 1.0);
        low -= margin;
        high += margin;
    }
}

double ColorScale::shareOf(double value) const {
    return std::isfinite(value) ? std::clamp((value / 2 - low / 2) / (high / 2 - low / 2), 0.0, 1.0)
                                : NAN;
}

Color ColorScale::colorAt(double share) const {
    if (std::isnan(share)) {
        return kNoNumberColor;
    }
    const Ramp& ramp = is_signed ? kDiverging : kViridis;
    const auto stop = [&](std::size_t i) {
        return Color(ramp[i] >> 16, (ramp[i] >> 8) & 255, ramp[i] & 255) / 255.0F;
    };
    const double place = share * static_cast<double>(ramp.size() - 1);
    const std::size_t below = std::min(static_cast<std::size_t>(place), ramp.size() - 2);
    return glm::mix(stop(below), stop(below + 1), place - static_cast<double>(below));
}

std::vector<Pixel> colorPoints(const Mesh& points, UpAxis up) {
    constexpr Color kLowest(0.3F, 0.5F, 0.75F);
    constexpr Color kHighest(0.85F, 0.95F, 1);

    std::vector<Pixel> pixels(points.positions.size());
    if (!points.colors.empty() || pixels.empty()) {
        std::ranges::transform(points.colors, pixels.begin(), opaquePixel);
        return pixels;
    }
    const Aabb box = boundingBox(points.positions);
    const int axis = up == UpAxis::Y ? 1 : 2;
    const double height = box.max[axis] - box.min[axis];
    std::ranges::transform(points.positions, pixels.begin(), [&](const Vec3& point) {
        const double share = height > 0 ? (point[axis] - box.min[axis]) / height : 0.5;
        return opaquePixel(glm::mix(kLowest, kHighest, share));
    });
    return pixels;
}

std::vector<Pixel> colorPoints(const Field& field, const ColorScale& scale) {
    std::vector<Pixel> pixels(field.values.size());
    std::ranges::transform(field.values, pixels.begin(), [&](double value) {
        return opaquePixel(scale.colorAt(scale.shareOf(value)));
    });
    return pixels;
}

void colorMesh(const Field& field, const ColorScale& scale, Mesh& mesh) {
    mesh.colors.clear();
    mesh.materials = {colorMapMaterial(scale)};
    for (Face& face : mesh.faces) {
        face.material = 0;
    }
    mesh.texture_coordinates.clear();
    for (const double value : field.values) {
        const double share = scale.shareOf(value);
        mesh.texture_coordinates.emplace_back(std::isnan(share) ? Vec2(0.5, 0.25)
                                                                : Vec2(0.25 + share / 2, 0.75));
    }
    mesh.triangle_texture_coordinates = mesh.triangles;
    for (std::size_t i = 0; i < mesh.triangles.size() && field.is_per_face; ++i) {
        mesh.triangle_texture_coordinates[i].fill(mesh.triangle_faces[i]);
    }
}

}  // namespace kouten::app
