#version 450
// First culling pass: one thread per cell. Survivors become the workgroups of cull_instances.comp.
#include "cull.glsl"

WORKGROUP(kCellGroupSize);

layout(set = kCullSet, binding = 1) readonly buffer Cells {
    Cell cells[];
};
layout(set = kCullSet, binding = 2) buffer Dispatch {
    uint survivorCount;
};
layout(set = kCullSet, binding = 3) writeonly buffer Survivors {
    Cell survivors[];
};

void main() {
    // A region is the box around this workgroup's cells. If it is out of view, no thread needs to read its cell.
    if (cull.firstRegion != 0u) {
        Cell region = cells[cull.firstRegion + gl_WorkGroupID.x];
        if (boxDepthInView(frame.camera.cull, region.low, region.high, 1.0) < 0.0) return;
    }
    if (THREAD_IN_DISPATCH >= cull.cellCount) return;
    Cell cell = cells[cull.firstCell + THREAD_IN_DISPATCH];
    if (groups[groupOf(cell)].rules.lodCount == 0u || !cellMayBeVisible(cell)) return;
    if (hidden(groupOf(cell), (cell.low + cell.high) * 0.5, (cell.high - cell.low) * 0.5)) return;
    survivors[atomicAdd(survivorCount, 1u)] = cell;
}
