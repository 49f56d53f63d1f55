#version 450
// One workgroup tests up to kMaxCellInstances instances and copies the survivors to their LOD's visible list.
// Survivors are counted in shared memory first, so global atomics cost one per workgroup and not one per instance.
// Defines: INSTANCE (the stored type), LOD_COUNT, FROM_CELLS, FRUSTUM.
#include "frame.glsl"

layout(local_size_x = kCullGroupSize) in;

layout(push_constant) uniform Constants {
    CullConstants cull;
};
layout(set = kCullSet, binding = 0) readonly buffer Instances {
    INSTANCE instances[];
};
#ifdef FROM_CELLS
layout(set = kCullSet, binding = 1) readonly buffer Runs {
    uvec2 runs[];
};
#endif
layout(set = kCullSet, binding = 2) buffer Draws {
    uint listSizes[kMaxLods + 1u];
    IndirectDraw draws[];
};
layout(set = kCullSet, binding = 3) writeonly buffer Visible {
    INSTANCE visible[];
};

const uint kPerThread = kMaxCellInstances / kCullGroupSize;

shared uint survivors[LOD_COUNT];
shared uint listStarts[LOD_COUNT];

uint select(INSTANCE instance) {
    float scale = scaleOf(instance);
    vec4 sphere = boundingSphere(cull.rules, transformOf(instance), scale);
#ifdef FRUSTUM
    if (!sphereInView(frame.camera.cull, sphere)) return kNoLod;
#endif
    return chooseLod(cull.rules, distanceSquared(frame.camera.cull, sphere.xyz), scale);
}

void main() {
    uint thread = gl_LocalInvocationIndex;
#ifdef FROM_CELLS
    uvec2 run = runs[gl_WorkGroupID.x];
#else
    uint first = gl_WorkGroupID.x * kMaxCellInstances;
    uvec2 run = uvec2(first, min(kMaxCellInstances, cull.sourceCount - first));
#endif
    if (thread < LOD_COUNT) survivors[thread] = 0u;
    barrier();

    INSTANCE held[kPerThread];
    uint lods[kPerThread];
    uint places[kPerThread];
    [[unroll]] for (uint i = 0u; i < kPerThread; ++i) {
        uint index = i * kCullGroupSize + thread;
        held[i] = instances[run.x + min(index, run.y - 1u)];
        lods[i] = index < run.y ? select(held[i]) : kNoLod;
        if (lods[i] != kNoLod) places[i] = atomicAdd(survivors[lods[i]], 1u);
    }
    barrier();

    if (thread < LOD_COUNT && survivors[thread] != 0u) {
        listStarts[thread] = atomicAdd(listSizes[thread], survivors[thread]);
    }
    for (uint draw = thread; draw < cull.drawCount; draw += kCullGroupSize) {
        uint added = survivors[draws[draw].lod];
        if (added != 0u) atomicAdd(draws[draw].instanceCount, added);
    }
    barrier();

    [[unroll]] for (uint i = 0u; i < kPerThread; ++i) {
        if (lods[i] == kNoLod) continue;
        uint place = listStarts[lods[i]] + places[i];
        if (place < cull.capacity) visible[lods[i] * cull.capacity + place] = held[i];
    }
}
