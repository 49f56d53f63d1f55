// The uniform and push-constant blocks of a draw. Include constants.h or drawbench_types.h first.
layout(set = kFrameSet, binding = 0) uniform DbFrame {
    FrameConstants dbFrame;
};
layout(set = kMaterialSet, binding = 0) uniform DbBucket {
    BucketConstants dbBucket;
};
#ifdef DB_SOURCE_PUSHED
layout(push_constant) uniform DbObject {
    ObjectConstants dbObject;
};
#define DB_MATERIAL dbObject.material
#else
#define DB_MATERIAL dbBucket.material
#endif

#define DB_MEDIUMP mediump
#include "drawbench_common.h"
