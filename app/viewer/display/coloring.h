#pragma once

// Colours that stand for numbers.

#include <array>
#include <cstddef>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include <kouten/core/image.h>

#include "app/viewer/item.h"

namespace kouten::app {

/// What an item can be coloured by: its file's fields, its own coordinates, and its deviation.
std::vector<std::string> fieldNames(const Item& item);

/// Null for the deviation, which takes the other items to work out.
std::shared_ptr<const Field> findField(const Item& item, const std::string& name);

/// For each point of an item, the signed distance to the other bodies. Null if there are none.
std::shared_ptr<const Field> measureDeviation(std::span<const Item> items, std::size_t index);

/// Of the numbers that are finite.
struct FieldSummary {
    std::size_t count = 0;
    double least = 0;
    double most = 0;
    double mean = 0;
    double root_mean_square = 0;
};

/// How a field's numbers are turned into colours.
struct ColorScale {
    /// Without a range it spans the field; for a signed distance, evenly about zero and without
    /// the farthest hundredth, as a scan has stray points.
    ColorScale(const Field& field, const std::optional<std::array<double, 2>>& range);

    /// From 0 at `low` to 1 at `high`, and no further. NaN for no number.
    double shareOf(double value) const;

    /// Blue through pale yellow to red if it is signed, and otherwise viridis. NaN is grey.
    Color colorAt(double share) const;

    std::string name;
    FieldSummary summary;
    bool is_signed = false;
    double low = 0;
    double high = 1;
};

/// In the file's colours, or else in a blue that grows lighter with height, to show the shape.
std::vector<Pixel> colorPoints(const Mesh& points, UpAxis up);

std::vector<Pixel> colorPoints(const Field& field, const ColorScale& scale);

/// Gives a mesh the colour map as its only material. Numbers are interpolated, and not colours.
void colorMesh(const Field& field, const ColorScale& scale, Mesh& mesh);

}  // namespace kouten::app
