#pragma once

// The library `Graphics`: pictures that renderers draw into, and that files are read into.

#include <string>
#include <vector>

#include <kouten/graphics3d/arrays.h>

namespace kouten::graphics3d {

/// An empty picture, of no pixels until a renderer is given it.
int newGraphics();

/// Reads a file of any format that loadImage does, such as PNG, JPEG or BMP.
int newGraphics(const std::string& path);

/// A copy of the picture as it is now.
int newGraphics(int graphics);

/// From [y][x][rgba], top row first.
int newGraphics(const Array3<int>& pixels);

/// From four planes of [y][x].
int newGraphics(const Array2<int>& red, const Array2<int>& green, const Array2<int>& blue,
                const Array2<int>& alpha);

/// A resized copy.
int newGraphics(int graphics, int width, int height, bool is_smooth);

/// A copy of one rectangle. What lies outside the picture is transparent.
int newGraphics(int graphics, int x, int y, int width, int height);

/// A copy with one RGBA colour swapped for another.
int newGraphics(int graphics, const std::vector<int>& from, const std::vector<int>& to);
int newGraphics(int graphics, int from_red, int from_green, int from_blue, int from_alpha,
                int to_red, int to_green, int to_blue, int to_alpha);

/// Each replaces the picture, and so its size.
void setGraphicsPixel(int graphics, const Array3<int>& pixels);
void setGraphicsPixel(int graphics, const Array2<int>& red, const Array2<int>& green,
                      const Array2<int>& blue, const Array2<int>& alpha);

void deleteGraphics(int graphics);

/// In pixels; 0 while it is empty.
int getGraphicsWidth(int graphics);
int getGraphicsHeight(int graphics);

/// As [y][x][rgba], top row first.
Array3<int> getGraphicsPixel(int graphics);

/// As [y][x].
Array2<int> getGraphicsPixelRed(int graphics);
Array2<int> getGraphicsPixelGreen(int graphics);
Array2<int> getGraphicsPixelBlue(int graphics);
Array2<int> getGraphicsPixelAlpha(int graphics);

/// Writes a "PNG", "JPEG" or "BMP" file. The quality, from 0 to 100 and 90 unless given, is for
/// JPEG. A file that is there already is replaced only once the new one is whole.
/// The format is in any case, and may be "JPG". JPEG and BMP lay what is translucent on white.
void exportGraphics(int graphics, const std::string& path, const std::string& format);
void exportGraphics(int graphics, const std::string& path, const std::string& format,
                    double quality);

}  // namespace kouten::graphics3d
