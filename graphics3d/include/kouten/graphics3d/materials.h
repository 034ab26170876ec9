#pragma once

// How faces are drawn. A colour is red, green, blue and alpha from 0 to 255, and is white at first.
// Levels out of range are clamped, and an array may leave out the alpha. Shading is flat, and its
// terms add up. None of this changes what a ray hits.
//
// Reflectance, in <kouten/renderer/frame.h>, has the formula. Its two constants are a fit: they
// give the original's levels to within 1, for a white face and a blue one under a light of 0.5.
// Points, lines, text and images are unshaded and never culled, and an image is tinted by its
// colour. A dot or a text counts as nearer by its radius or height, up to 1% of its depth, so that
// an axis does not cut it.

#include <vector>

#include <kouten/graphics3d/arrays.h>

namespace kouten::graphics3d {

// NOLINTBEGIN(readability-identifier-naming): the original's names.
/// An offset runs along the axes of the view, or of the system that the shape is mounted on.
inline constexpr int VIEW = -1;
inline constexpr int LOCAL = -2;
// NOLINTEND(readability-identifier-naming)

void setModelColor(int model, int red, int green, int blue, int alpha);
void setModelColor(int model, const std::vector<int>& rgba);
void setPolygonColor(int polygon, int red, int green, int blue, int alpha);
void setPolygonColor(int polygon, const std::vector<int>& rgba);

/// From [face][rgba], or [face][corner][rgba]. A face is drawn in the mean colour of its corners.
void setModelColor(int model, const Array2<int>& colors);
void setModelColor(int model, const Array3<int>& colors);

void setModelPolygonColor(int model, int face, int red, int green, int blue, int alpha);
void setModelPolygonColor(int model, int face, const std::vector<int>& rgba);

/// As [corner][rgba].
Array2<int> getModelPolygonColor(int model, int face);
Array2<int> getPolygonColor(int polygon);

/// The share of ambient light that is reflected; about 0.4 at first.
void setModelAmbient(int model, double strength);
void setPolygonAmbient(int polygon, double strength);

/// Lambert's term; 1 at first.
void setModelDiffuse(int model, double strength);
void setPolygonDiffuse(int polygon, double strength);

/// Soft light that reaches round to the unlit side; 0.47 at first.
void setModelDiffractive(int model, double strength);
void setPolygonDiffractive(int polygon, double strength);

/// The highlight, and how far it spreads in radians; 1 and pi / 4 at first.
void setModelSpecular(int model, double strength, double angle);
void setPolygonSpecular(int polygon, double strength, double angle);

/// A glow that needs no light; 0 at first.
void setModelEmissive(int model, double strength);
void setPolygonEmissive(int polygon, double strength);

/// False draws only the edges.
void setModelFill(int model, bool is_filled);
void setPolygonFill(int polygon, bool is_filled);

/// True hides that side. At first the back is hidden.
void setModelCull(int model, bool front, bool back);
void setModelCullFront(int model, bool is_hidden);
void setModelCullBack(int model, bool is_hidden);
void setPolygonCull(int polygon, bool front, bool back);
void setPolygonCullFront(int polygon, bool is_hidden);
void setPolygonCullBack(int polygon, bool is_hidden);

/// Draws the shape displaced. The mode is VIEW or LOCAL.
void setModelVertexOffset(int model, double x, double y, double z, int mode);
void setModelVertexOffset(int model, int offset, int mode);
void setPolygonVertexOffset(int polygon, double x, double y, double z, int mode);
void setPolygonVertexOffset(int polygon, int offset, int mode);

/// Draws the shape where it is, but hiding and hidden as though it were displaced.
/// Only the part along the view's axis counts.
void setModelDepthOffset(int model, double x, double y, double z, int mode);
void setModelDepthOffset(int model, int offset, int mode);
void setPolygonDepthOffset(int polygon, double x, double y, double z, int mode);
void setPolygonDepthOffset(int polygon, int offset, int mode);

}  // namespace kouten::graphics3d
