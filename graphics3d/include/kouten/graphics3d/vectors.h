#pragma once

// A vector is three numbers with an id. There is no sum: moveVector(a, b) adds b to a.

#include <vector>

namespace kouten::graphics3d {

/// The zero vector.
int newVector();

int newVector(double x, double y, double z);
int newVector(const std::vector<double>& xyz);

/// A copy, which is not mounted.
int newVector(int vector);

/// Makes it a point of the world or of a system, for transformVector and projectVectorX.
void mountVector(int vector, int renderer);
void mountVector(int vector, int renderer, int system);

/// Takes it off every system of the renderer, or off one. Returns how many it was taken off.
int demountVector(int vector, int renderer);
int demountVector(int vector, int renderer, int system);

/// Demounts it too.
void deleteVector(int vector);

void setVector(int vector, double x, double y, double z);
void setVector(int vector, const std::vector<double>& xyz);
void setVector(int vector, int source);

void setVectorX(int vector, double x);
void setVectorY(int vector, double y);
void setVectorZ(int vector, double z);
double getVectorX(int vector);
double getVectorY(int vector);
double getVectorZ(int vector);

/// Keeps the direction. The zero vector stays as it is.
void setVectorLength(int vector, double length);
double getVectorLength(int vector);

double getVectorInnerProduct(int a, int b);

/// Into `out`, which may be `a` or `b`, or into a new vector.
void getVectorCrossProduct(int a, int b, int out);
int getVectorCrossProduct(int a, int b);

}  // namespace kouten::graphics3d
