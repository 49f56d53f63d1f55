#version 450
// Empties the visible lists, by restoring their indirect draw records to what they were at load.
#include "culling.h"

WORKGROUP(kResetGroupSize);

layout(push_constant) uniform Constants {
    uint count;
};
layout(set = kCullSet, binding = 0) readonly buffer Initial {
    DrawRecord initial[];
};
layout(set = kCullSet, binding = 2) writeonly buffer Records {
    DrawRecord records[];
};

void main() {
    if (THREAD_IN_DISPATCH < count) records[THREAD_IN_DISPATCH] = initial[THREAD_IN_DISPATCH];
}
