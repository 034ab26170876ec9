#pragma once

// The library `Graphics`: pictures that renderers draw into, and that files are read into.

#include <string>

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

void deleteGraphics(int graphics);

/// In pixels; 0 while it is empty.
int getGraphicsWidth(int graphics);
int getGraphicsHeight(int graphics);

/// As [y][x][rgba], top row first.
Array3<int> getGraphicsPixel(int graphics);

/// Writes a "PNG", "JPEG" or "BMP" file. The quality, from 0 to 100 and 90 unless given, is for
/// JPEG. A file that is there already is replaced only once the new one is whole.
void exportGraphics(int graphics, const std::string& path, const std::string& format);
void exportGraphics(int graphics, const std::string& path, const std::string& format,
                    double quality);

}  // namespace kouten::graphics3d
