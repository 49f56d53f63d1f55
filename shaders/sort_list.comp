#version 450
// One step of a bitonic sort of a visible list by distance, in the form whose comparisons all point one way, so that
// any length works (Knuth, TAOCP 5.3.4). Steps within kSortBlock instances run together in shared memory.
// Defines: LISTED, and ANY_ORDER for an order that ignores distance and is only the same in every frame.
#include "culling.h"
#include "frame.glsl"

// Arm advises at most 64 threads, so each takes two pairs of a block.
const uint kThreads = kSortBlock / 4u;
WORKGROUP(kThreads);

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

shared uvec2 keys[kSortBlock];
shared uint sources[kSortBlock];

// The bits of a positive float sort as the float does. A hash of the position breaks ties in distance, which would
// otherwise keep the order that culling happened to give them, and change the picture from frame to frame.
uvec2 keyOf(LISTED instance) {
    Transform transform = transformOf(instance);
    vec3 centre = transformPoint(transform, groups[sort.group].rules.modelSphere.xyz);
    uint range = floatBitsToUint(distanceSquared(frame.camera.cull, centre));
    uvec3 place = floatBitsToUint(originOf(transform));
#ifdef ANY_ORDER
    range = hashBits(place.x + hashBits(place.z + floatBitsToUint(transform.x.x))) >> 1u;
#endif
    return uvec2(sort.farFirst != 0u ? 0x7fffffffu - range : range,
                 (place.x * 0x9e3779b9u + place.y) * 0x9e3779b9u + place.z);
}

// || and && would branch, and the executed work would then depend on the order that culling happened to give.
bool comesAfter(uvec2 key, uvec2 other) {
    return any(bvec2(key.x > other.x, all(bvec2(key.x == other.x, key.y > other.y))));
}

// The indices of the two elements that a comparison takes, within blocks of `height` elements.
uvec2 pairOf(uint comparison, uint height, bool flips) {
    uint offset = comparison & (height / 2u - 1u);
    uint base = (comparison - offset) * 2u;
    return base + uvec2(offset, flips ? height - 1u - offset : offset + height / 2u);
}

void exchangeKeys(uint height, bool flips) {
    barrier();
    for (uint comparison = gl_LocalInvocationIndex; comparison < kSortBlock / 2u; comparison += kThreads) {
        uvec2 pair = pairOf(comparison, height, flips);
        uvec2 first = keys[pair.x];
        uvec2 second = keys[pair.y];
        if (!comesAfter(first, second)) continue;
        uint source = sources[pair.x];
        keys[pair.x] = second;
        keys[pair.y] = first;
        sources[pair.x] = sources[pair.y];
        sources[pair.y] = source;
    }
}

void sortBlock(uint start, uint count) {
    uvec4 own = gl_LocalInvocationIndex + uvec4(0u, 1u, 2u, 3u) * kThreads;
    for (int i = 0; i < 4; ++i) {
        sources[own[i]] = min(own[i], count - 1u);
        keys[own[i]] = own[i] < count ? keyOf(visible[start + own[i]]) : uvec2(0xffffffffu);
    }
    for (uint height = sort.flips != 0u ? 2u : kSortBlock; height <= kSortBlock; height *= 2u) {
        for (uint part = height; part >= 2u; part /= 2u) exchangeKeys(part, sort.flips != 0u && part == height);
    }
    barrier();
    LISTED sorted[4];
    [[unroll]] for (int i = 0; i < 4; ++i)
        sorted[i] = visible[start + sources[own[i]]];
    memoryBarrierBuffer();
    barrier();
    [[unroll]] for (int i = 0; i < 4; ++i) {
        if (own[i] < count) visible[start + own[i]] = sorted[i];
    }
}

void exchangeInstances(uvec2 pair) {
    LISTED first = visible[pair.x];
    LISTED second = visible[pair.y];
    if (!comesAfter(keyOf(first), keyOf(second))) return;
    visible[pair.x] = second;
    visible[pair.y] = first;
}

void main() {
    uint count = min(records[sort.record].instanceCount, groups[sort.group].capacity);
    uint before = gl_WorkGroupID.x * kSortBlock;
    if (sort.height <= kSortBlock) {
        if (before < count) sortBlock(sort.start + before, count - before);
        return;
    }
    for (uint comparison = gl_LocalInvocationIndex; comparison < kSortBlock / 2u; comparison += kThreads) {
        uvec2 pair = pairOf(before / 2u + comparison, sort.height, sort.flips != 0u);
        if (pair.y < count) exchangeInstances(sort.start + pair);
    }
}
