// The constant blocks and binding numbers that the worker fills and the shaders read.
#ifndef DRAWBENCH_CONSTANTS_H
#define DRAWBENCH_CONSTANTS_H

#include "instance.h"

SHARED_BEGIN

SHARED_CONSTANT uint kFrameSet = 0u;
SHARED_CONSTANT uint kMaterialSet = 1u;
SHARED_CONSTANT uint kObjectSet = 2u;
SHARED_CONSTANT uint kListSet = 3u;
SHARED_CONSTANT uint kCullSet = 1u;

// Bindings of the material set. Binding 0 is BucketConstants.
SHARED_CONSTANT uint kAlbedoBinding = 1u;
SHARED_CONSTANT uint kNormalBinding = 2u;
SHARED_CONSTANT uint kMetallicRoughnessBinding = 3u;
SHARED_CONSTANT uint kEnvironmentBinding = 4u;
SHARED_CONSTANT uint kFirstUserBinding = 5u;
SHARED_CONSTANT uint kLastTextureBinding = 8u;

SHARED_CONSTANT uint kMaxParameters = 16u;
SHARED_CONSTANT uint kCullGroupSize = 64u;
// They lie side by side in its texture: the first from +Z, and on round towards +X.
SHARED_CONSTANT int kBillboardViews = 8;
SHARED_CONSTANT int kEnvironmentLastMip = 6;

// Colours are linear.
struct Lighting {
    vec4 towardsSun;
    vec4 sunColor;
    vec4 ambient;
    vec4 skyColor;
    vec4 fogColor;
    // The share of fog at a distance is distance * x + y, clamped.
    vec4 fogRamp;
};

struct ViewConstants {
    mat4 clipFromWorld;
    vec4 eye;
};

struct CameraFrame {
    // Left and right eye; the same twice without stereo.
    ViewConstants views[2];
    CullView cull;
    // x: seconds since frame 0. y: the far distance.
    vec4 timeAndRange;
};

struct FrameConstants {
    CameraFrame camera;
    Lighting lighting;
};

struct MaterialConstants {
    vec4 color;
    vec4 emissive;
    float cutoff;
    float metallic;
    float roughness;
    float normalScale;
};

struct BucketConstants {
    MaterialConstants material;
    // Two waves: speed, frequency, amplitude, unused.
    vec4 waves[2];
    float tint;
    float billboardHalfWidth;
    float lod;
    float unused;
    vec4 parameters[kMaxParameters];
};

// What the per-draw path pushes for each object.
struct ObjectConstants {
    Transform transform;
    MaterialConstants material;
};

// VkDrawIndexedIndirectCommand, followed by the LOD whose instances it draws.
struct IndirectDraw {
    uint indexCount;
    uint instanceCount;
    uint firstIndex;
    int vertexOffset;
    uint firstInstance;
    uint lod;
};

struct CullConstants {
    SelectionRules rules;
    // Cells or instances, whichever the dispatch reads.
    uint sourceCount;
    // Of each LOD's visible list.
    uint capacity;
    uint drawCount;
    uint unused;
};

SHARED_SIZE(FrameConstants, 384)
SHARED_SIZE(BucketConstants, 352)
SHARED_SIZE(ObjectConstants, 96)
SHARED_SIZE(IndirectDraw, 24)
SHARED_SIZE(CullConstants, 80)

SHARED_END

#endif
