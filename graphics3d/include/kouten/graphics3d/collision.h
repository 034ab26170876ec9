#pragma once

// A half-line against a shape's own corners. The system that the shape is mounted on is ignored, as
// are culling, fill, colour and offsets; for world results, use transformModel first.
//
// The ints after the shape are vectors, and the direction comes before the start. Both sides of a
// face are hit, as are its edges and a start that lies on it. The normal has length 1 and follows
// the winding: it is not turned toward the ray. A miss leaves both outputs as they were. A zero
// direction and a ray in the face's plane miss, and points, lines, text and images are never hit.
//
// A concave or bent quadrangle is hit on the two triangles that are drawn. A start or a direction
// that is not finite is an error.

namespace kouten::graphics3d {

bool getPolygonIntersection(int polygon, int direction, int start, int out_point, int out_normal);

/// The hit nearest the start.
bool getModelIntersection(int model, int direction, int start, int out_point, int out_normal);

}  // namespace kouten::graphics3d
