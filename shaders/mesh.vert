#version 450
// The one vertex shader. A path supplies only where the instance comes from (DB_SOURCE_*), and each output exists only
// if the fragment shader reads it (DB_OUT_*).
#include "constants.h"
// blocks.glsl needs the types above, so keep this order.
#include "blocks.glsl"
#include "lighting.glsl"
#include "vertex_input.glsl"

// A depth pre-pass and the pass that shades must agree to the bit.
invariant gl_Position;

#ifdef DB_OUT_0
layout(location = 0) out vec2 outUv;
#endif
#ifdef DB_OUT_1
layout(location = 1) out mediump vec3 outNormal;
#endif
#ifdef DB_OUT_2
layout(location = 2) out mediump vec4 outColor;
#endif
#ifdef DB_OUT_3
layout(location = 3) out vec3 outPosition;
#endif
#ifdef DB_OUT_4
layout(location = 4) out mediump float outFog;
#endif
#ifdef DB_OUT_5
layout(location = 5) out vec3 outToEye;
#endif
#ifdef DB_OUT_6
layout(location = 6) out mediump vec3 outLight;
#endif
#ifdef DB_OUT_7
layout(location = 7) out mediump vec3 outInstanceColor;
#endif

// Everything is in world space. `origin` and `scale` are the instance's.
struct DbVertex {
    vec3 position;
    vec3 normal;
    vec2 uv;
    vec4 color;
    vec3 origin;
    float scale;
};

#ifdef DB_HOOK
// The user's vertex hook, which defines void dbVertex(inout DbVertex vertex).
#include "drawbench_vertex_hook"
#endif

DbVertex placeVertex() {
#ifdef DB_BAKED
    return DbVertex(inPosition, inNormalAndSway.xyz, inUv, inColor, inOriginAndScale.xyz, inOriginAndScale.w);
#else
    Transform instance = loadInstance();
#ifdef DB_UNIFORM_SCALE
    vec3 normal = transformVector(instance, inNormalAndSway.xyz);
#else
    vec3 normal = transformNormal(instance, inNormalAndSway.xyz);
#endif
    return DbVertex(transformPoint(instance, inPosition), normalize(normal), inUv, inColor, originOf(instance),
                    scaleOf(instance));
#endif
}

// Turns a billboard to the camera and picks its baked view. Its corners arrive collapsed onto the instance's vertical
// axis, and its normal is the instance's +Z.
void faceCamera(inout DbVertex vertex) {
    vec2 toCamera = normalize(dbFrame.camera.position.xz - vertex.origin.xz + vec2(0.0, 1e-5));
    vec3 right = vec3(toCamera.y, 0.0, -toCamera.x);
    vec2 forward = vertex.normal.xz;
    float turns = atan(toCamera.x * forward.y - toCamera.y * forward.x, dot(toCamera, forward)) / radians(360.0);
    // Adding 0.4871 and not 0.5 keeps a grid's instances off the boundary between two views, where different paths
    // could round differently.
    float side = mod(floor(turns * float(kBillboardViews) + 0.4871), float(kBillboardViews));
    vec2 corner = vertex.uv * 2.0 - 1.0;
    vertex.position += right * (corner.x * dbBucket.billboardHalfWidth * vertex.scale);
    vertex.uv.x = (side + vertex.uv.x) / float(kBillboardViews);
    // The normals bend outwards, so that the flat card is lit like the rounded crown of a tree.
    vertex.normal = normalize(vec3(toCamera.x, 0.2 - 0.6 * corner.y, toCamera.y) + right * (0.6 * corner.x));
}

float wave(vec4 shape, float along) {
    return sin(dbTime() * shape.x + along * shape.y) * shape.z * inNormalAndSway.w;
}

void main() {
    DbVertex vertex = placeVertex();
#ifdef DB_BILLBOARD
    faceCamera(vertex);
#endif
#ifdef DB_ATLAS_CELLS
    vec2 cell = floor(instanceNoise(vertex.origin).yz * 0.999 * DB_ATLAS_CELLS);
    vertex.uv = (cell + vertex.uv) / DB_ATLAS_CELLS;
#endif
#ifdef DB_SECOND_WAVE
    vertex.position.z += wave(dbBucket.waves[1], vertex.position.z);
#endif
#ifdef DB_FIRST_WAVE
    vertex.position.x += wave(dbBucket.waves[0], vertex.position.x);
#endif
#ifdef DB_HOOK
    dbVertex(vertex);
#endif

#ifdef DB_MULTIVIEW
    ViewConstants view = dbFrame.camera.views[gl_ViewIndex];
#else
    ViewConstants view = dbFrame.camera.views[0];
#endif
    gl_Position = view.clipFromWorld * vec4(vertex.position, 1.0);
    vec3 toEye = view.eye.xyz - vertex.position;

#ifndef DB_VERTEX_COLORS
    vertex.color = vec4(1.0);
#endif
#ifdef DB_TINT
    vertex.color.rgb *= 1.0 - dbBucket.tint * instanceNoise(vertex.origin) * vec3(1.0, 0.6, 1.0);
#endif

#ifdef DB_OUT_0
    outUv = vertex.uv;
#endif
#ifdef DB_OUT_1
    outNormal = vertex.normal;
#endif
#ifdef DB_OUT_2
    outColor = vertex.color;
#endif
#ifdef DB_OUT_3
    outPosition = vertex.position;
#endif
#ifdef DB_OUT_4
    outFog = clamp(length(toEye) * dbFrame.lighting.fogRamp.x + dbFrame.lighting.fogRamp.y, 0.0, 1.0);
#endif
#ifdef DB_OUT_5
    outToEye = toEye;
#endif
#ifdef DB_OUT_6
    // The vertex stage has no gl_FrontFacing, so the normal's direction stands in for it.
    outLight = simpleLight(litNormal(vertex.normal, dot(vertex.normal, toEye) < 0.0 ? -1.0 : 1.0, toEye));
#endif
#ifdef DB_OUT_7
    outInstanceColor = instanceNoise(vertex.origin);
#endif
}
