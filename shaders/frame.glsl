// The per-frame uniform block, as the compute shaders see it.
#ifndef DRAWBENCH_FRAME_GLSL
#define DRAWBENCH_FRAME_GLSL

#include "constants.h"

layout(set = kFrameSet, binding = 0) uniform FrameBlock {
    FrameConstants frame;
};

#endif
