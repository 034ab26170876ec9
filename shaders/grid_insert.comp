// Puts each box at the head of its bucket's list.

void main() {
    if (gl_GlobalInvocationID.x >= uint(invocations)) {
        return;
    }
    uint index = uint(first_box) + gl_GlobalInvocationID.x;
    Box box = boxes[index];
    int level = levelOf(box);
    links[index] = atomicExchange(heads[bucketOf(cellOf(box.lower, level), level)], index);

    // Most boxes find their bit set, and need not queue to write it.
    uint bit = 1u << (level % 32);
    if ((occupied_levels[level / 32] & bit) == 0u) {
        atomicOr(occupied_levels[level / 32], bit);
    }
}
