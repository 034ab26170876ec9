// Each box searches the cells round it, on its own level and those above. So a huge floor is found
// by the small boxes, and searches for nothing itself. On its own level, a box takes only what comes
// after it, in its list and in the order of the cells, so that each pair is found once.
//
// A search pauses when the pair buffer is full or it has taken kMaxSteps, and goes on from there in
// the next round.

struct Cursor {
    ivec3 cell;
    int level;
    uint box;

    // The next in the cell's list.
    uint other;
};

layout(std430, binding = 4) writeonly buffer Pairs { uvec2 pairs[]; };
layout(std430, binding = 5) readonly buffer Resumed { Cursor resumed[]; };
layout(std430, binding = 6) writeonly buffer Paused { Cursor paused[]; };

uniform bool is_first_round;
uniform int pair_capacity;

Cursor startOf(uint index) {
    Box box = boxes[index];
    int level = levelOf(box);
    return Cursor(cellOf(box.lower, level), level, index, links[index]);
}

int occupiedLevelAbove(int level) {
    uint low = level < 31 ? occupied_levels[0] & (~1u << level) : 0u;
    uint high = level < 32 ? occupied_levels[1] : occupied_levels[1] & (~1u << (level - 32));
    return low != 0u ? findLSB(low) : high != 0u ? 32 + findLSB(high) : kNoLevel;
}

// Returns false after the last cell. The boxes of a level are narrower than its cells, so those
// that meet this box begin at most one cell before it.
bool goToNextCell(Box box, inout Cursor cursor) {
    ivec3 first = cellOf(box.lower, cursor.level) - 1;
    ivec3 last = cellOf(box.upper, cursor.level);
    if (cursor.cell.x < last.x) {
        ++cursor.cell.x;
    } else if (cursor.cell.y < last.y) {
        cursor.cell.xy = ivec2(first.x, cursor.cell.y + 1);
    } else if (cursor.cell.z < last.z) {
        cursor.cell = ivec3(first.xy, cursor.cell.z + 1);
    } else {
        cursor.level = occupiedLevelAbove(cursor.level);
        if (cursor.level == kNoLevel) {
            return false;
        }
        cursor.cell = cellOf(box.lower, cursor.level) - 1;
    }
    cursor.other = heads[bucketOf(cursor.cell, cursor.level)];
    return true;
}

// Lists the cursor's two boxes if they may be a pair. Returns false if there is no room.
bool testPair(Box box, Cursor cursor) {
    Box other = boxes[cursor.other];
    vec3 lower = max(box.lower, other.lower);
    vec3 upper = min(box.upper, other.upper);
    if (any(greaterThan(lower, upper)) || (box.group & other.mask) == 0u ||
        (other.group & box.mask) == 0u) {
        return true;
    }

    // A bucket holds the boxes of other cells too.
    if (levelOf(other) != cursor.level || cellOf(other.lower, cursor.level) != cursor.cell) {
        return true;
    }

    uint place = atomicAdd(pair_count, 1u);
    if (place >= uint(pair_capacity)) {
        return false;
    }

    // Twice what rounding outward can have added to the overlap, which covers the rounding here.
    vec3 margin = 4.0 * (kRelativeMargin * (abs(lower) + abs(upper)) + 2.0 * kAbsoluteMargin);
    uint flag = all(greaterThan(upper - lower, margin)) ? 0u : kUncertainBit;
    pairs[place] = uvec2(min(cursor.box, cursor.other), max(cursor.box, cursor.other) | flag);
    return true;
}

void main() {
    uint invocation = gl_GlobalInvocationID.x;
    if (invocation >= uint(invocations)) {
        return;
    }
    Cursor cursor = is_first_round ? startOf(uint(first_box) + invocation) : resumed[invocation];
    Box box = boxes[cursor.box];

    uint steps = 0u;
    for (; steps < kMaxSteps; ++steps) {
        if (cursor.other != kNoBox) {
            if (!testPair(box, cursor)) {
                break;
            }
            cursor.other = links[cursor.other];
        } else if (!goToNextCell(box, cursor)) {
            return;
        }
    }
    uint place = atomicAdd(paused_count, 1u);
    paused[place] = cursor;
    atomicAdd(steps_of_paused, steps);
}
