#version 450
// First culling pass: one thread per cell. Survivors become the workgroups of cull_instances.comp.
#include "frame.glsl"

layout(local_size_x = kCullGroupSize) in;

layout(push_constant) uniform Constants {
    CullConstants cull;
};
layout(set = kCullSet, binding = 0) readonly buffer Cells {
    Cell cells[];
};
layout(set = kCullSet, binding = 1) writeonly buffer Runs {
    uvec2 runs[];
};
layout(set = kCullSet, binding = 2) buffer Dispatch {
    uint groupCount;
};

void main() {
    if (gl_GlobalInvocationID.x >= cull.sourceCount) return;
    Cell cell = cells[gl_GlobalInvocationID.x];
    if (boxMayBeVisible(frame.camera.cull, cull.rules, cell.low, cell.high)) {
        runs[atomicAdd(groupCount, 1u)] = uvec2(cell.first, cell.count);
    }
}
