#version 450
// One workgroup tests the instances of one cell, and copies the survivors to their LOD's visible list. They are counted
// in shared memory first, so global atomics cost one per workgroup and not one per instance.
//
// Defines: STORED and LISTED (instance types), GROUP_SIZE, LOD_COUNT, FRUSTUM, OCCLUSION, MOTION, SUBGROUPS.
// With two passes, FIRST_PASS only chooses LODs, and SECOND_PASS does the rest.
#ifdef SUBGROUPS
#extension GL_KHR_shader_subgroup_ballot : require
#endif
#include "cull.glsl"
#include "half_instance.h"

WORKGROUP(GROUP_SIZE);

layout(set = kCullSet, binding = 0) readonly buffer Instances {
    STORED instances[];
};
layout(set = kCullSet, binding = 1) readonly buffer Cells {
    Cell cells[];
};
layout(set = kCullSet, binding = 2) buffer Records {
    DrawRecord records[];
};
layout(set = kCullSet, binding = 3) writeonly buffer Visible {
    LISTED visible[];
};
// With two passes, the first leaves its LOD choices here: a word per thread, holding LOD + 1 in four bits per instance.
// Phones allow only four storage buffers, so this aliases the end of Visible.
layout(set = kCullSet, binding = 3) buffer LodChoices {
    uint lodChoices[];
};

const uint kPerThread = kMaxCellInstances / GROUP_SIZE;

shared uint survivors[LOD_COUNT];
shared uint listStarts[LOD_COUNT];

// Whole is the type of an instance once it is decoded.
#ifdef HALF
#define Whole PackedInstance
#define load(cell, index) decoded(instances[cell.first + index], latticeOf(cell))
#else
#define Whole STORED
#define load(cell, index) instances[cell.first + index]
#endif

uint lodOf(SelectionRules rules, vec4 sphere, float scale) {
    return chooseLod(rules, distanceSquared(frame.camera.cull, sphere.xyz), scale);
}

bool inSight(uint group, vec4 sphere) {
#ifdef FRUSTUM
    return sphereInView(frame.camera.cull, sphere) && !hidden(group, sphere.xyz, sphere.www);
#else
    return true;
#endif
}

// The instance's place among the workgroup's survivors of its LOD. All threads call it together.
uint claim(uint lod) {
    uint place = 0u;
#ifdef SUBGROUPS
    [[unroll]] for (uint each = 0u; each < LOD_COUNT; ++each) {
        uvec4 claimants = subgroupBallot(lod == each);
        uint count = subgroupBallotBitCount(claimants);
        uint first = 0u;
        if (subgroupElect() && count != 0u) first = atomicAdd(survivors[each], count);
        first = subgroupBroadcastFirst(first) + subgroupBallotExclusiveBitCount(claimants);
        if (lod == each) place = first;
    }
#else
    if (lod != kNoLod) place = atomicAdd(survivors[lod], 1u);
#endif
    return place;
}

// Reserves room in a LOD's visible list for this workgroup's survivors, and adds them to each draw of that list.
void reserve(uint group, uint lod) {
    uint count = survivors[lod];
    uint head = groups[group].heads[lod >> 2][lod & 3u];
    uint start = atomicAdd(records[head & ~kHasChain].instanceCount, count);
    // Lists are sized so that they cannot overflow. If one did, the worker would see its length and fail.
    uint capacity = groups[group].capacity;
    listStarts[lod] = start + count <= capacity ? groups[group].firstListed + lod * capacity + start : kNoLod;
    if (head < kHasChain) return;
    for (uint draw = records[head - kHasChain].next; draw != 0u; draw = records[draw].next)
        atomicAdd(records[draw].instanceCount, count);
}

LISTED listed(Whole instance, uint group) {
#ifdef MOTION
    return leaning(transformOf(instance), groups[group].motion, frame.camera.timeAndRange.x, frame.camera.walker.xyz);
#else
    return instance;
#endif
}

void main() {
    uint thread = gl_LocalInvocationIndex;
    Cell cell = cells[cull.firstCell + gl_WorkGroupID.x];
    uint group = groupOf(cell);
    uint count = cell.count - (group << kCellGroupShift);
    SelectionRules rules = groups[group].rules;
    if (rules.lodCount == 0u || (cull.testsCell != 0u && !cellMayBeVisible(cell))) return;

    uint choicePlace = cull.firstLodChoice + THREAD_IN_DISPATCH;
#ifdef SECOND_PASS
    uint choice = lodChoices[choicePlace];
#else
    uint choice = 0u;
#endif
    if (thread < LOD_COUNT) survivors[thread] = 0u;
    barrier();

    Whole held[kPerThread];
    uint lods[kPerThread];
    uint places[kPerThread];
    [[unroll]] for (uint i = 0u; i < kPerThread; ++i) {
        uint index = i * GROUP_SIZE + thread;
        held[i] = load(cell, min(index, count - 1u));
        float scale = scaleOf(held[i]);
        vec4 sphere = boundingSphere(rules, transformOf(held[i]), scale);
#ifdef SECOND_PASS
        lods[i] = (choice >> 4u * i & 15u) - 1u;
#else
        lods[i] = index < count ? lodOf(rules, sphere, scale) : kNoLod;
        choice |= (lods[i] + 1u) << 4u * i;
#endif
#ifndef FIRST_PASS
        if (lods[i] != kNoLod && !inSight(group, sphere)) lods[i] = kNoLod;
        places[i] = claim(lods[i]);
#endif
    }
#ifdef FIRST_PASS
    lodChoices[choicePlace] = choice;
#else
    barrier();
    if (thread < LOD_COUNT && survivors[thread] != 0u) reserve(group, thread);
    barrier();

    [[unroll]] for (uint i = 0u; i < kPerThread; ++i) {
        if (lods[i] == kNoLod || listStarts[lods[i]] == kNoLod) continue;
        visible[listStarts[lods[i]] + places[i]] = listed(held[i], group);
    }
#endif
}
