#pragma once

// Lights add up, and do not fade with distance. A new one is white.
//
// Beyond 16 directional and point lights, each of the others adds its power to the nearest, as seen
// from the world's origin, with a warning.

#include <vector>

namespace kouten::graphics3d {

/// Parallel light. The vector points toward the source, and its length is ignored.
int newDirectionalLight(double x, double y, double z, double power);
int newLight(double x, double y, double z, double power);

/// Light that comes from a position.
int newPointLight(double x, double y, double z, double power);

/// Uniform light. The vector has no effect.
int newAmbientLight(double x, double y, double z, double power);

/// A copy, which is not mounted.
int newLight(int light);

/// Puts it on the world or on a system, besides wherever it is mounted already.
void mountLight(int light, int renderer);
void mountLight(int light, int renderer, int system);

/// Takes it off every system of the renderer, or off one. Returns how many it was taken off.
int demountLight(int light, int renderer);
int demountLight(int light, int renderer, int system);

/// Demounts it too.
void deleteLight(int light);

void setLightBrightness(int light, double power);
double getLightBrightness(int light);

/// Levels from 0 to 255, for the getter too. The alpha has no effect.
void setLightColor(int light, int red, int green, int blue, int alpha);
void setLightColor(int light, const std::vector<int>& rgba);
std::vector<double> getLightColor(int light);

/// The position of a point light, or the vector of a directional one.
void setLightLocation(int light, double x, double y, double z);
void setLightLocation(int light, int vector);
std::vector<double> getLightLocation(int light);
void getLightLocation(int light, int out);

}  // namespace kouten::graphics3d
