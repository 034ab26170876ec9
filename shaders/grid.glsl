// The broad phase's hierarchical hash grid. Each level has cells twice as wide as the one before.
// A box lies in one cell: that of its least corner, on the first level whose cells are wider than
// it. Each bucket of the hash table is a linked list of boxes.
//
// gpu/src/float_boxes.h gives the range and the rounding of the coordinates, and
// gpu/src/grid_kernels.cpp the constants that are not defined here.

layout(local_size_x = kGroupSize) in;

const uint kNoBox = 0xffffffffu;
const int kNoLevel = 64;

struct Box {
    vec3 lower;
    uint group;
    vec3 upper;
    uint mask;
};

layout(std430, binding = 0) readonly buffer Boxes { Box boxes[]; };
layout(std430, binding = 1) buffer Heads { uint heads[]; };
layout(std430, binding = 2) buffer Links { uint links[]; };

layout(std430, binding = 3) buffer Counters {
    // These start from 0 in each round of the search.
    uint pair_count;
    uint paused_count;
    uint steps_of_paused;

    // A bit for each level that has a box.
    uint occupied_levels[2];
};

// The invocations that have work, and the box of the first.
uniform int invocations;
uniform int first_box;

uniform int bucket_mask;

// The cells of level n are 2^(n + kFinestExponent) wide. However the subtraction rounds, a
// difference below a power of two proves that the true one is below it.
int levelOf(Box box) {
    precise vec3 size = box.upper - box.lower;
    int exponent;
    frexp(max(size.x, max(size.y, size.z)), exponent);
    return exponent - kFinestExponent;
}

// Scaling by a power of two is exact. A box is wider than a rounding step of its own coordinates,
// so on its level and those above, its cells fit an int.
ivec3 cellOf(vec3 point, int level) {
    return ivec3(floor(point * ldexp(1.0, -level - kFinestExponent)));
}

// Neighbours along x get neighbouring buckets, so that a row of cells is one read from memory.
uint bucketOf(ivec3 cell, int level) {
    uint row = uint(cell.y) * 0x9e3779b1u + uint(cell.z) * 0x85ebca77u + uint(level) * 0xc2b2ae3du;
    row = (row ^ (row >> 15)) * 0x27d4eb2fu;
    return ((row ^ (row >> 13)) + uint(cell.x)) & uint(bucket_mask);
}
