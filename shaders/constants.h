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

// A billboard's views lie side by side in its texture. The first is seen from +Z, and the rest go round towards +X.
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
    // The camera's position, between the eyes. `cull.origin` can differ, since `cull` may date from an earlier frame.
    vec4 position;
    // The point that plants bend away from.
    vec4 walker;
    mat4 sunClipFromWorld;
    // The volume that can cast into the shadow map. Its origin is the camera's, so that casters get the same LODs.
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

// The constants of one bucket: one mesh with one pipeline and material.
struct BucketConstants {
    MaterialConstants material;
    // The wind's waves along X and along Z. Each is speed, frequency, amplitude, unused.
    vec4 waves[2];
    float tint;
    float billboardHalfWidth;
    float lod;
    float unused;
    // rgb: the colour that instances turn to. a: how far the season has come, from 0 to 1.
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
