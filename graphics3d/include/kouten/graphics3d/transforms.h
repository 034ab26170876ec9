#pragma once

// Moving, turning and scaling. These calls change the coordinates themselves, so they accumulate.
//
// move     By an offset, given as three numbers or as a vector.
// rot      By radians, right-handed, about an axis through the origin or through a pivot. So a
//          shape that was moved orbits. The axis may have any length but zero.
// scale    About the origin. Only corners move: a point keeps its radius.
// mirror   Negates the chosen coordinates. Each of them swaps the front and the back of a face.
// reverse  Swaps the front and the back.
//
// An int that stands for an offset, an axis or a pivot is a vector.
//
// An angle, an axis or a scale that is not finite is an error. A zero axis is allowed with a zero
// angle. `reverse` turns A, B, C, D into A, D, C, B, and so mends the inward normals of a model
// that was mirrored once. Moving, mirroring, reversing or copying a model takes the same time for
// any number of faces, unless it was made from polygons or a scaling flattens it.

namespace kouten::graphics3d {

void moveModel(int model, double dx, double dy, double dz);
void moveModel(int model, int offset);
void rotModelX(int model, double angle);
void rotModelY(int model, double angle);
void rotModelZ(int model, double angle);
void rotModel(int model, double angle, double ax, double ay, double az);
void rotModel(int model, double angle, double ax, double ay, double az, double px, double py,
              double pz);
void rotModel(int model, double angle, int axis);
void rotModel(int model, double angle, int axis, int pivot);
void scaleModel(int model, double sx, double sy, double sz);
void mirrorModel(int model, bool x, bool y, bool z);
void reverseModel(int model);

void movePolygon(int polygon, double dx, double dy, double dz);
void movePolygon(int polygon, int offset);
void rotPolygonX(int polygon, double angle);
void rotPolygonY(int polygon, double angle);
void rotPolygonZ(int polygon, double angle);
void rotPolygon(int polygon, double angle, double ax, double ay, double az);
void rotPolygon(int polygon, double angle, double ax, double ay, double az, double px, double py,
                double pz);
void rotPolygon(int polygon, double angle, int axis);
void rotPolygon(int polygon, double angle, int axis, int pivot);
void scalePolygon(int polygon, double sx, double sy, double sz);
void mirrorPolygon(int polygon, bool x, bool y, bool z);
void reversePolygon(int polygon);

void moveLight(int light, double dx, double dy, double dz);
void moveLight(int light, int offset);
void rotLightX(int light, double angle);
void rotLightY(int light, double angle);
void rotLightZ(int light, double angle);
void rotLight(int light, double angle, double ax, double ay, double az);
void rotLight(int light, double angle, double ax, double ay, double az, double px, double py,
              double pz);
void rotLight(int light, double angle, int axis);
void rotLight(int light, double angle, int axis, int pivot);
void scaleLight(int light, double sx, double sy, double sz);
void mirrorLight(int light, bool x, bool y, bool z);

void moveVector(int vector, double dx, double dy, double dz);
void moveVector(int vector, int offset);
void rotVectorX(int vector, double angle);
void rotVectorY(int vector, double angle);
void rotVectorZ(int vector, double angle);
void rotVector(int vector, double angle, double ax, double ay, double az);
void rotVector(int vector, double angle, double ax, double ay, double az, double px, double py,
               double pz);
void rotVector(int vector, double angle, int axis);
void rotVector(int vector, double angle, int axis, int pivot);
void scaleVector(int vector, double sx, double sy, double sz);
void mirrorVector(int vector, bool x, bool y, bool z);

}  // namespace kouten::graphics3d
