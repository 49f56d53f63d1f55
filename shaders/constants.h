// The constant blocks and binding numbers that the worker fills and the shaders read.
#ifndef DRAWBENCH_CONSTANTS_H
#define DRAWBENCH_CONSTANTS_H

#include "instance.h"

SHARED_BEGIN

SHARED_CONSTANT uint kFrameSet = 0u;
SHARED_CONSTANT uint kMaterialSet = 1u;
SHARED_CONSTANT uint kObjectSet = 2u;
SHARED_CONSTANT uint kListSet = 3u;

// Bindings of the material set. Binding 0 is BucketConstants.
SHARED_CONSTANT uint kAlbedoBinding = 1u;
SHARED_CONSTANT uint kNormalBinding = 2u;
SHARED_CONSTANT uint kMetallicRoughnessBinding = 3u;
SHARED_CONSTANT uint kEnvironmentBinding = 4u;
SHARED_CONSTANT uint kFirstUserBinding = 5u;
SHARED_CONSTANT uint kLastUserBinding = 8u;
SHARED_CONSTANT uint kShadowBinding = 9u;

SHARED_CONSTANT uint kMaxParameters = 16u;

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
    // Between the eyes. `cull` may date from an earlier frame.
    vec4 position;
    // The point that plants bend away from.
    vec4 walker;
    mat4 sunClipFromWorld;
    // What can cast into the shadow map. Its origin is the camera's, for LODs.
    CullView sunCull;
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
    // The colour, and how far the season has come.
    vec4 season;
    vec4 parameters[kMaxParameters];
};

// What the per-draw path pushes for each object.
struct ObjectConstants {
    Transform transform;
    MaterialConstants material;
};

SHARED_SIZE(FrameConstants, 592)
SHARED_SIZE(BucketConstants, 368)
SHARED_SIZE(ObjectConstants, 96)

SHARED_END

#endif
