#pragma once

// The library `Graphics`: pictures that renderers draw into, and that files are read into.

#include <string>
#include <vector>

namespace kouten::graphics3d {

/// An empty picture, of no pixels until a renderer is given it.
int newGraphics();

/// Reads a PNG, JPEG, BMP, GIF or TGA file.
int newGraphics(const std::string& path);

/// A copy of the picture as it is now.
int newGraphics(int graphics);

/// From [y][x][rgba], top row first.
int newGraphics(const std::vector<std::vector<std::vector<int>>>& pixels);

void deleteGraphics(int graphics);

int getGraphicsWidth(int graphics);
int getGraphicsHeight(int graphics);

/// As [y][x][rgba], top row first.
std::vector<std::vector<std::vector<int>>> getGraphicsPixel(int graphics);

/// Writes a "PNG", "JPEG" or "BMP" file. The quality, from 0 to 100, is for JPEG. A file that is
/// there already is replaced only once the new one is whole.
void exportGraphics(int graphics, const std::string& path, const std::string& format);
void exportGraphics(int graphics, const std::string& path, const std::string& format,
                    double quality);

}  // namespace kouten::graphics3d
