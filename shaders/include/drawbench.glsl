// For GLSL fragment shaders. It declares neither the input at location 0 (vec2 uv) nor the output: those are yours.
// The vertex shader computes only what you read.
#ifndef DRAWBENCH_GLSL
#define DRAWBENCH_GLSL

#include "drawbench_types.h"
// blocks.glsl needs the types above, so keep this order.
#include "blocks.glsl"

layout(location = 1) in mediump vec3 dbInNormal;
layout(location = 2) in mediump vec4 dbInColor;
layout(location = 3) in vec3 dbInPosition;
layout(location = 4) in mediump float dbInFog;
layout(location = 5) in vec3 dbInToEye;

uniform mediump sampler2D dbAlbedoMap;
uniform mediump sampler2D dbNormalMap;
uniform mediump sampler2D dbMetallicRoughnessMap;
uniform mediump samplerCube dbEnvironmentMap;

mediump vec4 dbAlbedo(vec2 uv) {
    return texture(dbAlbedoMap, uv);
}
// In world space, of unit length, and not flipped on back faces.
mediump vec3 dbNormal() {
    return normalize(dbInNormal);
}
// The vertex colour times the instance's tint.
mediump vec4 dbVertexColor() {
    return dbInColor;
}
vec3 dbWorldPosition() {
    return dbInPosition;
}
// Towards the eye, of unit length.
vec3 dbViewDirection() {
    return normalize(dbInToEye);
}
// How much of the sun reaches this fragment, from 0 to 1.
#ifdef DB_SHADOWS
uniform highp sampler2DShadow dbShadowMap;
mediump float dbShadow() {
    vec3 place = dbShadowPlace(dbFrame.camera.sunClipFromWorld * vec4(dbInPosition, 1.0));
    return dbInShadowMap(place) ? textureLod(dbShadowMap, place, 0.0) : 1.0;
}
#else
mediump float dbShadow() {
    return 1.0;
}
#endif
mediump vec3 dbApplyFog(mediump vec3 color) {
    return dbMixFog(color, dbInFog);
}

#endif
