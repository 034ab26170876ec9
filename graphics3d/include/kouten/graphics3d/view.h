#pragma once

// The camera looks along its own -Z, with Y up. Each call gives the world the opposite motion.
// `move` and `rot` go by the world's axes, and `walk` and `spin` by the camera's.
// An int that stands for an offset, an axis or a pivot is a vector.

#include <vector>

namespace kouten::graphics3d {

void moveView(int renderer, double dx, double dy, double dz);
void moveView(int renderer, int offset);
void walkView(int renderer, double dx, double dy, double dz);
void walkView(int renderer, int offset);

/// Orbits the world's origin, or a pivot.
void rotViewX(int renderer, double angle);
void rotViewY(int renderer, double angle);
void rotViewZ(int renderer, double angle);
void rotView(int renderer, double angle, double ax, double ay, double az);
void rotView(int renderer, double angle, double ax, double ay, double az, double px, double py,
             double pz);
void rotView(int renderer, double angle, int axis);
void rotView(int renderer, double angle, int axis, int pivot);

/// Turns on the spot, unless a pivot is given.
void spinViewX(int renderer, double angle);
void spinViewY(int renderer, double angle);
void spinViewZ(int renderer, double angle);
void spinView(int renderer, double angle, double ax, double ay, double az);
void spinView(int renderer, double angle, double ax, double ay, double az, double px, double py,
              double pz);
void spinView(int renderer, double angle, int axis);
void spinView(int renderer, double angle, int axis, int pivot);

/// The camera's position in the world. Its attitude stays.
void setViewLocation(int renderer, double x, double y, double z);
void setViewLocation(int renderer, const std::vector<double>& xyz);
void setViewLocation(int renderer, int vector);

/// The camera's attitude in the world, in Z-X-Z Euler angles. Its position stays.
void setViewAngle(int renderer, double alpha, double beta, double gamma);

/// Puts the world's origin straight ahead, this far away. The attitude stays.
void setGraphics3DDistance(int renderer, double distance);

/// The focal length, 1000 at first: pixels = magnification * size / depth.
void setGraphics3DMagnification(int renderer, double magnification);

/// Sets the magnification at which the picture's present height spans this angle.
void setGraphics3DAngle(int renderer, double angle);

/// The pixel on the optical axis, from the bottom left. Until it is set, it is the middle.
void setGraphics3DCenter(int renderer, int x, int y);

/// Only what is between these depths is drawn: 0.1 and infinity at first. Signs are ignored.
/// A near plane at 0 is at 0.001.
void setGraphics3DClip(int renderer, double near_z, double far_z);
void setGraphics3DClipFront(int renderer, double near_z);
void setGraphics3DClipBack(int renderer, double far_z);

/// The pixel where a point is drawn, from the bottom left. A vector that is not mounted counts as
/// being on the world. A point that is not in front of the camera gives -1000000000.
int projectVectorX(int vector, int renderer);
int projectVectorY(int vector, int renderer);

}  // namespace kouten::graphics3d
