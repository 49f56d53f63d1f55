#version 450
// One step of a bitonic sort of a visible list by distance, in the form whose comparisons all point one way, so that
// any length works (Knuth, TAOCP 5.3.4). Steps within kSortBlock instances run together in shared memory.
// Defines: LISTED.
#include "culling.h"
#include "frame.glsl"

layout(local_size_x = kSortBlock / 2u) in;

layout(push_constant) uniform Constants {
    SortConstants sort;
};
layout(set = kCullSet, binding = 2) readonly buffer Records {
    DrawRecord records[];
};
layout(set = kCullSet, binding = 3) buffer Visible {
    LISTED visible[];
};
layout(set = kCullSet, binding = 4) uniform Groups {
    GroupConstants groups[kMaxChunkGroups];
};

shared float keys[kSortBlock];
shared uint sources[kSortBlock];

float keyOf(LISTED instance) {
    vec3 centre = transformPoint(transformOf(instance), groups[sort.group].rules.modelSphere.xyz);
    return distanceSquared(frame.camera.cull, centre) * (sort.farFirst != 0u ? -1.0 : 1.0);
}

// The two places that a thread compares, in blocks of `height`.
uvec2 pairOf(uint thread, uint height, bool flips) {
    uint offset = thread & (height / 2u - 1u);
    uint base = (thread - offset) * 2u;
    return base + uvec2(offset, flips ? height - 1u - offset : offset + height / 2u);
}

void exchangeKeys(uint height, bool flips) {
    barrier();
    uvec2 pair = pairOf(gl_LocalInvocationIndex, height, flips);
    vec2 both = vec2(keys[pair.x], keys[pair.y]);
    if (both.x > both.y) {
        uint source = sources[pair.x];
        keys[pair.x] = both.y;
        keys[pair.y] = both.x;
        sources[pair.x] = sources[pair.y];
        sources[pair.y] = source;
    }
}

void sortBlock(uint start, uint count) {
    uvec2 own = gl_LocalInvocationIndex + uvec2(0u, kSortBlock / 2u);
    for (int i = 0; i < 2; ++i) {
        sources[own[i]] = min(own[i], count - 1u);
        keys[own[i]] = own[i] < count ? keyOf(visible[start + own[i]]) : 3.0e38;
    }
    for (uint height = sort.flips != 0u ? 2u : kSortBlock; height <= kSortBlock; height *= 2u) {
        for (uint part = height; part >= 2u; part /= 2u) exchangeKeys(part, sort.flips != 0u && part == height);
    }
    barrier();
    LISTED sorted[2] = {visible[start + sources[own.x]], visible[start + sources[own.y]]};
    memoryBarrierBuffer();
    barrier();
    if (own.x < count) visible[start + own.x] = sorted[0];
    if (own.y < count) visible[start + own.y] = sorted[1];
}

void main() {
    uint start = sort.start;
    uint count = min(records[sort.record].instanceCount, groups[sort.group].capacity);
    if (sort.height <= kSortBlock) {
        uint before = gl_WorkGroupID.x * kSortBlock;
        if (before < count) sortBlock(start + before, count - before);
        return;
    }
    uvec2 pair = pairOf(gl_GlobalInvocationID.x, sort.height, sort.flips != 0u);
    if (pair.y >= count) return;
    LISTED first = visible[start + pair.x];
    LISTED second = visible[start + pair.y];
    if (keyOf(first) <= keyOf(second)) return;
    visible[start + pair.x] = second;
    visible[start + pair.y] = first;
}
