// The structs and constants that the indirect path's compute shaders read and the worker fills. A chunk is the cells
// that one dispatch culls, and a group is the instances in it that share a model and selection rules.
#ifndef DRAWBENCH_CULLING_H
#define DRAWBENCH_CULLING_H

#include "constants.h"
#include "motion.h"

#ifndef __cplusplus
// The work is one-dimensional, but workgroups are laid out in rows of eight: the validation layer's checks for Arm warn
// of every one-dimensional workgroup, even in a shader that reads no image.
#define WORKGROUP(threads) layout(local_size_x = 8, local_size_y = (threads) / 8u) in
#define THREAD_IN_DISPATCH (gl_WorkGroupID.x * 8u * gl_WorkGroupSize.y + gl_LocalInvocationIndex)
#endif

SHARED_BEGIN

SHARED_CONSTANT uint kCullSet = 1u;
SHARED_CONSTANT uint kPyramidSet = 2u;

// The cells that one workgroup of the cell pass tests. They form a region, which has a bounding box of its own.
SHARED_CONSTANT uint kCellGroupSize = 64u;
// On the GPU, a cell's `count` also holds the index of its group within the chunk, from this bit up.
SHARED_CONSTANT uint kCellGroupShift = 16u;
// This many GroupConstants fit in the 16 KiB that every device allows a uniform block.
SHARED_CONSTANT uint kMaxChunkGroups = 100u;
SHARED_CONSTANT uint kHasChain = 0x80000000u;
// The instances that one workgroup sorts in shared memory.
SHARED_CONSTANT uint kSortBlock = 256u;
SHARED_CONSTANT uint kResetGroupSize = 64u;

// A texel of the depth pyramid's level 0 covers 4x4 pixels. One dispatch builds four levels.
SHARED_CONSTANT int kPyramidLevels = 8;
SHARED_CONSTANT int kPyramidTile = 4 << (kPyramidLevels - 1);

// A VkDrawIndexedIndirectCommand and a link. The first draw of a visible list holds the list's length, and heads a
// chain of the other draws of that list.
struct DrawRecord {
    uint indexCount;
    uint instanceCount;
    uint firstIndex;
    int vertexOffset;
    uint firstInstance;
    // The index of the next record that draws the same list, or 0 at the end of the chain.
    uint next;
    uint unused0;
    uint unused1;
};

struct GroupConstants {
    // A lodCount of 0 means that this dispatch skips the group.
    SelectionRules rules;
    MotionRules motion;
    // For each LOD, the record of its list's first draw, plus kHasChain if there are more. Reading these from the
    // records would queue behind the atomics on them.
    uvec4 heads[2];
    // Where LOD 0's list starts; the others follow it.
    uint firstListed;
    uint capacity;
    uint testsOcclusion;
    uint unused;
};

struct CullConstants {
    uint firstCell;
    uint cellCount;
    // The index in the cell buffer of the first region's box; 0 when there are no regions.
    uint firstRegion;
    // Non-zero when no cell pass came before, and a workgroup tests its own cell.
    uint testsCell;
    // The word of the visible buffer from which the first of two passes writes its LOD choices.
    uint firstLodChoice;
    uint pixelsWide;
    uint pixelsHigh;
    uint eyes;
};

struct SortConstants {
    uint record;
    uint start;
    uint group;
    // The length of the blocks within which this step compares.
    uint height;
    // Non-zero in the first step of a merge, which pairs each element with its mirror image in the block.
    uint flips;
    uint farFirst;
};

struct PyramidConstants {
    int pixelsWide;
    int pixelsHigh;
    int eye;
    // One step of the depth format. Occluders are pushed back by it, so that rounding hides nothing.
    float slack;
};

SHARED_SIZE(DrawRecord, 32)
SHARED_SIZE(GroupConstants, 160)

SHARED_END

#endif
